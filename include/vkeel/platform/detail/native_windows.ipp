// The windows whose surfaces are made without their system's header.
#pragma once

#include <cstdint>

#include "../../core/detail/begin.ipp"
#include "../android_window.hpp"
#include "../headless_window.hpp"
#include "../win32_window.hpp"
#include "dynamic_library.hpp"

namespace vkeel {

namespace detail {

/// The create-infos of Android, Win32 and headless surfaces each have the layout of this, or of its beginning.
struct NativeSurfaceInfo {
  VkStructureType type;
  const void* next = nullptr;
  VkFlags flags = 0;
  void* handles[2] = {};
};

[[nodiscard]] inline VkResult create_native_surface(const SurfaceRequest& request, const char* function,
                                                    const NativeSurfaceInfo& info, VkSurfaceKHR* surface) {
  using Create = VkResult(VKAPI_PTR*)(VkInstance, const void*, const VkAllocationCallbacks*, VkSurfaceKHR*);
  const auto create = reinterpret_cast<Create>(request.get_instance_proc_addr(request.instance, function));
  return create != nullptr ? create(request.instance, &info, request.allocator, surface)
                           : VK_ERROR_EXTENSION_NOT_PRESENT;
}

}  // namespace detail

VKEEL_INLINE Window android_window(ANativeWindow* native) {
  Window window;
  if (native == nullptr) return window;
  window.create_surface = [native](const SurfaceRequest& request, VkSurfaceKHR* surface) {
    return detail::create_native_surface(request, "vkCreateAndroidSurfaceKHR",
                                         {VK_STRUCTURE_TYPE_ANDROID_SURFACE_CREATE_INFO_KHR, nullptr, 0, {native}},
                                         surface);
  };
  window.request_frame_rate = [native](double rate) {
    // It exists from API level 30. The last argument, DEFAULT, says that a game can live with another rate.
    using Vote = std::int32_t (*)(ANativeWindow*, float, std::int8_t);
    if (const auto vote = reinterpret_cast<Vote>(detail::find_in_ndk("ANativeWindow_setFrameRate")))
      vote(native, static_cast<float>(rate), 0);
  };
  return window;
}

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
