// A small game: textured meshes, an off-screen pass whose resolution follows the load and the heat, uploads on the
// transfer queue, a HUD that stays upright, and a menu for vsync, the cap, HDR and the resolution.
#include <CLI/CLI.hpp>
#include <iostream>
#include <map>
#include <vkeel-phone/phone.hpp>

#include "../common/glfw_window.hpp"
#include "game.hpp"
#include "renderer.hpp"

namespace {

struct Settings {
  std::uint64_t frames = UINT64_MAX;
  std::vector<std::pair<std::uint64_t, std::string>> presses;
  vkeel::BreadcrumbMode breadcrumbs = vkeel::BreadcrumbMode::off;
};

/// `poll` gives the keys that were pressed, or nothing once the window is closed.
template <class Poll>
void draw_frames(const vkeel::Gpu& gpu, const vkeel::Window& window, const Settings& settings, const Poll& poll) {
  Game game;
  Renderer renderer{gpu, settings.breadcrumbs};
  // Last, because its destructor waits for the GPU.
  vkeel::FrameLoop loop{gpu, {.target_fps = 60, .pacing = {.measure_uncapped = true, .render_scale = {.least = 0.4}}}};
  loop.attach(window);
  if (or_throw(loop.prepare())) renderer.prepare(loop.swapchain().format);

  std::multimap<std::uint64_t, std::string> presses{settings.presses.begin(), settings.presses.end()};
  for (std::uint64_t shown = 0; shown < settings.frames;) {
    std::optional<std::string> keys = poll();
    if (!keys) break;
    while (const auto due = presses.extract(shown)) *keys += due.mapped();
    for (const char key : *keys) press(loop, key);
    const auto frame = or_throw(loop.begin());
    if (!frame) continue;
    game.step();
    renderer.draw(*frame, game, menu_of(loop));
    or_throw(loop.present(*frame));
    ++shown;
  }
  for (const std::string& line : menu_of(loop)) std::cout << line << '\n';
}

template <class Poll>
void play(const vkeel::Window& window, const Settings& settings, const Poll& poll) {
  const vkeel::ContextOptions options{.app_name = "Showcase",
                                      .window = window,
                                      .validation = vkeel::Validation::if_present,
                                      .device = {.queues = {.compute = vkeel::QueueNeed::none}},
                                      .system = vkeel_phone::system_facts()};
  const auto instance = or_throw(vkeel::Instance::create(options));
  {  // The instance outlives the device, so that objects leaked with the device count as errors too.
    const auto context =
        or_throw(vkeel::Context::create(instance, or_throw(vkeel::select_device(instance, options)), options));
    try {
      draw_frames(context.gpu(), window, settings, poll);
    } catch (const std::exception&) {
      if (vkeel::device_loss(context.gpu())) std::cerr << vkeel::bug_report(context);
      throw;
    }
  }
  if (instance.message_counts().errors > 0) throw std::runtime_error{"the validation layer reported errors"};
}

void open_and_play(const Settings& settings) {
  if (vkeel_phone::is_running())
    return play(vkeel::headless_window(), settings, [] { return std::optional<std::string>{""}; });
  const Glfw glfw;
  const GlfwWindow window = open_window("Showcase");
  std::string keys;
  glfwSetWindowUserPointer(window.get(), &keys);
  glfwSetKeyCallback(window.get(), [](GLFWwindow* in, int key, int /*code*/, int action, int /*modifiers*/) {
    if (action == GLFW_PRESS && key <= GLFW_KEY_Z)
      *static_cast<std::string*>(glfwGetWindowUserPointer(in)) += static_cast<char>(key);
  });
  play(vkeel::glfw_window(window.get()), settings,
       [&] { return stays_open(window) ? std::optional{std::exchange(keys, {})} : std::nullopt; });
}

}  // namespace

int main(int argc, char** argv) try {
  Settings settings;
  CLI::App arguments{"A small game. The keys V, C, H and R change vsync, the cap, HDR and the resolution."};
  arguments.add_option("FRAMES", settings.frames, "Exit after so many frames")->check(CLI::NonNegativeNumber);
  arguments.add_option("--press", settings.presses, "Press that key before that frame")->type_name("FRAME KEY");
  const std::map<std::string, vkeel::BreadcrumbMode> modes{{"cheap", vkeel::BreadcrumbMode::cheap},
                                                           {"exact", vkeel::BreadcrumbMode::exact}};
  arguments
      .add_option_function<std::string>(
          "--breadcrumbs", [&](const std::string& name) { settings.breadcrumbs = modes.at(name); },
          "Locate a device loss with marks on the GPU")
      ->check(CLI::IsMember(modes));
  CLI11_PARSE(arguments, argc, argv);
  open_and_play(settings);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "showcase: " << error.what() << '\n';
  return 1;
}
