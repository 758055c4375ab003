// One `VkSwapchainKHR`, with everything that lasts as long as it does.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "../../core/detail/own_features.hpp"
#include "../../debug/detail/own_names.hpp"
#include "../../debug/labels.hpp"
#include "../../display/swapchain_plan.hpp"
#include "../../sync/progress.hpp"
#include "../../sync/semaphore.hpp"
#include "dependents.hpp"
#include "mode_switch.hpp"
#include "present_fences.hpp"

namespace vkeel::detail {

/// The stages that can be the first to write an image with this usage. They alone need wait for the acquire.
[[nodiscard]] constexpr VkPipelineStageFlags2 first_stages(VkImageUsageFlags usage) {
  VkPipelineStageFlags2 stages = 0;
  if ((usage & VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT) != 0) stages |= VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT;
  if ((usage & VK_IMAGE_USAGE_TRANSFER_DST_BIT) != 0) stages |= VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT;
  if ((usage & VK_IMAGE_USAGE_STORAGE_BIT) != 0) stages |= VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
  return stages != 0 ? stages : VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
}

struct Generation {
  enum class Health : unsigned char {
    good,
    out_of_date,  ///< To be replaced, and fit to be the next one's `oldSwapchain`.
    orphaned,     ///< To be destroyed before the next one is made.
    surface_lost,
  };
  struct Image {
    Owned<vk::ImageView> view;
    /// One for each image: only acquiring the image again shows that presentation is done with the semaphore.
    Semaphore rendered;
    bool presented = false;
    bool has_layout = false;  ///< The loop has put it in `ePresentSrcKHR`.
  };

  // Members are destroyed from the last to the first.
  Owned<vk::SwapchainKHR> swapchain;
  std::vector<Image> images;
  PresentFences present_fences;
  Dependents dependents;

  SwapchainPlan plan;
  ModeSwitch modes;
  std::uint32_t surface_minimum = 0;  ///< The `minImageCount` that the plan went by.
  SwapchainInfo info;
  Health health = Health::good;
  bool used = false;    ///< An image has been given to present.
  bool fenced = false;  ///< Each of its presents has a fence that will signal.
  bool has_passed_gate = false;
  Ticket last_ticket = 0;  ///< Of the last submit that draws to it.
  /// Once it is retired, for want of fences: a submit that ends after its presents have. 0 until there is one.
  Ticket released_by = 0;

  /// Whatever the result, `old` is retired afterwards.
  [[nodiscard]] Result<> create(const Gpu& gpu, VkSurfaceKHR surface, const SwapchainOptions& options,
                                vk::SwapchainKHR old, VkSwapchainCreateFlagsKHR more_flags) {
    auto create = make<VkSwapchainCreateInfoKHR>(VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                                 modes.extend_creation(options.next));
    create.flags = raw(options.flags) | more_flags;
    create.surface = surface;
    create.minImageCount = plan.min_image_count < modes.least_images() ? modes.least_images() : plan.min_image_count;
    create.imageFormat = plan.format;
    create.imageColorSpace = plan.color_space;
    create.imageExtent = plan.rotation.image_extent();
    create.imageArrayLayers = plan.layers;
    create.imageUsage = plan.usage;
    // Sharing spares the application a change of owner in each frame, on the few devices that present apart.
    const std::uint32_t families[] = {gpu.graphics ? gpu.graphics.family : gpu.compute.family, gpu.present.family};
    if (families[0] != families[1]) {
      create.imageSharingMode = VK_SHARING_MODE_CONCURRENT;
      create.queueFamilyIndexCount = 2;
      create.pQueueFamilyIndices = families;
    }
    create.preTransform = plan.pre_transform;
    create.compositeAlpha = plan.alpha;
    create.presentMode = plan.present_mode;
    create.clipped = options.clipped ? VK_TRUE : VK_FALSE;
    create.oldSwapchain = raw(old);
    const VkResult result = swapchain.create(gpu, gpu.dispatch().vkCreateSwapchainKHR, create);
    if (result < 0) return call_failed("vkCreateSwapchainKHR", result);

    fenced = gpu.enabled.has_feature(present_fence_feature);
    info.handle = swapchain.handle();
    set_name(gpu, info.handle, "vkeel swapchain");
    info.format = static_cast<vk::Format>(plan.format);
    info.color_space = static_cast<vk::ColorSpaceKHR>(plan.color_space);
    info.present_mode = static_cast<vk::PresentModeKHR>(plan.present_mode);
    info.usage = vk::ImageUsageFlags{plan.usage};
    info.layers = plan.layers;
    info.alpha = static_cast<vk::CompositeAlphaFlagBitsKHR>(plan.alpha);
    info.extent = plan.rotation.image_extent<vk::Extent2D>();
    info.rotation = plan.rotation;
    info.encoding = encoding_of(plan.format, plan.color_space);
    if (plan.rotation.drawn_extent<vk::Extent2D>() != plan.rotation.user_extent<vk::Extent2D>())
      info.size_scale = options.size_scale;
    describe_light(gpu, options);
    return add_images(gpu);
  }

