// Several windows on one thread, of which none holds up another.
#include "timed_game.hpp"

namespace window_tests {
namespace {

using namespace std::chrono_literals;
using doctest::Approx;
using test::period_at;
using vkeel::Duration;
using vkeel::FeedbackSource;

constexpr FeedbackSource sources[] = {FeedbackSource::display_timing, FeedbackSource::present_wait,
                                      FeedbackSource::clock};

/// Each is on a display of 60 Hz.
struct Windows {
  test::TimedDriver driver;
  std::deque<vkeel::FrameLoop> loops;
  test::TimedWork work{500us, 500us};
  bool starts_over_after_skip = false;

  Windows(FeedbackSource source, const std::vector<double>& targets, Duration phase = {}) {
    for (const double target : targets) {
      loops.emplace_back(driver.gpu(source),
                         vkeel::FrameLoopOptions{.target_fps = target, .pacing = {.refresh_rate = 60}});
      loops.back().attach(driver.window({period_at(60), 2ms, loops.size() == 2 ? phase : 0ms}));
    }
  }

  void play(Duration time) {
    for (const vkeel::Time end = driver.now + time; driver.now < end;) {
      for (vkeel::FrameLoop& loop : loops) {
        const vkeel::Outcome<vkeel::Frame> frame = loop.begin();
        if (!frame && starts_over_after_skip) break;
        if (!frame) continue;
        work.spend(driver);
        loop.present(*frame);
      }
    }
  }
  test::Cadence watch(std::size_t which) {
    const std::size_t first = driver.displays[which].presents.size();
    play(10s);
    return cadence_of(driver.displays[which], first);
  }
};

TEST_CASE("two paced windows on one thread each reach their rate, whatever their displays' phases") {
  for (const FeedbackSource source : sources) {
    for (const double second_target : {60.0, 30.0}) {
      for (const Duration phase : {0ms, 2ms, 8ms, 15ms}) {
        INFO(std::string{to_string(source)}, ", ", second_target, " fps, ", phase / 1ms, " ms apart");
        Windows both{source, {60, second_target}, phase};
        both.work = {3ms, 2ms};
        both.play(5s);
        for (const std::size_t which : {0U, 1U}) {
          const test::Cadence seen = both.watch(which);
          CHECK(seen.fps == Approx(both.loops[which].target_fps()).epsilon(0.01));
          if (source != FeedbackSource::clock) CHECK(seen.uneven_percent <= 2);
        }
      }
    }
  }
}

TEST_CASE("many light windows all reach their rate") {
  for (const FeedbackSource source : sources) {
    for (const std::size_t count : {3U, 5U, 8U, 12U}) {
      INFO(std::string{to_string(source)}, ", ", count, " windows");
      Windows all{source, std::vector(count, 60.0)};
      all.play(10s);
      for (const std::size_t which : {std::size_t{0}, count - 1})
        CHECK(all.watch(which).fps == Approx(60).epsilon(0.02));
    }
  }
}

TEST_CASE("a window that is covered or closed does not hold up another, paced or not") {
  for (const FeedbackSource source : sources) {
    for (const double own : {60.0, 0.0}) {
      for (const double other : {60.0, 0.0}) {
        for (const bool is_covered : {true, false}) {
          INFO(std::string{to_string(source)}, ", ", own, " beside ", other, ", covered ", is_covered);
          Windows both{source, {other, own}};
          both.work = {is_covered ? 1ms : 7ms, 2ms};
          both.play(2s);
          if (is_covered) both.driver.displays[0].covered_until = both.driver.now + 1h;
          if (!is_covered) both.loops[0].detach();
          both.play(1s);
          CHECK(both.watch(1).fps == Approx(60).epsilon(0.02));
        }
      }
    }
  }
}

TEST_CASE("a paced window and one that is not each keep their own rate") {
  for (const FeedbackSource source : sources) {
    INFO(std::string{to_string(source)});
    Windows both{source, {30, 0}};
    both.play(5s);
    CHECK(both.watch(0).fps == Approx(30).epsilon(0.02));
    CHECK(both.watch(1).fps == Approx(60).epsilon(0.02));
  }
}

TEST_CASE("a loop that starts over after a skip does not slow the faster of two windows") {
  for (const FeedbackSource source : sources) {
    for (const std::size_t faster : {0U, 1U}) {
      INFO(std::string{to_string(source)}, ", window ", faster);
      Windows both{source, faster == 0 ? std::vector{60.0, 30.0} : std::vector{30.0, 60.0}};
      both.starts_over_after_skip = true;
      both.play(5s);
      CHECK(both.watch(faster).fps == Approx(60).epsilon(0.02));
    }
  }
}

}  // namespace
}  // namespace window_tests
