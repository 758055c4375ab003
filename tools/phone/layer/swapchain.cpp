// Making and destroying swapchains, under Android's rules.
#include "swapchain.hpp"

#include <tuple>
#include <utility>

#include "../model/formats.hpp"
#include "parameters.hpp"

namespace phone {
namespace {

auto essence(const VkSwapchainCreateInfoKHR& info) {
  return std::tuple{info.flags,
                    info.minImageCount,
                    info.imageFormat,
                    info.imageColorSpace,
                    info.imageUsage,
                    info.imageExtent.width,
                    info.imageExtent.height,
                    info.preTransform,
                    info.presentMode,
                    info.clipped};
}

void check_images_are_idle(Phone& phone, const Swapchain& swapchain, bool held_too) {
  const auto in_use = [&](const Swapchain::Image& image) {
    return (held_too || !image.held) && !swapchain.device.submissions.waited_for(image.drawn_by);
  };
  if (std::ranges::any_of(swapchain.images, in_use))
    phone.tally.broke(rule::images_in_use,
                      held_too ? "vkDestroySwapchainKHR" : "vkCreateSwapchainKHR with oldSwapchain");
}

VkResult add_image(Swapchain& swapchain, const VkSwapchainCreateInfoKHR& info) {
  Device& device = swapchain.device;
  auto create = with_type<VkImageCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO);
  create.imageType = VK_IMAGE_TYPE_2D;
  create.format = info.imageFormat;
  create.extent = {info.imageExtent.width, info.imageExtent.height, 1};
  create.mipLevels = 1;
  create.arrayLayers = info.imageArrayLayers;
  create.samples = VK_SAMPLE_COUNT_1_BIT;
  create.usage = info.imageUsage | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
  create.sharingMode = device.shown_queues.empty() ? info.imageSharingMode : VK_SHARING_MODE_EXCLUSIVE;
  create.queueFamilyIndexCount = info.queueFamilyIndexCount;
  create.pQueueFamilyIndices = info.pQueueFamilyIndices;

