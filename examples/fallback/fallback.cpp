// Draws with Vulkan if the verdict allows, and otherwise with OpenGL ES. To see both:
//
//   fallback
//   vkeel-phone --api-level 28 -- fallback
#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>
#include <optional>
#include <vkeel-phone/phone.hpp>
#include <vkeel/vkeel.hpp>

#include "../common/glfw_window.hpp"
#include "../triangle/triangle.hpp"
#include "gles.hpp"

namespace {

struct Settings {
  std::uint64_t frames = UINT64_MAX;
  std::string marker_folder;
  bool legacy = false;
  bool allow_software = false;
};

void draw_with_gles(std::uint64_t frames) {
  glfwWindowHint(GLFW_CONTEXT_CREATION_API, GLFW_EGL_CONTEXT_API);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 2);
  const GlfwWindow window = open_window("vkeel fallback", GLFW_OPENGL_ES_API);
  glfwMakeContextCurrent(window.get());
  const GlesTriangle triangle{glfwGetProcAddress};
  std::cout << "Drawing with " << triangle.version() << '\n' << std::flush;
  for (std::uint64_t shown = 0; shown < frames && stays_open(window); ++shown) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window.get(), &width, &height);
    triangle.draw(width, height);
    glfwSwapBuffers(window.get());
  }
}

/// When it returns, the surface is gone, which OpenGL ES needs before it can have an Android window.
vkeel::Result<> draw_with_vulkan(const vkeel::Gpu& gpu, vkeel::CrashMarker* marker, std::uint64_t frames) {
  const GlfwWindow window = open_window("vkeel fallback");
  Triangle triangle{gpu};
  vkeel::FrameLoop loop{gpu};
  loop.attach(vkeel::glfw_window(window.get()));
  std::cout << "Drawing with Vulkan " << to_string(gpu.api_version) << " on " << gpu.name() << '\n' << std::flush;
  for (std::uint64_t shown = 0; shown < frames && stays_open(window);) {
    const auto frame = loop.begin();
    if (frame.failed()) return frame.error();
    if (!frame) continue;
    triangle.draw(loop, *frame);
    if (!loop.present(*frame)) continue;
    ++shown;
    if (marker != nullptr) marker->count_frame();
  }
  return {};
}

/// Gives the reasons why not, if any.
std::vector<std::string> try_vulkan(const Settings& settings) {
  vkeel::ContextOptions options{.app_name = "fallback",
                                .requirements = settings.legacy ? vkeel::android_legacy : vkeel::android_recommended,
                                .system = vkeel_phone::system_facts()};
  if (settings.allow_software) options.requirements.rules = {&vkeel::allow_software_rendering, 1};
  std::optional<vkeel::CrashMarker> marker;
  if (!settings.marker_folder.empty()) {
    options.crash_marker = &marker.emplace(vkeel::CrashMarkerOptions{
        .folder = settings.marker_folder, .app_version = "1.0", .os_build = options.system.os_build});
  }

  if (const auto last = marker ? marker->last_loss() : std::nullopt) {
    std::cout << "An earlier launch lost the device: " << last->signature << '\n';  // A game would send `report`.
    marker->forget_last_loss();
  }

  // After a loss: report it, tear everything down, and try once more. The marker has counted it already.
  for (bool is_first_try = true;; is_first_try = false) {
    vkeel::Decision decision = vkeel::decide(options);  // There is no window yet.
    const auto context = decision.create_context(options);
    if (!context) return decision.verdict().reasons;
    const vkeel::Result<> drawn = draw_with_vulkan(context->gpu(), options.crash_marker, settings.frames);
    if (drawn) return {};
    if (drawn.error().code() != vkeel::ErrorCode::device_lost) return {drawn.error().message()};
    std::cerr << vkeel::bug_report(*context, {.error = &drawn.error()});
    if (!is_first_try) return {drawn.error().message()};
  }
}

}  // namespace

int main(int argc, char** argv) try {
  Settings settings;
  CLI::App arguments{"Draws a triangle with Vulkan, or else with OpenGL ES."};
  arguments.add_option("--frames", settings.frames, "Exit once this many frames are shown")
      ->check(CLI::NonNegativeNumber);
  arguments.add_option("--marker", settings.marker_folder, "Keep a crash marker in this folder");
  arguments.add_flag("--legacy", settings.legacy, "Ask for android_legacy instead of android_recommended");
  arguments.add_flag("--allow-software", settings.allow_software, "Accept a software driver on Android");
  CLI11_PARSE(arguments, argc, argv);

  const Glfw glfw;
  const std::vector<std::string> reasons = try_vulkan(settings);
  for (const std::string& reason : reasons) std::cout << "Not Vulkan: " << reason << '\n';
  if (!reasons.empty()) draw_with_gles(settings.frames);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "fallback: " << error.what() << '\n';
  return 1;
}
