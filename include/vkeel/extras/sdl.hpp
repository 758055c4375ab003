// An SDL2 window as a vkeel window.
//
//   loop.attach(vkeel::sdl_window(SDL_CreateWindow("Tunnel", 0, 0, 1280, 720, SDL_WINDOW_VULKAN)));
#pragma once

#include <SDL_vulkan.h>

#include "../core/window.hpp"
#include "detail/meant_rate.hpp"

namespace vkeel {

/// It must have been made with `SDL_WINDOW_VULKAN`. A null pointer gives an empty window.
[[nodiscard]] inline Window sdl_window(SDL_Window* native) {
  Window window;
  if (native == nullptr) return window;
  window.uses_allocator = false;
  window.create_surface = [native](const SurfaceRequest& request, VkSurfaceKHR* surface) {
    const bool made = SDL_Vulkan_CreateSurface(native, request.instance, surface) == SDL_TRUE;
    return made ? VK_SUCCESS : VK_ERROR_INITIALIZATION_FAILED;
  };
  window.size = [native] {
    int width = 0;
    int height = 0;
    if ((SDL_GetWindowFlags(native) & SDL_WINDOW_MINIMIZED) == 0) SDL_Vulkan_GetDrawableSize(native, &width, &height);
    return vk::Extent2D{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
  };
  window.refresh_rate = [native] {
    SDL_DisplayMode mode{};
    return SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(native), &mode) == 0
               ? detail::meant_rate(mode.refresh_rate)
               : 0;
  };
  return window;
}

}  // namespace vkeel
