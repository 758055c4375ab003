// A GLFW window as a vkeel window. It needs GLFW 3.3 or later.
//
//   glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
//   loop.attach(vkeel::glfw_window(glfwCreateWindow(1280, 720, "Tunnel", nullptr, nullptr)));
#pragma once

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

// For a source file that included GLFW before Vulkan.
// NOLINTNEXTLINE(readability-redundant-declaration,readability-identifier-naming)
extern "C" GLFWAPI VkResult glfwCreateWindowSurface(VkInstance instance, GLFWwindow* window,
                                                    const VkAllocationCallbacks* allocator, VkSurfaceKHR* surface);

namespace vkeel {

/// GLFW lets only the main thread ask a window's size and display. To draw on another thread, replace `size` with a
/// function that reads what your framebuffer-size callback stored, and `refresh_rate` likewise. A null pointer gives an
/// empty window.
[[nodiscard]] inline Window glfw_window(GLFWwindow* native) {
  Window window;
  if (native == nullptr) return window;
  window.create_surface = [native](const SurfaceRequest& request, VkSurfaceKHR* surface) {
    return glfwCreateWindowSurface(request.instance, native, request.allocator, surface);
  };
  window.size = [native] {
    int width = 0;
    int height = 0;
    // On X11 a minimised window keeps its size.
    if (glfwGetWindowAttrib(native, GLFW_ICONIFIED) == GLFW_FALSE) glfwGetFramebufferSize(native, &width, &height);
    return vk::Extent2D{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
  };
  window.refresh_rate = [native] { return detail::meant_rate(detail::glfw_refresh_rate(native)); };
  return window;
}

}  // namespace vkeel
