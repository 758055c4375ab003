// Keeps a present from blocking while a Wayland window is minimised or covered. `glfw_window` and `sdl_window` have
// one.
//
//   window.make_gate = [=] { return vkeel::wayland_gate(display, surface); };
#pragma once

#include <memory>

#include "../core/window.hpp"

namespace vkeel {

/// It takes a `wl_display*` and a `wl_surface*`, and uses the libwayland-client that the program has loaded. It gives
/// null for a null pointer, and on systems with no Wayland.
[[nodiscard]] std::shared_ptr<detail::PresentGate> wayland_gate(void* display, void* surface);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/wayland_gate.ipp"
#endif
