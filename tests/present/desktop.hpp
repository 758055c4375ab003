// A real X11 window and a context that can present to it.
#pragma once

#include <memory>
#include <vkeel/extras/glfw.hpp>
#include <vkeel/vkeel.hpp>

#include "harness/frames.hpp"

namespace test {

class DesktopWindow {
 public:
  explicit DesktopWindow(int width = 160, int height = 120) {
    REQUIRE_MESSAGE(glfwInit() == GLFW_TRUE, "these tests need an X display");
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    handle_.reset(glfwCreateWindow(width, height, "vkeel test", nullptr, nullptr));
    REQUIRE(handle_ != nullptr);
  }

  [[nodiscard]] GLFWwindow* handle() const { return handle_.get(); }
  [[nodiscard]] vkeel::Window window() const { return vkeel::glfw_window(handle()); }

  /// With no window manager, the server has done it by the time it answers the next question.
  void resize(vk::Extent2D size) const {
    glfwSetWindowSize(handle(), static_cast<int>(size.width), static_cast<int>(size.height));
    REQUIRE(window().size() == size);
  }

  /// The middle pixel as the X server has it: 0xRRGGBB.
  [[nodiscard]] unsigned long middle_pixel() const;

 private:
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> handle_{nullptr, glfwDestroyWindow};
};

struct Desktop {
  Log log;
  DesktopWindow screen;
  vkeel::Context context;
  const vkeel::Gpu& gpu = context.gpu();

  explicit Desktop(const vkeel::Builtins& builtins = {}) : context(create(builtins)) {}

  /// A loop on the window, for `clear` to draw in.
  [[nodiscard]] vkeel::FrameLoop loop(vkeel::FrameLoopOptions settings = {}) const {
    settings.swapchain.usage |= vk::ImageUsageFlagBits::eTransferDst;
    vkeel::FrameLoop made{gpu, settings};
    made.attach(screen.window());
    return made;
  }

 private:
  vkeel::Context create(const vkeel::Builtins& builtins) {
    vkeel::ContextOptions wishes = options(log);
    wishes.window = screen.window();
    wishes.device.builtins = builtins;
    return must(vkeel::Context::create(wishes));
  }
};

/// The fallbacks that two thirds of phones need, and then whatever the driver has.
inline constexpr vkeel::Builtins bare_and_full[] = {{false, false, false}, {}};

}  // namespace test
