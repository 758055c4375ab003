// An `ANativeWindow` as a vkeel window. It needs neither VK_USE_PLATFORM_ANDROID_KHR nor an NDK header.
#pragma once

#include "../core/window.hpp"

struct ANativeWindow;

namespace vkeel {

/// Attach it when Android creates the window, and detach it before `onNativeWindowDestroyed` returns.
/// A null pointer gives an empty window, and attaching that is the same as detaching.
[[nodiscard]] Window android_window(ANativeWindow* native);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/native_windows.ipp"
#endif
