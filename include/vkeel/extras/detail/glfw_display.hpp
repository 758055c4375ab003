// Finds the display that a GLFW window is on. Include GLFW first.
#pragma once

#include <GLFW/glfw3.h>

namespace vkeel::detail {

[[nodiscard]] inline bool glfw_shows_centre(GLFWmonitor* monitor, GLFWwindow* window) {
#ifdef GLFW_PLATFORM_WAYLAND
  // No window knows its place there, and asking is an error.
  if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) return false;
#endif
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
