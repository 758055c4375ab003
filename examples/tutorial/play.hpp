// play.hpp
#pragma once

#include <iostream>

#include "painter.hpp"

/// `input` has `is_open()` and `finger()`.
void play(const vkeel::Gpu& gpu, const vkeel::Window& window, Game& game, const auto& input) {
  Painter painter;
  vkeel::FrameLoop loop{gpu, {.target_fps = 60}};
  loop.attach(window);
  while (true) {
    const auto frame = or_throw(loop.begin());  // It sleeps until the frame should start.
    if (!input.is_open()) return;
    if (!frame) continue;
    game.step(std::chrono::duration<float>{frame->time_step()}.count(), input.finger());
    painter.draw(loop, *frame, game);
    loop.present(*frame);

    if (frame->number() % 150 != 149) continue;
    const vkeel::FrameStatistics& seen = loop.statistics();
    std::cout << std::lround(seen.fps()) << " fps, " << seen.late + seen.dropped << " late\n" << std::flush;
    loop.reset_statistics();
  }
}
