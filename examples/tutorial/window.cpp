// window.cpp
#include <iostream>
#include <vkeel/extras/glfw.hpp>
#include <vkeel/extras/or_throw.hpp>
#include <vkeel/vkeel.hpp>

int main() try {
  glfwInit();
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  GLFWwindow* window = glfwCreateWindow(640, 400, "Catch", nullptr, nullptr);
  if (window == nullptr) throw std::runtime_error{"cannot open a window"};

  const auto context = or_throw(vkeel::Context::create({.validation = vkeel::Validation::if_present}));
  std::cout << "Drawing on " << context.gpu().name() << '\n';

  vkeel::FrameLoop loop{context.gpu(), {.swapchain = {.usage = vk::ImageUsageFlagBits::eTransferDst}}};
  loop.attach(vkeel::glfw_window(window));
  while (glfwWindowShouldClose(window) == GLFW_FALSE) {
    glfwPollEvents();
    const auto frame = or_throw(loop.begin());
    if (!frame) continue;
    frame->transition(vkeel::use::transfer_write);
    const vk::ClearColorValue night{std::array{0.02F, 0.03F, 0.12F, 1.0F}};
    frame->commands().clearColorImage(frame->image(), vk::ImageLayout::eTransferDstOptimal, night, vkeel::whole_image(),
                                      frame->dispatch());
    loop.present(*frame);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
