// Keeps a picture upright on a phone that turns. It has no window of its own, so run it on the simulated phone:
//
//   vkeel-phone --script '10: rotate 90; 20: snapshot' --sheet turned.png -- upright
#include <exception>
#include <iostream>
#include <vkeel-phone/phone.hpp>

#include "scene.hpp"

namespace {

constexpr std::uint64_t frames = 40;

vkeel::Result<> run() {
  const vkeel::Window window = vkeel::headless_window();
  const auto context = vkeel::Context::create({.app_name = "upright", .system = vkeel_phone::system_facts()});
  if (!context) return context.error();
  std::cout << "GPU: " << context->gpu().name() << "\nVulkan: " << to_string(context->gpu().api_version) << '\n';

  Scene scene{context->gpu()};
  vkeel::FrameLoop loop{context->gpu()};
  loop.attach(window);
  for (std::uint64_t shown = 0; shown < frames;) {
    const auto frame = loop.begin();
    if (frame.failed()) return frame.error();
    if (!frame) continue;
    scene.draw(loop, *frame, Scene::lay_out(frame->rotation()));
    if (loop.present(*frame)) ++shown;
  }
  return {};
}

}  // namespace

int main() try {
  const vkeel::Result<> done = run();
  if (!done) std::cerr << "upright: " << done.error().message() << '\n';
  return done ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "upright: " << error.what() << '\n';
  return 1;
}
