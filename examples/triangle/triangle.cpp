// A turning triangle in a GLFW window.
#include <CLI/CLI.hpp>
#include <cstdint>
#include <exception>
#include <iostream>
#include <memory>
#include <vkeel-phone/phone.hpp>
#include <vkeel/extras/glfw.hpp>
#include <vkeel/vkeel.hpp>

#include "../common/pass.hpp"

namespace {

constexpr std::uint32_t vertex_words[] = {
#include "triangle.vert.inc"
};
constexpr std::uint32_t fragment_words[] = {
#include "triangle.frag.inc"
};

struct Push {
  vkeel::ShaderRotation rotation;
  float angle = 0;
};

struct Settings {
  std::uint64_t frames = UINT64_MAX;
  bool validate = false;
};

int fail(std::string_view message) {
  std::cerr << "triangle: " << message << '\n';
  return 1;
}

int draw_frames(const vkeel::Gpu& gpu, GLFWwindow* window, std::uint64_t frames) {
  Pass pass{gpu, vertex_words, fragment_words};
  vkeel::FrameLoop loop{gpu};  // After the pass: destroying the loop waits for the GPU.
  loop.attach(vkeel::glfw_window(window));
  glfwSetWindowUserPointer(window, &loop);
  glfwSetFramebufferSizeCallback(window, [](GLFWwindow* resized, int /*width*/, int /*height*/) {
    static_cast<vkeel::FrameLoop*>(glfwGetWindowUserPointer(resized))->notify();
  });

  std::uint64_t presented = 0;
  while (presented < frames && glfwWindowShouldClose(window) == GLFW_FALSE) {
    glfwPollEvents();
    auto frame = loop.begin();
    if (frame.failed()) return fail(frame.error().message());
    if (!frame) continue;

    const float half_degrees = static_cast<float>(frame->number() % 720);
    pass.begin(loop, *frame);
    pass.draw(*frame, Push{frame->rotation().shader_data(), half_degrees * 0.00872665F}, 3);
    pass.end(*frame);
    const auto shown = loop.present(*frame);
    if (shown.failed()) return fail(shown.error().message());
    if (shown) ++presented;
  }
  std::cout << "Presented " << presented << " frames\n";
  return 0;
}

int run(const Settings& settings) {
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  const std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window{
      glfwCreateWindow(800, 600, "vkeel triangle", nullptr, nullptr), glfwDestroyWindow};
  if (!window) return fail("cannot open a window");

  auto context = vkeel::Context::create({
      .app_name = "triangle",
      .window = vkeel::glfw_window(window.get()),
      .validation = settings.validate ? vkeel::Validation::required : vkeel::Validation::off,
      .system = vkeel_phone::system_facts(),  // The real system's, unless vkeel-phone runs the program.
  });
  if (!context) return fail(context.error().message());
  const vkeel::Gpu& gpu = context->gpu();
  std::cout << "GPU: " << gpu.name() << "\nVulkan: " << to_string(gpu.api_version) << '\n' << std::flush;

  const int status = draw_frames(gpu, window.get(), settings.frames);
  return context->instance().message_counts().errors == 0 ? status : fail("the validation layer reported errors");
}

}  // namespace

int main(int argc, char** argv) try {
  Settings settings;
  CLI::App arguments{"Draws a turning triangle."};
  arguments.add_option("--frames", settings.frames, "Exit once this many frames are presented")
      ->check(CLI::NonNegativeNumber);
  arguments.add_flag("--validate", settings.validate, "Require the validation layer, and fail if it reports an error");
  CLI11_PARSE(arguments, argc, argv);

  glfwSetErrorCallback([](int /*code*/, const char* text) { fail(text); });
  if (glfwInit() == GLFW_FALSE) return 1;
  const int status = run(settings);
  glfwTerminate();
  return status;
} catch (const std::exception& error) {
  return fail(error.what());
}
