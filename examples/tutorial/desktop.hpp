// desktop.hpp
#pragma once

#include <optional>
#include <stdexcept>
#include <vkeel-phone/phone.hpp>
#include <vkeel/extras/glfw.hpp>
#include <vkeel/vkeel.hpp>

/// A GLFW window, unless the simulated phone lends its own.
class Desktop {
 public:
  explicit Desktop(int api = GLFW_NO_API) {
    if (api == GLFW_NO_API && vkeel_phone::is_running()) return;
    glfwInit();
    glfwWindowHint(GLFW_CLIENT_API, api);
    glfw_ = glfwCreateWindow(640, 400, "Catch", nullptr, nullptr);
    if (glfw_ == nullptr) throw std::runtime_error{"cannot open a window"};
  }

  [[nodiscard]] GLFWwindow* glfw() const { return glfw_; }
  [[nodiscard]] vkeel::Window window() const {
    return glfw_ != nullptr ? vkeel::glfw_window(glfw_) : vkeel::headless_window();
  }

  [[nodiscard]] bool is_open() const {
    if (glfw_ != nullptr) glfwPollEvents();
    return glfw_ == nullptr || glfwWindowShouldClose(glfw_) == GLFW_FALSE;
  }

  /// The mouse, while its button is down.
  [[nodiscard]] std::optional<float> finger() const {
    if (glfw_ == nullptr || glfwGetMouseButton(glfw_, GLFW_MOUSE_BUTTON_LEFT) != GLFW_PRESS) return std::nullopt;
    double x = 0;
    int width = 1;
    glfwGetCursorPos(glfw_, &x, nullptr);
    glfwGetWindowSize(glfw_, &width, nullptr);
    return static_cast<float>(x / width);
  }

 private:
  GLFWwindow* glfw_ = nullptr;
};
