// Keeps a present from blocking while a Wayland window is minimised or covered. `glfw_window` and `sdl_window` already
// do this. For your own window, write:
//
//   window.make_gate = [=] { return vkeel::wayland_gate(display, surface); };
#pragma once

#include <memory>

#include "../core/window.hpp"

namespace vkeel {

/// Creates the object for `Window::make_gate` from a `wl_display*` and a `wl_surface*`. It uses the libwayland-client
/// that the program has loaded. Returns null for a null argument, and on systems without Wayland.
[[nodiscard]] std::shared_ptr<detail::PresentGate> wayland_gate(void* display, void* surface);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/wayland_gate.ipp"
#endif
