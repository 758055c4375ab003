// A turning triangle in a GLFW window.
#include <CLI/CLI.hpp>
#include <cstdint>
#include <exception>
#include <iostream>
#include <vkeel-phone/phone.hpp>
#include <vkeel/vkeel.hpp>

#include "../common/glfw_window.hpp"
#include "triangle.hpp"

namespace {

struct Settings {
  std::uint64_t frames = UINT64_MAX;
  double fps = 0;
  bool validate = false;
  std::string capture;
};

int fail(std::string_view message) {
  std::cerr << "triangle: " << message << '\n';
  return 1;
}

void print_pacing(const vkeel::FrameLoop& loop) {
  const vkeel::FrameStatistics& statistics = loop.statistics();
  const std::chrono::duration<double, std::milli> latency = statistics.latency.percentile(50);
  std::cout << "Paced by " << to_string(loop.pacing().source) << " on " << loop.pacing().refresh_rate
            << " Hz: " << statistics.fps() << " fps, " << statistics.late << " late, " << latency.count()
            << " ms from start to screen\n";
}

int draw_frames(const vkeel::Gpu& gpu, const GlfwWindow& window, const Settings& settings) {
  Triangle triangle{gpu};
  // After the triangle, since destroying the loop waits for the GPU.
  vkeel::FrameLoop loop{gpu, {.target_fps = settings.fps}};
  loop.attach(vkeel::glfw_window(window.get()));
  glfwSetWindowUserPointer(window.get(), &loop);
  glfwSetFramebufferSizeCallback(window.get(), [](GLFWwindow* resized, int /*width*/, int /*height*/) {
    static_cast<vkeel::FrameLoop*>(glfwGetWindowUserPointer(resized))->notify();
  });

  const vkeel::RenderDoc renderdoc;
  if (!settings.capture.empty()) renderdoc.set_path_prefix(settings.capture.c_str());

  std::uint64_t presented = 0;
  while (presented < settings.frames && stays_open(window)) {
    auto frame = loop.begin();
    if (frame.failed()) return fail(frame.error().message());
    if (!frame) continue;

    if (frame->number() == 1 && !settings.capture.empty()) renderdoc.capture_next_frame();
    triangle.draw(loop, *frame);
    const auto shown = loop.present(*frame);
    if (shown.failed()) return fail(shown.error().message());
    if (shown) ++presented;
  }
  std::cout << "Presented " << presented << " frames\n";
  for (const std::string& file : renderdoc.captures()) std::cout << "Captured " << file << '\n';
  if (settings.fps > 0) print_pacing(loop);
  return 0;
}

int run(const Settings& settings) {
  const Glfw glfw;
  const GlfwWindow window = open_window("vkeel triangle");
  auto context = vkeel::Context::create({
      .app_name = "triangle",
      .window = vkeel::glfw_window(window.get()),
      .validation = settings.validate ? vkeel::Validation::required : vkeel::Validation::off,
      .system = vkeel_phone::system_facts(),  // The real system's, unless vkeel-phone runs the program.
  });
  if (!context) return fail(context.error().message());
  const vkeel::Gpu& gpu = context->gpu();
  std::cout << "GPU: " << gpu.name() << "\nVulkan: " << to_string(gpu.api_version) << '\n' << std::flush;

  const int status = draw_frames(gpu, window, settings);
  return context->instance().message_counts().errors == 0 ? status : fail("the validation layer reported errors");
}

}  // namespace

int main(int argc, char** argv) try {
  Settings settings;
  CLI::App arguments{"Draws a turning triangle."};
  arguments.add_option("--frames", settings.frames, "Exit once this many frames are presented")
      ->check(CLI::NonNegativeNumber);
  arguments.add_option("--fps", settings.fps, "Pace the frames at this rate")->check(CLI::PositiveNumber);
  arguments.add_option("--capture", settings.capture, "Under RenderDoc, capture the third frame to PREFIX_frame2.rdc")
      ->type_name("PREFIX");
  arguments.add_flag("--validate", settings.validate, "Require the validation layer, and fail if it reports an error");
  CLI11_PARSE(arguments, argc, argv);

  return run(settings);
} catch (const std::exception& error) {
  return fail(error.what());
}
