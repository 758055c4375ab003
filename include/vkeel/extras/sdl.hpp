// Wraps an SDL window as a vkeel window. This header uses SDL3 if an SDL3 header is included first, or if only SDL3's
// headers are found. Otherwise it uses SDL2.
//
//   loop.attach(vkeel::sdl_window(SDL_CreateWindow("Tunnel", 1280, 720, SDL_WINDOW_VULKAN)));
#pragma once

#include <string_view>

#include "../platform/android_window.hpp"

#if defined(SDL_platform_defines_h_) || (!__has_include(<SDL_vulkan.h>) && __has_include(<SDL3/SDL_vulkan.h>))
#include "detail/sdl3.hpp"
#else
#include "detail/sdl2.hpp"
#endif

namespace vkeel {

/// Returns a `Window` for an SDL window that was created with `SDL_WINDOW_VULKAN`. A null pointer returns an empty
/// window.
[[nodiscard]] inline Window sdl_window(SDL_Window* native) {
  Window window;
  if (native == nullptr) return window;
  window.uses_allocator = detail::sdl::takes_allocator;
  window.create_surface = [native](const SurfaceRequest& request, VkSurfaceKHR* surface) {
    // SDL2, and SDL3 up to 3.4.12, would hand Android's loader a null window, on which it crashes.
    if (detail::sdl::lacks_android_window(native)) return VK_ERROR_SURFACE_LOST_KHR;
    return detail::sdl::create_surface(native, request, surface) ? VK_SUCCESS : VK_ERROR_INITIALIZATION_FAILED;
  };
  window.size = [native] {
    int width = 0;
    int height = 0;
    const auto flags = SDL_GetWindowFlags(native);
    // On Wayland, a frame in a hidden window makes showing it a protocol error.
    const bool is_unfit =
        (flags & SDL_WINDOW_HIDDEN) != 0 && std::string_view{SDL_GetCurrentVideoDriver()} == "wayland";
    if ((flags & SDL_WINDOW_MINIMIZED) == 0 && !is_unfit) detail::sdl::ask_size(native, width, height);
    return vk::Extent2D{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
  };
  window.request_frame_rate = [native](double rate) {
    const Window inner = android_window(static_cast<ANativeWindow*>(detail::sdl::android_window(native)));
    if (inner) inner.request_frame_rate(rate);
  };
  window.refresh_rate = [native] { return detail::sdl::refresh_rate(native); };
  window.make_gate = [native] { return detail::sdl::gate(native); };
  return window;
}

}  // namespace vkeel
