#pragma once

#include "../../core/detail/begin.ipp"
#include "../win32_window.hpp"
#include "native_surface.hpp"

namespace vkeel {

VKEEL_INLINE Window win32_window(void* module, void* native) {
  Window window;
  if (native == nullptr) return window;
  window.create_surface = [module, native](const SurfaceRequest& request, VkSurfaceKHR* surface) {
    return detail::create_native_surface(
        request, "vkCreateWin32SurfaceKHR",
        {VK_STRUCTURE_TYPE_WIN32_SURFACE_CREATE_INFO_KHR, nullptr, 0, {module, native}}, surface);
  };
  return window;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
