// One `VkSwapchainKHR`, with everything that lasts as long as it does.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "../../core/detail/on_queue.hpp"
#include "../../core/detail/own_features.hpp"
#include "../../debug/detail/own_names.hpp"
#include "../../debug/labels.hpp"
#include "../../display/detail/formats.hpp"
#include "../../display/swapchain_plan.hpp"
#include "../../sync/fence.hpp"
#include "../../sync/progress.hpp"
#include "../../sync/semaphore.hpp"
#include "acquire_semaphores.hpp"
#include "frame_state.hpp"
#include "mode_switch.hpp"

namespace vkeel::detail {

/// The stages that can be the first to write an image with this usage. They alone need wait for the acquire.
[[nodiscard]] constexpr VkPipelineStageFlags2 first_stages(VkImageUsageFlags usage) {
  VkPipelineStageFlags2 stages = 0;
  if ((usage & VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT) != 0) stages |= VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT;
  if ((usage & VK_IMAGE_USAGE_TRANSFER_DST_BIT) != 0) stages |= VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT;
  if ((usage & VK_IMAGE_USAGE_STORAGE_BIT) != 0) stages |= VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
  return stages != 0 ? stages : VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
}

/// The fences of one swapchain's presents. They matter only when it is retired, so until then they are looked at and
/// reset a batch at a time, which spares most frames two calls. Destroying it does not wait.
class PresentFences {
 public:
  [[nodiscard]] std::size_t pending() const { return pending_; }

  /// An unsignalled fence. It counts as pending only after `commit`.
  [[nodiscard]] Result<vk::Fence> next(const Gpu& gpu) {
    if (pending_ == fences_.size() && pending_ >= batch + slack) {
      if (const VkResult result = free_oldest(gpu); result < 0) return call_failed("reusing present fences", result);
    }
    if (pending_ == fences_.size()) {
      auto fence = Fence::create(gpu);
      if (!fence) return fence.error();
      fences_.push_back(std::move(*fence));
    }
    return fences_[pending_].handle();
  }
  void commit() { ++pending_; }

  /// They signal in order, so only the last takes any time.
  [[nodiscard]] bool wait(Duration timeout) const {
    for (std::size_t i = pending_; i > 0; --i) {
      if (!fences_[i - 1].wait(timeout)) return false;
    }
    return true;
  }

 private:
  static constexpr std::uint32_t batch = 8;
  static constexpr std::size_t slack = 4;  ///< The latest presents, which may still be under way.

  VkResult free_oldest(const Gpu& gpu) {
    VkFence oldest[batch];
    for (std::size_t i = 0; i < batch; ++i) oldest[i] = raw(fences_[i].handle());
    // The specification has them signal in order, so the last speaks for all.
    VkResult result = gpu.dispatch().vkWaitForFences(raw(gpu.device), 1, &oldest[batch - 1], VK_TRUE, 0);
    if (result == VK_SUCCESS) result = gpu.dispatch().vkResetFences(raw(gpu.device), batch, oldest);
    if (result != VK_SUCCESS) return result;
    std::ranges::rotate(fences_, fences_.begin() + batch);
    pending_ -= batch;
    return result;
  }

