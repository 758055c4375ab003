// What differs in SDL3.
#pragma once

#include <SDL3/SDL_vulkan.h>

#include "../../platform/wayland_gate.hpp"

namespace vkeel::detail::sdl {

constexpr bool takes_allocator = true;

inline bool create_surface(SDL_Window* window, const SurfaceRequest& request, VkSurfaceKHR* surface) {
  return SDL_Vulkan_CreateSurface(window, request.instance, request.allocator, surface);
}

inline void ask_size(SDL_Window* window, int& width, int& height) {
  SDL_GetWindowSizeInPixels(window, &width, &height);
}

inline double refresh_rate(SDL_Window* window) {
  const SDL_DisplayMode* mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window));
  return mode != nullptr ? static_cast<double>(mode->refresh_rate) : 0;
}

inline std::shared_ptr<PresentGate> gate(SDL_Window* window) {
  const SDL_PropertiesID all = SDL_GetWindowProperties(window);
  return wayland_gate(SDL_GetPointerProperty(all, SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER, nullptr),
                      SDL_GetPointerProperty(all, SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER, nullptr));
}

}  // namespace vkeel::detail::sdl
