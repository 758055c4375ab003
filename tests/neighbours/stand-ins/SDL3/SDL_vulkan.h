// Stands in for the part of SDL3's headers that vkeel uses. sdl.cpp has the functions.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming)
struct SDL_Window;
struct SDL_DisplayMode {
  float refresh_rate;
};
using SDL_PropertiesID = std::uint32_t;

inline constexpr int SDL_MAJOR_VERSION = 3;
inline constexpr std::uint64_t SDL_WINDOW_HIDDEN = 0x08;
inline constexpr std::uint64_t SDL_WINDOW_MINIMIZED = 0x40;
inline constexpr const char* SDL_PROP_WINDOW_ANDROID_WINDOW_POINTER = "SDL.window.android.window";
inline constexpr const char* SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER = "SDL.window.wayland.display";
inline constexpr const char* SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER = "SDL.window.wayland.surface";
constexpr int SDL_VERSIONNUM(int major, int minor, int patch) { return major * 1'000'000 + minor * 1000 + patch; }

inline std::uint32_t SDL_GetDisplayForWindow(SDL_Window* /*window*/) { return 1; }
inline const SDL_DisplayMode* SDL_GetCurrentDisplayMode(std::uint32_t /*display*/) { return nullptr; }
inline SDL_PropertiesID SDL_GetWindowProperties(SDL_Window* /*window*/) { return 1; }
inline bool SDL_GetWindowSizeInPixels(SDL_Window* /*window*/, int* width, int* height) {
  *width = 96;
  *height = 160;
  return true;
}
inline const char* SDL_GetCurrentVideoDriver() { return "android"; }
int SDL_GetVersion();
bool SDL_IsMainThread();
void SDL_PumpEvents();
std::uint64_t SDL_GetWindowFlags(SDL_Window* window);
void* SDL_GetPointerProperty(SDL_PropertiesID all, const char* name, void* otherwise);
bool SDL_Vulkan_CreateSurface(SDL_Window* window, VkInstance instance, const VkAllocationCallbacks* allocator,
                              VkSurfaceKHR* surface);
// NOLINTEND(readability-identifier-naming)
