// A game on the timed driver.
#pragma once

#include <vkeel/display/detail/arithmetic.hpp>
#include <vkeel/present/frame_loop.hpp>

#include "cadence.hpp"
#include "harness/harness.hpp"

namespace test {

inline vkeel::Duration period_at(double hz) { return vkeel::detail::period_of(hz, {}); }

/// Each takes so long, give or take a tenth.
struct TimedWork {
  vkeel::Duration cpu{};
  vkeel::Duration gpu{};
  std::mt19937 random{7};

  vkeel::Duration roughly(vkeel::Duration time) {
    return vkeel::detail::scaled(time, 0.9 + 0.2 * static_cast<double>(random()) / 4294967296.0);
  }
  void spend(TimedDriver& driver) {
    driver.pass_until(driver.now + roughly(cpu));
    driver.next_gpu_work = roughly(gpu);
  }
};

struct TimedGame {
  TimedDriver driver;
  vkeel::FrameLoop loop;
  TimedWork work;

  TimedGame(vkeel::FeedbackSource source, const TimedDisplay& shown_on, const vkeel::FrameLoopOptions& options,
            const TimedWork& load)
      : loop(driver.gpu(source), options), work(load) {
    loop.attach(driver.window(shown_on));
  }

  [[nodiscard]] TimedDisplay& display() { return driver.displays.front(); }

  /// Gives the first of them, for `cadence_of`.
  std::size_t play(int frames) {
    const std::size_t first = display().presents.size();
    for (int i = 0; i < frames; ++i) {
      const vkeel::Outcome<vkeel::Frame> frame = loop.begin();
      if (!frame) FAIL("a frame was skipped, or failed");
      work.spend(driver);
      loop.present(*frame);
    }
    return first;
  }

  /// Lets it settle first, and resets the statistics then.
  Cadence settle_and_play(int frames = 600) {
    play(600);
    loop.reset_statistics();
    return cadence_of(display(), play(frames));
  }
};

}  // namespace test
