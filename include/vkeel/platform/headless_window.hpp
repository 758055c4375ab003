// A window that shows nothing, for tests and servers. The driver or a layer must offer VK_EXT_headless_surface.
#pragma once

#include "native_surface.hpp"

namespace vkeel {

/// The size counts only if the surface has none of its own.
[[nodiscard]] inline Window headless_window(vk::Extent2D size = {1280, 720}) {
  Window window;
  window.create_surface = [](const SurfaceRequest& request, VkSurfaceKHR* surface) {
    return detail::create_native_surface(request, "vkCreateHeadlessSurfaceEXT",
                                         {VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT}, surface);
  };
  window.size = [size] { return size; };
  return window;
}

}  // namespace vkeel
