// A GLFW window as a vkeel window. It needs GLFW 3.3 or later.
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

/// GLFW declares it only if Vulkan's header came first.
// NOLINTNEXTLINE(readability-redundant-declaration,readability-identifier-naming)
extern "C" GLFWAPI VkResult glfwCreateWindowSurface(VkInstance instance, GLFWwindow* window,
                                                    const VkAllocationCallbacks* allocator, VkSurfaceKHR* surface);

namespace vkeel {

/// For a loop on the main thread, which alone may ask GLFW about a window. A null pointer gives an empty window.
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

/// Lets another thread draw to a GLFW window.
/// For a loop on a thread of its own. The main thread makes this, and calls `update` after each `glfwPollEvents`.
class GlfwWatch {
 public:
  /// On the main thread. The window must outlive it.
  explicit GlfwWatch(GLFWwindow* native) : asked_(glfw_window(native)) { update(); }

  /// On the main thread, after each poll for events.
  void update() {
    if (!asked_) return;
    const vk::Extent2D size = asked_.size();
    seen_->size = std::uint64_t{size.width} << 32U | size.height;
    if (glfwGetTime() >= rate_asked_at_ && glfwGetTime() < rate_asked_at_ + 1) return;
    rate_asked_at_ = glfwGetTime();
    seen_->refresh_rate = asked_.refresh_rate();
  }

  /// It calls only what GLFW allows on any thread, and may outlive this.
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
