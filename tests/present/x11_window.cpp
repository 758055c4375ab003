// test::DesktopWindow on GLFW and X11. Xlib's macros break other code, so this file sorts last among those that are
// compiled together.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>
#include <vkeel/extras/glfw.hpp>

#include "desktop.hpp"

// Last, for that reason.
#include <X11/Xutil.h>

// glfw3native.h would need Xrandr's headers as well.
extern "C" Display* glfwGetX11Display();                 // NOLINT(readability-identifier-naming)
extern "C" Window glfwGetX11Window(GLFWwindow* window);  // NOLINT(readability-identifier-naming)

namespace test {

struct DesktopWindow::Native {
  GLFWwindow* window = nullptr;
  pid_t manager = 0;
};

DesktopWindow::DesktopWindow(int width, int height, int left) : native_(std::make_unique<Native>()) {
  REQUIRE_MESSAGE(glfwInit() == GLFW_TRUE, "these tests need an X display");
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  native_->window = glfwCreateWindow(width, height, "vkeel test", nullptr, nullptr);
  REQUIRE(native_->window != nullptr);
  glfwSetWindowPos(native_->window, left, 0);
}

DesktopWindow::~DesktopWindow() {
  glfwDestroyWindow(native_->window);
  if (native_->manager == 0) return;
  kill(native_->manager, SIGKILL);
  waitpid(native_->manager, nullptr, 0);
}

vkeel::Window DesktopWindow::window() const { return vkeel::glfw_window(native_->window); }

// With no window manager, the server has done it by the time it answers the next question.
void DesktopWindow::resize(vk::Extent2D size) const {
  glfwSetWindowSize(native_->window, static_cast<int>(size.width), static_cast<int>(size.height));
  REQUIRE(window().size() == size);
}

// It takes a window manager, and asks again and again because that may not be up yet.
void DesktopWindow::set_minimised(bool wanted) const {
  std::string name = "openbox";
  const std::array<char*, 2> arguments{name.data(), nullptr};
  if (native_->manager == 0) {
    REQUIRE_MESSAGE(posix_spawnp(&native_->manager, name.c_str(), nullptr, nullptr, arguments.data(), environ) == 0,
                    "this test needs openbox");
  }
  const auto is_minimised = [&] { return glfwGetWindowAttrib(native_->window, GLFW_ICONIFIED) == GLFW_TRUE; };
  for (int tries = 0; tries < 600 && is_minimised() != wanted; ++tries) {
    (wanted ? glfwIconifyWindow : glfwRestoreWindow)(native_->window);
    usleep(50'000);
    glfwPollEvents();
  }
}

unsigned long DesktopWindow::middle_pixel() const {
  const vk::Extent2D size = window().size();
  XImage* image = XGetImage(glfwGetX11Display(), glfwGetX11Window(native_->window), static_cast<int>(size.width / 2),
                            static_cast<int>(size.height / 2), 1, 1, ~0UL, ZPixmap);
  REQUIRE(image != nullptr);
  const unsigned long pixel = XGetPixel(image, 0, 0) & 0xFFFFFFUL;
  XDestroyImage(image);
  return pixel;
}

}  // namespace test

TEST_SUITE("window") {
  TEST_CASE("a render thread sees a GLFW window as the main thread last did") {
    const test::Desktop desktop;
    GLFWwindow* const native = glfwCreateWindow(100, 80, "vkeel test", nullptr, nullptr);
    vkeel::GlfwWatch watch{native};
    {
      vkeel::FrameLoop loop = desktop.loop();
      loop.attach(watch.window());
      std::thread{[&] { test::draw(loop, 3); }}.join();
      CHECK(loop.swapchain().extent == vk::Extent2D{100, 80});
    }
    const vkeel::Window window = watch.window();
    glfwSetWindowSize(native, 60, 50);
    CHECK(window.size() == vk::Extent2D{100, 80});
    watch.update();
    glfwDestroyWindow(native);
    CHECK(window.size() == vk::Extent2D{60, 50});
  }
}
