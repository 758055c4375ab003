#include "surface.hpp"

#include <utility>

#include "../model/formats.hpp"
#include "feedback.hpp"

namespace phone {
namespace {

/// The X11 window that a surface is for, or 0. The window system's headers are not needed to read it.
std::uint64_t x11_window(const void* info) {
  struct Xcb {
    VkBaseInStructure head;
    VkFlags flags;
    void* connection;
    std::uint32_t window;
  };
  struct Xlib {
    VkBaseInStructure head;
    VkFlags flags;
    void* display;
    unsigned long window;
  };
  const VkStructureType type = static_cast<const VkBaseInStructure*>(info)->sType;
  if (type == VK_STRUCTURE_TYPE_XCB_SURFACE_CREATE_INFO_KHR) return static_cast<const Xcb*>(info)->window;
  return type == VK_STRUCTURE_TYPE_XLIB_SURFACE_CREATE_INFO_KHR ? static_cast<const Xlib*>(info)->window : 0;
}

/// Whatever X11 window the program names, it gets the phone's. It may ask about several, and draw to one.
VKAPI_ATTR VkResult VKAPI_CALL create_surface(VkInstance /*instance*/, const void* info,
                                              const VkAllocationCallbacks* /*allocator*/, VkSurfaceKHR* handle) {
  const Locked phone;
  phone->advance();
  if (!phone->window.alive()) return phone->personality.cannot_connect();
  const auto surface = std::make_shared<Surface>();
  if (!phone->window.surfaces.try_emplace(x11_window(info), surface.get()).second) {
    phone->tally.broke(rule::second_surface);
    return phone->personality.cannot_connect();
  }
  surface->handle_reference = surface;
  surface->window = phone->window.identity();
  surface->cached = phone->window.shape();
  surface->refresh(*phone);
  ++phone->tally.surfaces;
  *handle = reinterpret_cast<VkSurfaceKHR>(surface.get());
  return VK_SUCCESS;
}

VKAPI_ATTR void VKAPI_CALL destroy_surface(VkInstance /*instance*/, VkSurfaceKHR handle,
                                           const VkAllocationCallbacks* /*allocator*/) {
  if (handle == VK_NULL_HANDLE) return;
  const Locked phone;
  const std::shared_ptr<Surface> surface = std::move(Surface::of(handle).handle_reference);
  std::erase_if(phone->window.surfaces, [&](const auto& each) { return each.second == surface.get(); });
  if (surface->swapchains != 0)
    phone->tally.broke(rule::surface_first, std::to_string(surface->swapchains) + " were alive");
}

VKAPI_ATTR VkResult VKAPI_CALL get_support(VkPhysicalDevice /*gpu*/, std::uint32_t /*family*/, VkSurfaceKHR /*surface*/,
                                           VkBool32* supported) {
  *supported = VK_TRUE;
  return VK_SUCCESS;
}

VKAPI_ATTR VkBool32 VKAPI_CALL xlib_support(VkPhysicalDevice /*gpu*/, std::uint32_t /*family*/, void* /*display*/,
                                            unsigned long /*visual*/) {
  return VK_TRUE;
}
VKAPI_ATTR VkBool32 VKAPI_CALL xcb_support(VkPhysicalDevice /*gpu*/, std::uint32_t /*family*/, void* /*connection*/,
                                           std::uint32_t /*visual*/) {
  return VK_TRUE;
}

VkResult read_capabilities(VkSurfaceKHR handle, bool mailbox, VkSurfaceCapabilitiesKHR& out) {
  const Locked phone;
  phone->advance();
  const Surface& surface = Surface::of(handle);
  if (!surface.alive(*phone) && phone->personality.queries_notice_dead_window()) return VK_ERROR_SURFACE_LOST_KHR;
  out = surface.capabilities(*phone, mailbox);
  return VK_SUCCESS;
}

VKAPI_ATTR VkResult VKAPI_CALL get_capabilities(VkPhysicalDevice /*gpu*/, VkSurfaceKHR surface,
                                                VkSurfaceCapabilitiesKHR* out) {
  return read_capabilities(surface, false, *out);
}

VKAPI_ATTR VkResult VKAPI_CALL get_capabilities2(VkPhysicalDevice /*gpu*/, const VkPhysicalDeviceSurfaceInfo2KHR* info,
                                                 VkSurfaceCapabilities2KHR* out) {
  const auto* asked = find_in_chain<VkSurfacePresentModeEXT>(info->pNext, VK_STRUCTURE_TYPE_SURFACE_PRESENT_MODE_EXT);
  const VkPresentModeKHR mode = asked != nullptr ? asked->presentMode : VK_PRESENT_MODE_FIFO_KHR;
  const VkResult result =
      read_capabilities(info->surface, mode == VK_PRESENT_MODE_MAILBOX_KHR, out->surfaceCapabilities);
  if (auto* scaling = find_in_chain<VkSurfacePresentScalingCapabilitiesEXT>(
          out->pNext, VK_STRUCTURE_TYPE_SURFACE_PRESENT_SCALING_CAPABILITIES_EXT)) {
    *scaling = {scaling->sType,
                scaling->pNext,
                VK_PRESENT_SCALING_STRETCH_BIT_EXT,
                0,
                0,
                out->surfaceCapabilities.minImageExtent,
                out->surfaceCapabilities.maxImageExtent};
  }
  if (auto* compatible = find_in_chain<VkSurfacePresentModeCompatibilityEXT>(
          out->pNext, VK_STRUCTURE_TYPE_SURFACE_PRESENT_MODE_COMPATIBILITY_EXT)) {
    answer(std::vector{mode}, &compatible->presentModeCount, compatible->pPresentModes);
  }
  const Personality android = current_personality();
  describe_present_wait(android, out->pNext);
  describe_present_timing(android, out->pNext);
  return result;
}

VKAPI_ATTR VkResult VKAPI_CALL get_formats(VkPhysicalDevice gpu, VkSurfaceKHR /*surface*/, std::uint32_t* count,
                                           VkSurfaceFormatKHR* out) {
  return answer(surface_formats(*Locked{}, gpu), count, out);
}

VKAPI_ATTR VkResult VKAPI_CALL get_formats2(VkPhysicalDevice gpu, const VkPhysicalDeviceSurfaceInfo2KHR* /*info*/,
                                            std::uint32_t* count, VkSurfaceFormat2KHR* out) {
  return answer(surface_formats(*Locked{}, gpu), count, out,
                [](VkSurfaceFormat2KHR& to, const VkSurfaceFormatKHR& from) { to.surfaceFormat = from; });
}

VKAPI_ATTR VkResult VKAPI_CALL get_modes(VkPhysicalDevice /*gpu*/, VkSurfaceKHR surface, std::uint32_t* count,
                                         VkPresentModeKHR* out) {
  const Locked phone;
  if (!Surface::of(surface).alive(*phone) && phone->personality.modes_notice_dead_window())
    return VK_ERROR_SURFACE_LOST_KHR;
  return answer(present_modes(), count, out);
}

VKAPI_ATTR VkResult VKAPI_CALL get_rectangles(VkPhysicalDevice /*gpu*/, VkSurfaceKHR surface, std::uint32_t* count,
                                              VkRect2D* out) {
  const Locked phone;
  const Size size = Surface::of(surface).cached.size;
  return answer(std::vector{VkRect2D{{0, 0}, {size.width, size.height}}}, count, out);
}

}  // namespace

void Surface::refresh(const Phone& phone) {
  phone.window.tell(cached);
  if (cached.turn.mirrored && !phone.personality.knows_mirrors()) cached.turn = {};
}

VkSurfaceCapabilitiesKHR Surface::capabilities(const Phone& phone, bool mailbox) const {
  const Personality& android = phone.personality;
  return {.minImageCount = android.min_images(phone.withheld_now(), mailbox),
          .maxImageCount = android.max_images(),
          .currentExtent = {cached.size.width, cached.size.height},
          .minImageExtent = {1, 1},
          .maxImageExtent = {android.max_extent(cached.size.width), android.max_extent(cached.size.height)},
          .maxImageArrayLayers = 1,
          .supportedTransforms = android.transforms(),
          .currentTransform = cached.turn.flag(),
          .supportedCompositeAlpha = VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR,
          .supportedUsageFlags = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                                 VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT |
                                 VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT};
}

std::vector<VkSurfaceFormatKHR> surface_formats(const Phone& phone, VkPhysicalDevice gpu) {
  const Instance& instance = Registry<Instance>::of(gpu);
  auto offered = formats_at(phone.personality.level, instance.extensions.contains("VK_EXT_swapchain_colorspace"));
  std::erase_if(offered, [&](const VkSurfaceFormatKHR& each) {
    VkFormatProperties properties{};
    instance.vkGetPhysicalDeviceFormatProperties(gpu, each.format, &properties);
    return (properties.optimalTilingFeatures & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT) == 0;
  });
  return offered;
}

std::span<const Hook> surface_hooks() {
  static const Hook hooks[] = {
      {"vkCreateHeadlessSurfaceEXT", erased(create_surface), "VK_EXT_headless_surface"},
      {"vkCreateXcbSurfaceKHR", erased(create_surface), "VK_KHR_xcb_surface"},
      {"vkCreateXlibSurfaceKHR", erased(create_surface), "VK_KHR_xlib_surface"},
      {"vkGetPhysicalDeviceXcbPresentationSupportKHR", erased(xcb_support), "VK_KHR_xcb_surface"},
      {"vkGetPhysicalDeviceXlibPresentationSupportKHR", erased(xlib_support), "VK_KHR_xlib_surface"},
      PHONE_HOOK(vkDestroySurfaceKHR, destroy_surface, "VK_KHR_surface"),
      PHONE_HOOK(vkGetPhysicalDeviceSurfaceSupportKHR, get_support, "VK_KHR_surface"),
      PHONE_HOOK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR, get_capabilities, "VK_KHR_surface"),
      PHONE_HOOK(vkGetPhysicalDeviceSurfaceFormatsKHR, get_formats, "VK_KHR_surface"),
      PHONE_HOOK(vkGetPhysicalDeviceSurfacePresentModesKHR, get_modes, "VK_KHR_surface"),
      PHONE_HOOK(vkGetPhysicalDevicePresentRectanglesKHR, get_rectangles, "VK_KHR_surface"),
      PHONE_HOOK(vkGetPhysicalDeviceSurfaceCapabilities2KHR, get_capabilities2, "VK_KHR_get_surface_capabilities2"),
      PHONE_HOOK(vkGetPhysicalDeviceSurfaceFormats2KHR, get_formats2, "VK_KHR_get_surface_capabilities2"),
  };
  return hooks;
}

}  // namespace phone
