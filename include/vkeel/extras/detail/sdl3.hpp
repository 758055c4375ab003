// What differs in SDL3.
#pragma once

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_init.h>
#include <SDL3/SDL_version.h>
#include <SDL3/SDL_vulkan.h>

#include <string_view>

#include "../../platform/wayland_gate.hpp"

namespace vkeel::detail::sdl {

constexpr bool takes_allocator = true;

inline bool lacks_android_window(SDL_Window* window) {
  const char* driver = SDL_GetCurrentVideoDriver();
  if (driver == nullptr || std::string_view{driver} != "android") return false;
  const auto is_minimised = [&] { return (SDL_GetWindowFlags(window) & SDL_WINDOW_MINIMIZED) != 0; };
  // Up to 3.4.12 the property keeps a window that is gone. The only sign is the pause that SDL queues before it lets
  // the window go, which minimises it once events are pumped.
  if (SDL_GetVersion() < SDL_VERSIONNUM(3, 4, 14) && SDL_IsMainThread() && !is_minimised()) SDL_PumpEvents();
  const SDL_PropertiesID all = SDL_GetWindowProperties(window);
  return is_minimised() || SDL_GetPointerProperty(all, SDL_PROP_WINDOW_ANDROID_WINDOW_POINTER, nullptr) == nullptr;
}

/// It does not pump events, so it may be called at any time.
inline void* android_window(SDL_Window* window) {
  if ((SDL_GetWindowFlags(window) & SDL_WINDOW_MINIMIZED) != 0) return nullptr;
  return SDL_GetPointerProperty(SDL_GetWindowProperties(window), SDL_PROP_WINDOW_ANDROID_WINDOW_POINTER, nullptr);
}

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
