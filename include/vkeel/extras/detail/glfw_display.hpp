// What a GLFW window is shown on. Include GLFW first.
#pragma once

#include <GLFW/glfw3.h>

#include "../../platform/wayland_gate.hpp"

#if defined(__unix__) && !defined(__ANDROID__)
// As in glfw3native.h, but weak, since a GLFW that was built for X11 alone lacks them.
// NOLINTBEGIN(readability-redundant-declaration,readability-identifier-naming)
extern "C" {
[[gnu::weak]] struct wl_display* glfwGetWaylandDisplay();
[[gnu::weak]] struct wl_surface* glfwGetWaylandWindow(GLFWwindow* window);
}
// NOLINTEND(readability-redundant-declaration,readability-identifier-naming)
#endif

namespace vkeel::detail {

[[nodiscard]] inline bool glfw_is_on_wayland() {
#if !defined(__unix__) || defined(__ANDROID__)
  return false;
#elif defined(GLFW_PLATFORM_WAYLAND)
  return &glfwGetWaylandDisplay != nullptr && glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else
  return &glfwGetWaylandDisplay != nullptr;
#endif
}

[[nodiscard]] inline std::shared_ptr<PresentGate> glfw_gate([[maybe_unused]] GLFWwindow* window) {
#if defined(__unix__) && !defined(__ANDROID__)
  if (glfw_is_on_wayland()) return wayland_gate(glfwGetWaylandDisplay(), glfwGetWaylandWindow(window));
#endif
  return nullptr;
}

/// On X11 a minimised window keeps its size. On Wayland, a frame in a hidden one makes showing it a protocol error.
[[nodiscard]] inline bool glfw_takes_frames(GLFWwindow* window) {
  return glfwGetWindowAttrib(window, GLFW_ICONIFIED) == GLFW_FALSE &&
         (!glfw_is_on_wayland() || glfwGetWindowAttrib(window, GLFW_VISIBLE) == GLFW_TRUE);
}

[[nodiscard]] inline bool glfw_shows_centre(GLFWmonitor* monitor, GLFWwindow* window) {
  if (glfw_is_on_wayland()) return false;  // No window knows its place there, and asking is an error.
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  glfwGetWindowPos(window, &x, &y);
  glfwGetWindowSize(window, &width, &height);
  x += width / 2;
  y += height / 2;
  int left = 0;
  int top = 0;
  glfwGetMonitorPos(monitor, &left, &top);
  const GLFWvidmode* mode = glfwGetVideoMode(monitor);
  return mode != nullptr && x >= left && x < left + mode->width && y >= top && y < top + mode->height;
}

/// In Hz, or 0 if there are several displays and it is not known which has the window.
[[nodiscard]] inline int glfw_refresh_rate(GLFWwindow* window) {
  GLFWmonitor* monitor = glfwGetWindowMonitor(window);
  int count = 0;
  GLFWmonitor* const* all = glfwGetMonitors(&count);
  for (int i = 0; i < count && monitor == nullptr; ++i) {
    if (count == 1 || glfw_shows_centre(all[i], window)) monitor = all[i];
  }
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  return mode != nullptr ? mode->refreshRate : 0;
}

}  // namespace vkeel::detail
