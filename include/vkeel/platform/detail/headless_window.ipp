#pragma once

#include "../../core/detail/begin.ipp"
#include "../headless_window.hpp"
#include "native_surface.hpp"

namespace vkeel {

VKEEL_INLINE Window headless_window(vk::Extent2D size) {
  Window window;
  window.create_surface = [](const SurfaceRequest& request, VkSurfaceKHR* surface) {
    return detail::create_native_surface(request, "vkCreateHeadlessSurfaceEXT",
                                         {VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT}, surface);
  };
  window.size = [size] { return size; };
  return window;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