  void describe_light(const Gpu& gpu, const SwapchainOptions& options) const {
    const auto give = gpu.dispatch().vkSetHdrMetadataEXT;
    // An application that only lists an HDR format may give metadata itself.
    if (!is_hdr(info.encoding) || (!options.hdr && !options.hdr_metadata) || give == nullptr ||
        !gpu.enabled.has_extension(hdr_metadata_extension))
      return;
    constexpr VkHdrMetadataEXT usual{VK_STRUCTURE_TYPE_HDR_METADATA_EXT,
                                     nullptr,
                                     {0.708F, 0.292F},
                                     {0.170F, 0.797F},
                                     {0.131F, 0.046F},
                                     {0.3127F, 0.3290F},
                                     1000,
                                     0.001F,
                                     0,
                                     0};
    VkSwapchainKHR handle = raw(info.handle);
    give(raw(gpu.device), 1, &handle, options.hdr_metadata ? &raw_struct(*options.hdr_metadata) : &usual);
  }

  /// False if that needs a rebuild.
  [[nodiscard]] bool switch_mode_for(const SwapchainPlan& wanted) {
    SwapchainPlan switched = plan;
    switched.present_mode = wanted.present_mode;
    if (switched != wanted || !modes.switch_to(wanted.present_mode)) return false;
    plan = wanted;
    info.present_mode = static_cast<vk::PresentModeKHR>(plan.present_mode);
    return true;
  }

 private:
  Result<> add_images(const Gpu& gpu) {
    std::vector<VkImage> handles;
    VkResult listed = enumerate(handles, [&](std::uint32_t* count, VkImage* data) {
      return gpu.dispatch().vkGetSwapchainImagesKHR(raw(gpu.device), raw(info.handle), count, data);
    });
    if (handles.empty()) listed = made(listed, VkImage{});
    for (VkImage handle : handles) listed = made(listed, handle);
    if (listed < 0) return call_failed("vkGetSwapchainImagesKHR", listed);

    constexpr VkImageUsageFlags viewable = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT |
                                           VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT;
    auto view = make<VkImageViewCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO);
    view.viewType = plan.layers == 1 ? VK_IMAGE_VIEW_TYPE_2D : VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    view.format = plan.format;
    view.subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, plan.layers};
    for (VkImage handle : handles) {
      Image& image = images.emplace_back();
      view.image = handle;
      if ((plan.usage & viewable) != 0) {
        const VkResult result = image.view.create(gpu, gpu.dispatch().vkCreateImageView, view);
        if (result < 0) return call_failed("vkCreateImageView", result);
      }
      auto semaphore = Semaphore::create(gpu);
      if (!semaphore) return semaphore.error();
      image.rendered = std::move(*semaphore);
      name_own(gpu, vk::Image{handle}, "swapchain image", info.images.size());
      name_own(gpu, image.view.handle(), "swapchain view", info.images.size());
      name_own(gpu, image.rendered.handle(), "present semaphore", info.images.size());
      info.images.emplace_back(handle);
      info.views.push_back(image.view.handle());
    }
    return {};
  }
};

}  // namespace vkeel::detail
