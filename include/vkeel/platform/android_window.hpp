// Wraps an `ANativeWindow` as a vkeel window. This header needs no NDK header and no VK_USE_PLATFORM_ANDROID_KHR.
#pragma once

#include "../core/window.hpp"

struct ANativeWindow;

namespace vkeel {

/// Returns a `Window` for an `ANativeWindow`. Attach it when Android creates the window, and detach it before
/// `onNativeWindowDestroyed` returns. A null pointer returns an empty window. Attaching an empty window detaches.
[[nodiscard]] Window android_window(ANativeWindow* native);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/native_windows.ipp"
#endif
