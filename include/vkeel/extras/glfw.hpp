// Wraps a GLFW window as a vkeel window. This header needs GLFW 3.3 or later.
//
//   glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
//   loop.attach(vkeel::glfw_window(glfwCreateWindow(1280, 720, "Tunnel", nullptr, nullptr)));
#pragma once

#include <atomic>
#include <memory>

#include "../core/window.hpp"

// GLFW declares its Vulkan functions if the Vulkan header came first. This keeps it from including OpenGL's.
#if defined(GLFW_INCLUDE_NONE)
#include <GLFW/glfw3.h>
#else
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#undef GLFW_INCLUDE_NONE
#endif

#include "detail/glfw_display.hpp"
#include "detail/meant_rate.hpp"

/// GLFW's function that creates a surface. GLFW declares it only if the Vulkan header is included first.
// NOLINTNEXTLINE(readability-redundant-declaration,readability-identifier-naming)
extern "C" GLFWAPI VkResult glfwCreateWindowSurface(VkInstance instance, GLFWwindow* window,
                                                    const VkAllocationCallbacks* allocator, VkSurfaceKHR* surface);

namespace vkeel {

/// Returns a `Window` for a frame loop on the main thread, the only thread that may query a GLFW window. For another
/// thread, use `GlfwWatch`. A null pointer returns an empty window.
[[nodiscard]] inline Window glfw_window(GLFWwindow* native) {
  Window window;
  if (native == nullptr) return window;
  window.create_surface = [native](const SurfaceRequest& request, VkSurfaceKHR* surface) {
    return glfwCreateWindowSurface(request.instance, native, request.allocator, surface);
  };
  window.size = [native] {
    int width = 0;
    int height = 0;
    if (detail::glfw_takes_frames(native)) glfwGetFramebufferSize(native, &width, &height);
    return vk::Extent2D{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
  };
  window.refresh_rate = [native] { return detail::meant_rate(detail::glfw_refresh_rate(native)); };
  window.make_gate = [native] { return detail::glfw_gate(native); };
  return window;
}

/// Lets a frame loop on another thread draw to a GLFW window. Create the `GlfwWatch` on the main thread, and call
/// `update` there after each `glfwPollEvents`.
class GlfwWatch {
 public:
  /// Starts watching the window, which must outlive this object. Call this constructor on the main thread.
  explicit GlfwWatch(GLFWwindow* native) : asked_(glfw_window(native)) { update(); }

  /// Reads the window's size and refresh rate. Call this function on the main thread after each poll for events.
  void update() {
    if (!asked_) return;
    const vk::Extent2D size = asked_.size();
    seen_->size = std::uint64_t{size.width} << 32U | size.height;
    if (glfwGetTime() >= rate_asked_at_ && glfwGetTime() < rate_asked_at_ + 1) return;
    rate_asked_at_ = glfwGetTime();
    seen_->refresh_rate = asked_.refresh_rate();
  }

  /// Returns a `Window` that any thread may use, and that may outlive the `GlfwWatch`.
  [[nodiscard]] Window window() const {
    Window window = asked_;
    window.size = [seen = seen_] {
      const std::uint64_t both = seen->size;
      return vk::Extent2D{static_cast<std::uint32_t>(both >> 32U), static_cast<std::uint32_t>(both)};
    };
    window.refresh_rate = [seen = seen_] { return seen->refresh_rate.load(); };
    return window;
  }

 private:
  struct Seen {
    std::atomic<std::uint64_t> size{0};
    std::atomic<double> refresh_rate{0};
  };

  Window asked_;
  std::shared_ptr<Seen> seen_ = std::make_shared<Seen>();
  double rate_asked_at_ = -1;
};

}  // namespace vkeel
