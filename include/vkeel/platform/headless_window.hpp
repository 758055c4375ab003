// A window that shows nothing, for tests and servers. The driver or a layer must offer VK_EXT_headless_surface.
#pragma once

#include "../core/window.hpp"

namespace vkeel {

/// Returns a `Window` that shows nothing. `size` applies only if the surface does not report a size.
[[nodiscard]] Window headless_window(vk::Extent2D size = {1280, 720});

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/native_windows.ipp"
#endif
