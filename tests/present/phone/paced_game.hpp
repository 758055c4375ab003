// A paced game on the phone's virtual clock.
#pragma once

#include <vkeel/vkeel.hpp>

#include "rig.hpp"

namespace pacing_tests {

using namespace std::chrono_literals;
using doctest::Approx;
using vkeel::Duration;
using vkeel::FeedbackSource;

struct Way {
  FeedbackSource source;
  int api_level;
  const char* script;
  vkeel::QuirkOverrides quirks{};
};

/// What the display showed.
struct Seen {
  double fps = 0;
  int janks = 0;  ///< Frames that were dropped, or held for another time than the one before.
  Duration latency{};
  Duration longest_wait{};
};

struct Game : test::PhoneRig {
  Duration work = 5ms;

  Game(const Way& way, const std::string& script, const vkeel::FrameLoopOptions& options)
      : PhoneRig(way.api_level, way.script + ("; " + script) + "; vsync virtual 6", options, way.quirks) {}

  [[nodiscard]] vkeel::Time now() const { return context.gpu().system.clock.now(); }
  void spend(Duration time) const { context.gpu().system.clock.sleep_until(now() + time); }

  void frame() {
    const vkeel::Frame frame = test::begin(loop);
    spend(work);
    test::clear(frame);
    test::must(loop.present(frame));
  }

  /// Lets it settle first.
  Seen play(int settling, int frames = 60) {
    Seen seen;
    for (int i = 0; i < settling + frames; ++i) {
      if (i == settling) test::phone("timeline");
      const vkeel::Time before = now();
      frame();
      seen.longest_wait = std::max(seen.longest_wait, now() - before);
    }
    std::vector<std::int64_t> shown;
    for (const nlohmann::json& frame : nlohmann::json::parse(test::phone("timeline"))) {
      if (frame["shown"] == 0) {
        ++seen.janks;
        continue;
      }
      shown.push_back(frame["shown"]);
      seen.latency = Duration{shown.back() - frame["presented"].get<std::int64_t>()} + work;
      const std::size_t n = shown.size();
      if (n >= 3 && std::abs(shown[n - 1] - 2 * shown[n - 2] + shown[n - 3]) > 1'000'000) ++seen.janks;
    }
    seen.fps = 1e9 * static_cast<double>(shown.size() - 1) / static_cast<double>(shown.back() - shown.front());
    return seen;
  }
};

}  // namespace pacing_tests
