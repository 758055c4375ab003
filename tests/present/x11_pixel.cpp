// Xlib's macros break other code, so this file sorts last among those that are compiled together.
#include "desktop.hpp"

#include <X11/Xutil.h>

// glfw3native.h would need Xrandr's headers as well.
extern "C" Display* glfwGetX11Display();                 // NOLINT(readability-identifier-naming)
extern "C" Window glfwGetX11Window(GLFWwindow* window);  // NOLINT(readability-identifier-naming)

unsigned long test::DesktopWindow::middle_pixel() const {
  const vk::Extent2D size = window().size();
  XImage* image = XGetImage(glfwGetX11Display(), glfwGetX11Window(handle()), static_cast<int>(size.width / 2),
                            static_cast<int>(size.height / 2), 1, 1, ~0UL, ZPixmap);
  REQUIRE(image != nullptr);
  const unsigned long pixel = XGetPixel(image, 0, 0) & 0xFFFFFFUL;
  XDestroyImage(image);
  return pixel;
}
