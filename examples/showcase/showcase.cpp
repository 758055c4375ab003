// A small game: textured meshes, an off-screen pass whose resolution follows the load and the heat, uploads on the
// transfer queue, and a HUD that stays upright.
#include <vkeel-phone/phone.hpp>

#include "../common/glfw_window.hpp"
#include "../common/run_example.hpp"
#include "game.hpp"
#include "renderer.hpp"

namespace {

template <class KeepGoing>
void play(const vkeel::Window& window, std::uint64_t frames, const KeepGoing& keep_going) {
  const vkeel::ContextOptions options{.app_name = "Showcase",
                                      .window = window,
                                      .validation = vkeel::Validation::if_present,
                                      .system = vkeel_phone::system_facts()};
  const auto instance = or_throw(vkeel::Instance::create(options));
  {  // The instance outlives the device, so that objects leaked with the device count as errors too.
    const auto context =
        or_throw(vkeel::Context::create(instance, or_throw(vkeel::select_device(instance, options)), options));
    Game game;
    Renderer renderer{context.gpu()};
    // Last, because its destructor waits for the GPU.
    vkeel::FrameLoop loop{context.gpu(), {.target_fps = 60, .pacing = {.render_scale = {.least = 0.4}}}};
    loop.attach(window);
    while (frames > 0 && keep_going()) {
      const auto frame = or_throw(loop.begin());
      if (!frame) continue;
      game.step();
      renderer.draw(*frame, game);
      or_throw(loop.present(*frame));
      --frames;
    }
  }
  if (instance.message_counts().errors > 0) throw std::runtime_error{"the validation layer reported errors"};
}

void open_and_play(std::uint64_t frames) {
  if (vkeel_phone::is_running()) return play(vkeel::headless_window(), frames, [] { return true; });
  const Glfw glfw;
  const GlfwWindow window = open_window("Showcase");
  play(vkeel::glfw_window(window.get()), frames, [&] { return stays_open(window); });
}

}  // namespace

int main(int argc, char** argv) { return run_example(argc, argv, open_and_play); }