  swapchain.free.push_back(static_cast<std::uint32_t>(swapchain.images.size()));
  Swapchain::Image& image = swapchain.images.emplace_back();
  VkResult result = device.vkCreateImage(device.handle, &create, nullptr, &image.handle);
  if (result != VK_SUCCESS) return result;
  VkMemoryRequirements needs{};
  device.vkGetImageMemoryRequirements(device.handle, image.handle, &needs);
  result = allocate(device, needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, image.memory);
  return result == VK_SUCCESS ? device.vkBindImageMemory(device.handle, image.handle, image.memory, 0) : result;
}

void count_creation(Tally& tally, Surface& surface, const Device& device, const VkSwapchainCreateInfoKHR& info) {
  // Moving to another device needs an idle and a rebuild.
  if (std::exchange(surface.device_serial, device.serial) != device.serial) {
    surface.last_parameters.reset();
    surface.idles_at_last_frame.reset();
  }
  ++tally.swapchains;
  if (std::exchange(surface.had_swapchain, true)) ++tally.rebuilds;
  if (surface.last_parameters && essence(*surface.last_parameters) == essence(info)) ++tally.needless_rebuilds;
  surface.last_parameters = info;
}

VKAPI_ATTR VkResult VKAPI_CALL create_swapchain(VkDevice handle, const VkSwapchainCreateInfoKHR* info,
                                                const VkAllocationCallbacks* /*allocator*/, VkSwapchainKHR* out) {
  const Locked phone;
  phone->advance();
  const Personality& android = phone->personality;
  Surface& surface = Surface::of(info->surface);
  if (reinterpret_cast<Swapchain*>(info->oldSwapchain) != surface.active) {
    phone->tally.broke(rule::old_swapchain, info->oldSwapchain == VK_NULL_HANDLE
                                                ? "it is null, and the surface has one"
                                                : "it is retired, or another surface's");
    return VK_ERROR_NATIVE_WINDOW_IN_USE_KHR;
  }
  if (Swapchain* old = surface.active) {
    if (android.destroys_old_images_at_once()) check_images_are_idle(*phone, *old, false);
    old->replaced = true;
    old->retire();
  }
  if (result_for_the_back != VK_SUCCESS) return result_for_the_back;
  if (!surface.usable(*phone, "vkCreateSwapchainKHR")) return android.window_failure();

  Device& device = Registry<Device>::of(handle);
  for (const auto& [window, other] : phone->window.surfaces) {
    if (other == &surface || (other != nullptr && other->swapchains == 0)) continue;
    phone->tally.broke(rule::second_surface, "it draws to two windows, and the phone has one");
    return VK_ERROR_NATIVE_WINDOW_IN_USE_KHR;
  }
  if (std::string wrong = parameters_not_offered(*phone, device, *info); !wrong.empty())
    phone->tally.broke(rule::parameters, std::move(wrong));
  // Android has no buffers in other formats, no empty ones, and no more than its queue holds.
  if (std::ranges::count(formats_at(android.level, true), info->imageFormat, &VkSurfaceFormatKHR::format) == 0 ||
      info->imageExtent.width == 0 || info->imageExtent.height == 0 || info->minImageCount > Personality::queue_slots) {
    return VK_ERROR_INITIALIZATION_FAILED;
  }
  if (surface.had_swapchain || android.reconnects_for_first_swapchain()) surface.refresh(*phone);

  const bool mailbox = info->presentMode == VK_PRESENT_MODE_MAILBOX_KHR;
  phone->window.in_mailbox_mode = mailbox;
  auto swapchain = std::make_unique<Swapchain>(device, surface.handle_reference);
  swapchain->size = {info->imageExtent.width, info->imageExtent.height};
  swapchain->drawn_with = Turn::of(info->preTransform);
  swapchain->withheld = android.lends_mailbox_image() ? phone->withheld : phone->withheld_now();
  swapchain->spare = phone->withheld - 1;
  swapchain->mailbox = mailbox;
  swapchain->first_period = phone->period();
  swapchain->courier =
      std::make_unique<Courier>(device, VkSurfaceFormatKHR{info->imageFormat, info->imageColorSpace}, swapchain->size);
  swapchain->is_hdr = is_hdr(info->imageColorSpace);
  for (std::uint32_t i = 0; i < android.images_made(info->minImageCount, phone->withheld_now(), mailbox); ++i) {
    if (const VkResult result = add_image(*swapchain, *info); result != VK_SUCCESS) return result;
  }
  count_creation(phone->tally, surface, device, *info);
  surface.active = swapchain.release();
  *out = reinterpret_cast<VkSwapchainKHR>(surface.active);
  return VK_SUCCESS;
}

VKAPI_ATTR void VKAPI_CALL destroy_swapchain(VkDevice /*device*/, VkSwapchainKHR handle,
                                             const VkAllocationCallbacks* /*allocator*/) {
  if (handle == VK_NULL_HANDLE) return;
  const Locked phone;
  const std::unique_ptr<Swapchain> swapchain{&Swapchain::of(handle)};
  check_images_are_idle(*phone, *swapchain, true);
  if (swapchain->retired() && swapchain->records.used_display_timing && phone->personality.crashes_on_retired_timing())
    phone->tally.broke(rule::timing_crash);
  const auto* screen = phone->screen.target<LiveScreen>();
  if (screen != nullptr && screen->swapchain == swapchain.get()) screen->freeze(*phone);
}

VKAPI_ATTR VkResult VKAPI_CALL get_images(VkDevice /*device*/, VkSwapchainKHR handle, std::uint32_t* count,
                                          VkImage* out) {
  return answer(Swapchain::of(handle).images, count, out,
                [](VkImage& to, const Swapchain::Image& from) { to = from.handle; });
}

VKAPI_ATTR void VKAPI_CALL set_hdr_metadata(VkDevice /*device*/, std::uint32_t count, const VkSwapchainKHR* handles,
                                            const VkHdrMetadataEXT* metadata) {
  const Locked phone;
  for (std::uint32_t i = 0; i < count; ++i) Swapchain::of(handles[i]).hdr_metadata = metadata[i];
}

VKAPI_ATTR VkResult VKAPI_CALL get_group_capabilities(VkDevice /*device*/, VkDeviceGroupPresentCapabilitiesKHR* out) {
  *out = {out->sType, out->pNext, {1}, VK_DEVICE_GROUP_PRESENT_MODE_LOCAL_BIT_KHR};
  return VK_SUCCESS;
}

VKAPI_ATTR VkResult VKAPI_CALL get_group_modes(VkDevice /*device*/, VkSurfaceKHR /*surface*/,
                                               VkDeviceGroupPresentModeFlagsKHR* modes) {
  *modes = VK_DEVICE_GROUP_PRESENT_MODE_LOCAL_BIT_KHR;
  return VK_SUCCESS;
}

}  // namespace

Swapchain::~Swapchain() {
  retire();
  --surface->swapchains;
  courier.reset();
  for (const Image& image : images) {
    device.vkDestroyImage(device.handle, image.handle, nullptr);
    device.vkFreeMemory(device.handle, image.memory, nullptr);
  }
}

std::span<const Hook> swapchain_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkCreateSwapchainKHR, create_swapchain, "VK_KHR_swapchain"),
      PHONE_HOOK(vkDestroySwapchainKHR, destroy_swapchain, "VK_KHR_swapchain"),
      PHONE_HOOK(vkGetSwapchainImagesKHR, get_images, "VK_KHR_swapchain"),
      PHONE_HOOK(vkSetHdrMetadataEXT, set_hdr_metadata, "VK_EXT_hdr_metadata"),
      PHONE_HOOK(vkGetDeviceGroupPresentCapabilitiesKHR, get_group_capabilities, "VK_KHR_swapchain"),
      PHONE_HOOK(vkGetDeviceGroupSurfacePresentModesKHR, get_group_modes, "VK_KHR_swapchain"),
  };
  return hooks;
}

}  // namespace phone
