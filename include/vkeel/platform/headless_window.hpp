// A window that shows nothing, for tests and servers. The driver or a layer must offer VK_EXT_headless_surface.
#pragma once

#include "../core/window.hpp"

namespace vkeel {

/// The size counts only if the surface has none of its own.
[[nodiscard]] inline Window headless_window(vk::Extent2D size = {1280, 720}) {
  Window window;
  window.create_surface = [](const SurfaceRequest& request, VkSurfaceKHR* surface) {
    const auto create = reinterpret_cast<PFN_vkCreateHeadlessSurfaceEXT>(
        request.get_instance_proc_addr(request.instance, "vkCreateHeadlessSurfaceEXT"));
    if (create == nullptr) return VK_ERROR_EXTENSION_NOT_PRESENT;
    const VkHeadlessSurfaceCreateInfoEXT info{VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT, nullptr, 0};
    return create(request.instance, &info, request.allocator, surface);
  };
  window.size = [size] { return size; };
  return window;
}

}  // namespace vkeel
