// A simulation on a thread of its own, which works on the next frame while the main thread draws this one.
#include <cmath>
#include <thread>
#include <vkeel-phone/phone.hpp>

#include "../common/glfw_window.hpp"
#include "../common/run_example.hpp"
#include "../triangle/triangle.hpp"
#include "handover.hpp"

namespace {

struct World {
  float angle = 0;
  vkeel::Tick tick;
};

void simulate(vkeel::SimulationPacer ticks, Handover<World>& handover) {
  World world;
  do {
    const vkeel::Tick tick = ticks.begin();  // It sleeps, so read input after it.
    world.angle = std::fmod(world.angle + std::chrono::duration<float>{tick.step}.count(), 6.2831853F);
    world.tick = ticks.end(tick);
  } while (handover.give(world));
}

void show(std::uint64_t frames) {
  const Glfw glfw;
  const GlfwWindow window = open_window("A simulation ahead");
  const auto context = or_throw(vkeel::Context::create(
      {.app_name = "ahead", .window = vkeel::glfw_window(window.get()), .system = vkeel_phone::system_facts()}));
  Triangle triangle{context.gpu()};
  vkeel::FrameLoop loop{context.gpu(), {.target_fps = 60}};
  loop.attach(vkeel::glfw_window(window.get()));

  Handover<World> handover;
  const std::jthread simulation{[&handover, ticks = loop.simulation()](const std::stop_token& stop) {
    const std::stop_callback close{stop, [&] { handover.close(); }};
    simulate(ticks, handover);
  }};
  while (frames > 0 && stays_open(window)) {
    const World world = handover.take();
    const auto frame = or_throw(loop.begin(world.tick));
    if (!frame) continue;
    triangle.draw(loop, *frame, world.angle, {});
    if (or_throw(loop.present(*frame))) --frames;
  }
  const std::chrono::duration<double, std::milli> latency = loop.statistics().latency.percentile(50);
  std::cout << loop.statistics().fps() << " fps, " << latency.count()
            << " ms from the simulation's start to the screen\n";
}

}  // namespace

int main(int argc, char** argv) { return run_example(argc, argv, show); }
