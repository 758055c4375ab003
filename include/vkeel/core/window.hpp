// A window, to vkeel, is a way to make a surface and a way to ask its size; or a surface that the application owns.
// `android_window()`, `glfw_window()` and `sdl_window()` make one. Any other window library takes two lambdas.
#pragma once

#include <functional>
#include <memory>

#include "detail/present_gate.hpp"
#include "hpp.hpp"
#include "time.hpp"

namespace vkeel {

/// What a window needs to make its surface.
struct SurfaceRequest {
  VkInstance instance = nullptr;                               ///< To make the surface on.
  PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;  ///< To find the function that makes it.
  const VkAllocationCallbacks* allocator = nullptr;            ///< vkeel destroys the surface with this allocator.
};

/// A way to make a surface, and to ask its size.
/// Its functions are called on the thread that calls vkeel, and never after `detach()` has returned.
struct Window {
  /// Makes a surface, which vkeel then owns. Called again after a surface is lost, once the old one is destroyed.
  std::function<VkResult(const SurfaceRequest&, VkSurfaceKHR*)> create_surface{};
  /// The size in pixels, or 0 x 0 while minimised. Needed where the surface leaves its size open, as on Wayland.
  std::function<vk::Extent2D()> size{};
  /// In place of `create_surface`: a surface that vkeel uses but never destroys. If it is lost, attach another.
  vk::SurfaceKHR borrowed_surface{};
  /// False if `create_surface` cannot pass the allocator on, so that the surface is destroyed without it too.
  bool uses_allocator = true;
  /// Optional. Tells the system which rate pacing aims at, so that it can choose a refresh rate to suit.
  /// A rate of 0 withdraws the request. That call may come from a destructor, so it must not throw.
  std::function<void(double frames_per_second)> request_frame_rate{};
  /// Optional. That of its display, in Hz, or 0 if it is not known. Pacing asks once a second, where Vulkan cannot
  /// tell.
  std::function<double()> refresh_rate{};
  /// Optional: see `wayland_gate`. What it gives is destroyed before the surface.
  std::function<std::shared_ptr<detail::PresentGate>()> make_gate{};

  /// Whether it can give a surface.
  explicit operator bool() const { return create_surface || borrowed_surface; }
};

}  // namespace vkeel
