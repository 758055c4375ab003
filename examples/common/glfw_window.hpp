// GLFW's start-up and one window, for the examples that show one. Failures throw.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <vkeel/extras/glfw.hpp>

[[noreturn]] inline void throw_glfw_error(const std::string& what) {
  const char* why = nullptr;
  glfwGetError(&why);
  throw std::runtime_error{what + ": " + (why != nullptr ? why : "no reason given")};
}

struct Glfw {
  Glfw() {
    if (glfwInit() == GLFW_FALSE) throw_glfw_error("cannot start GLFW");
  }
  Glfw(const Glfw&) = delete;
  Glfw& operator=(const Glfw&) = delete;
  ~Glfw() { glfwTerminate(); }
};

using GlfwWindow = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;

inline GlfwWindow open_window(const char* title, int api = GLFW_NO_API) {
  glfwWindowHint(GLFW_CLIENT_API, api);
  GlfwWindow window{glfwCreateWindow(800, 600, title, nullptr, nullptr), glfwDestroyWindow};
  if (!window) throw_glfw_error("cannot open a window");
  return window;
}

/// Handles its events too.
inline bool stays_open(const GlfwWindow& window) {
  glfwPollEvents();
  return glfwWindowShouldClose(window.get()) == GLFW_FALSE;
}
