// A Win32 window as a vkeel window. It needs neither VK_USE_PLATFORM_WIN32_KHR nor windows.h.
#pragma once

#include "../core/window.hpp"

namespace vkeel {

/// Takes an `HINSTANCE` and an `HWND`. A null `HWND` gives an empty window.
[[nodiscard]] Window win32_window(void* module, void* native);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/native_windows.ipp"
#endif
