// frame.cpp
#include <iostream>

#include "desktop.hpp"
#include "painter.hpp"

int main() try {
  const Desktop desktop;
  const auto context = or_throw(
      vkeel::Context::create({.validation = vkeel::Validation::if_present, .system = vkeel_phone::system_facts()}));
  Game game;
  Painter painter;
  vkeel::FrameLoop loop{context.gpu()};  // Last, because its destructor waits for the GPU.
  loop.attach(desktop.window());
  while (desktop.is_open()) {
    const auto frame = or_throw(loop.begin());
    if (!frame) continue;
    game.step(1.0F / 60, desktop.finger());
    painter.draw(loop, *frame, game);
    loop.present(*frame);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
