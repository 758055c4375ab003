// Wraps a Win32 window as a vkeel window. This header needs no windows.h and no VK_USE_PLATFORM_WIN32_KHR.
#pragma once

#include "../core/window.hpp"

namespace vkeel {

/// Returns a `Window` for an `HINSTANCE` and an `HWND`. A null `HWND` returns an empty window.
[[nodiscard]] Window win32_window(void* module, void* native);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/native_windows.ipp"
#endif
