// A Win32 window as a vkeel window. It needs neither VK_USE_PLATFORM_WIN32_KHR nor windows.h.
#pragma once

#include "native_surface.hpp"

namespace vkeel {

/// Takes an `HINSTANCE` and an `HWND`. A null `HWND` gives an empty window.
[[nodiscard]] inline Window win32_window(void* module, void* native) {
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
