#pragma once

#include <cstdint>

#include "../../core/detail/begin.ipp"
#include "../android_window.hpp"
#include "dynamic_library.hpp"
#include "native_surface.hpp"

namespace vkeel {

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

}  // namespace vkeel

#include "../../core/detail/end.ipp"