  std::vector<Fence> fences_;  ///< The pending ones, oldest first, and then those that have been reset.
  std::size_t pending_ = 0;
};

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
    bool was_presented = false;
    bool has_layout = false;  ///< The loop has put it in `ePresentSrcKHR`.
  };

  // Members are destroyed from the last to the first.
  Owned<vk::SwapchainKHR> swapchain;
  std::vector<Image> images;
  PresentFences present_fences;
  std::shared_ptr<RenderTarget> target = std::make_shared<RenderTarget>();

  SwapchainPlan plan;
  ModeSwitch modes;
  std::uint32_t surface_minimum = 0;  ///< The `minImageCount` that the plan went by.
  VkSwapchainCreateFlagsKHR feedback_flags = 0;
  Health health = Health::good;
  bool needs_rebuild = false;       ///< For a reason that the plan does not show.
  bool has_present_fences = false;  ///< Each of its presents has a fence that will signal.
  bool is_image_held = false;       ///< `target->image` is acquired, and not yet presented.
  bool was_acquire_suboptimal = false;
  Ticket last_ticket = 0;  ///< Of the last submit that draws to it.
  /// Once it is retired, for want of fences: a submit that ends after its presents have. 0 until there is one.
  Ticket released_by = 0;

  Generation() = default;
  Generation(const Generation&) = delete;
  Generation& operator=(const Generation&) = delete;
  ~Generation() {
    if (target.use_count() == 1) return;
    target->image = {};
    target->info.handle = vk::SwapchainKHR{};
    target->info.images.clear();
    target->info.views.clear();
  }

  /// Whatever the result, `old` is retired afterwards.
  [[nodiscard]] Result<> create(const Gpu& gpu, VkSurfaceKHR surface, const SwapchainOptions& options,
                                vk::SwapchainKHR old) {
    auto create = make<VkSwapchainCreateInfoKHR>(VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                                 modes.extend_creation(options.next));
    create.flags = raw(options.flags) | feedback_flags;
    create.surface = surface;
    create.minImageCount = std::max<std::uint32_t>(plan.min_image_count, modes.least_images());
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

    SwapchainInfo& info = target->info;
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
    set_hdr_metadata(gpu, options);
    return add_images(gpu);
  }

  void set_hdr_metadata(const Gpu& gpu, const SwapchainOptions& options) const {
    const auto give = gpu.dispatch().vkSetHdrMetadataEXT;
    // An application that only lists an HDR format may give metadata itself.
    if (!is_hdr(target->info.encoding) || (!options.hdr && !options.hdr_metadata) || give == nullptr ||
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
    VkSwapchainKHR handle = raw(swapchain.handle());
    give(raw(gpu.device), 1, &handle, options.hdr_metadata ? &raw_struct(*options.hdr_metadata) : &usual);
  }

  /// False if that needs a rebuild.
  [[nodiscard]] bool switch_mode_for(const SwapchainPlan& wanted) {
    SwapchainPlan switched = plan;
    switched.present_mode = wanted.present_mode;
    if (switched != wanted || !modes.switch_to(wanted.present_mode)) return false;
    plan = wanted;
    target->info.present_mode = static_cast<vk::PresentModeKHR>(plan.present_mode);
    return true;
  }

  void hold_image(std::uint32_t index, vk::Semaphore acquired, bool is_suboptimal) {
    target->image = {index,
                     target->info.images[index],
                     target->info.views[index],
                     {acquired, vk::PipelineStageFlags2{first_stages(plan.usage)}},
                     {images[index].rendered.handle()},
                     target->presents == 0};
    is_image_held = true;
    was_acquire_suboptimal = is_suboptimal;
  }
  [[nodiscard]] Image& held_image() { return images[target->image.index]; }

  /// Presents `target->image`.
  [[nodiscard]] VkResult present(const Gpu& gpu, Quirks quirks, const void* next) {
    next = modes.extend_present(next);
    VkFence fence = VK_NULL_HANDLE;
    if (has_present_fences) {
      // Fences that pile up belong to a driver that does not signal them.
      const bool is_piling_up = present_fences.pending() > 4 * images.size() + AcquireSemaphores::most;
      const Result<vk::Fence> free = present_fences.next(gpu);
      if (free.failed() && free.error().code() == ErrorCode::device_lost) return VK_ERROR_DEVICE_LOST;
      has_present_fences = free && !is_piling_up;
      if (has_present_fences) fence = raw(*free);
    }
    const VkSwapchainPresentFenceInfoEXT fence_info{VK_STRUCTURE_TYPE_SWAPCHAIN_PRESENT_FENCE_INFO_EXT,
                                                    const_cast<void*>(next), 1, &fence};
    VkSemaphore rendered = raw(target->image.signal.semaphore);
    VkSwapchainKHR handle = raw(swapchain.handle());
    const VkPresentInfoKHR info{VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                has_present_fences ? &fence_info : next,
                                1,
                                &rendered,
                                1,
                                &handle,
                                &target->image.index,
                                nullptr};
    const VkResult result = on_queue(gpu.present, gpu.dispatch().vkQueuePresentKHR, &info);

    // After any other error, no driver is trusted to signal the fence.
    if (result < 0 && (result != VK_ERROR_OUT_OF_DATE_KHR || quirks.has(Quirk::retired_present_keeps_fence)))
      has_present_fences = false;
    if (has_present_fences) present_fences.commit();
    return result;
  }

 private:
  Result<> add_images(const Gpu& gpu) {
    SwapchainInfo& info = target->info;
    std::vector<VkImage> handles;
    VkResult listed = enumerate(handles, [&](std::uint32_t* count, VkImage* data) {
      return gpu.dispatch().vkGetSwapchainImagesKHR(raw(gpu.device), raw(swapchain.handle()), count, data);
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
