// A `Window` holds callbacks that create a surface and return its size, or a surface that the application owns.
// `android_window()`, `glfw_window()` and `sdl_window()` create one. For another window library, write the two
// callbacks.
#pragma once

#include <functional>
#include <memory>

#include "detail/present_gate.hpp"
#include "hpp.hpp"
#include "time.hpp"

namespace vkeel {

/// The arguments of `Window::create_surface`.
struct SurfaceRequest {
  VkInstance instance = nullptr;                               ///< The instance to create the surface on.
  PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;  ///< Finds the function that creates the surface.
  const VkAllocationCallbacks* allocator = nullptr;            ///< vkeel destroys the surface with this allocator.
};

/// The callbacks that connect vkeel to a native window. They run on the thread that calls vkeel, and never after
/// `detach()` has returned.
struct Window {
  /// Creates a surface, which vkeel then owns. After a surface is lost, vkeel destroys it and calls this function
  /// again.
  std::function<VkResult(const SurfaceRequest&, VkSurfaceKHR*)> create_surface{};
  /// Returns the size in pixels, or 0 x 0 while the window is minimised. This function is required where the surface
  /// does not report a size, as on Wayland.
  std::function<vk::Extent2D()> size{};
  /// A surface to use instead of `create_surface`. vkeel never destroys it. If the surface is lost, attach a new one.
  vk::SurfaceKHR borrowed_surface{};
  /// Whether `create_surface` uses the request's allocator. If false, vkeel also destroys the surface without it.
  bool uses_allocator = true;
  /// Reports the target frame rate to the system, which can then choose a matching refresh rate. A rate of 0 withdraws
  /// the request. This function is optional. It must not throw, because a destructor may call it.
  std::function<void(double frames_per_second)> request_frame_rate{};
  /// Returns the refresh rate of the window's display in Hz, or 0 if it is unknown. This function is optional. Frame
  /// pacing calls it once a second where Vulkan does not report the rate.
  std::function<double()> refresh_rate{};
  /// Creates a `wayland_gate`, which vkeel destroys before the surface. This function is optional.
  std::function<std::shared_ptr<detail::PresentGate>()> make_gate{};

  /// Returns whether the window can provide a surface.
  explicit operator bool() const { return create_surface || borrowed_surface; }
};

}  // namespace vkeel
