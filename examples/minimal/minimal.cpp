// The smallest complete program: opens a window, clears it, and survives resizing, minimising and turning.
#include <cstdio>
#include <vkeel/extras/glfw.hpp>
#include <vkeel/vkeel.hpp>

int main() {
  glfwInit();
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  GLFWwindow* window = glfwCreateWindow(800, 600, "vkeel", nullptr, nullptr);
  auto context = vkeel::Context::create({.app_name = "minimal", .window = vkeel::glfw_window(window)});
  if (window == nullptr || !context) {
    std::fprintf(stderr, "%s\n", context ? "cannot open a window" : context.error().message().c_str());
    return 1;
  }

  vkeel::FrameLoop loop{context->gpu(), {.swapchain = {.usage = vk::ImageUsageFlagBits::eTransferDst}}};
  loop.attach(vkeel::glfw_window(window));
  while (glfwWindowShouldClose(window) == GLFW_FALSE) {
    glfwPollEvents();
    auto frame = loop.begin();
    if (frame.failed()) {
      std::fprintf(stderr, "%s\n", frame.error().message().c_str());
      return 1;
    }
    if (!frame) continue;

    frame->transition(vkeel::use::transfer_write);
    const vk::ClearColorValue teal{std::array{0.0F, 0.3F, 0.4F, 1.0F}};
    frame->commands().clearColorImage(frame->image(), vk::ImageLayout::eTransferDstOptimal, teal, vkeel::whole_image(),
                                      frame->dispatch());
    loop.present(*frame);
  }
}
