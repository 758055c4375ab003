// What differs in SDL2.
#pragma once

#include <SDL_version.h>
#include <SDL_vulkan.h>

#include "../../platform/wayland_gate.hpp"
#include "meant_rate.hpp"

// As in SDL_syswm.h, which would bring the headers of every window system.
struct SDL_SysWMinfo;  // NOLINT(readability-identifier-naming)
// NOLINTNEXTLINE(readability-redundant-declaration,readability-identifier-naming)
extern "C" DECLSPEC SDL_bool SDLCALL SDL_GetWindowWMInfo(SDL_Window* window, SDL_SysWMinfo* info);

namespace vkeel::detail::sdl {

constexpr bool takes_allocator = false;

/// SDL_SysWMinfo, whose layout SDL2 fixes.
struct SystemInfo {
  static constexpr int wayland = 6;
  static constexpr int android = 9;

  SDL_version version{SDL_MAJOR_VERSION, SDL_MINOR_VERSION, SDL_PATCHLEVEL};
  int system = 0;
  void* handles[64 / sizeof(void*)] = {};
};

inline SystemInfo system_info(SDL_Window* window) {
  SystemInfo info;
  return SDL_GetWindowWMInfo(window, reinterpret_cast<SDL_SysWMinfo*>(&info)) == SDL_TRUE ? info : SystemInfo{};
}

inline bool lacks_android_window(SDL_Window* window) {
  const SystemInfo info = system_info(window);
  return info.system == SystemInfo::android && info.handles[0] == nullptr;
}

inline void* android_window(SDL_Window* window) {
  const SystemInfo info = system_info(window);
  return info.system == SystemInfo::android ? info.handles[0] : nullptr;
}

inline bool create_surface(SDL_Window* window, const SurfaceRequest& request, VkSurfaceKHR* surface) {
  return SDL_Vulkan_CreateSurface(window, request.instance, surface) == SDL_TRUE;
}

inline void ask_size(SDL_Window* window, int& width, int& height) {
  SDL_Vulkan_GetDrawableSize(window, &width, &height);
}

inline double refresh_rate(SDL_Window* window) {
  SDL_DisplayMode mode{};
  return SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode) == 0 ? meant_rate(mode.refresh_rate) : 0;
}

inline std::shared_ptr<PresentGate> gate(SDL_Window* window) {
  const SystemInfo info = system_info(window);
  return info.system == SystemInfo::wayland ? wayland_gate(info.handles[0], info.handles[1]) : nullptr;
}

}  // namespace vkeel::detail::sdl
