// What the loop measures is held to what else it knows, and its statistics hide nothing.
#include "timed_game.hpp"

namespace measuring_tests {
namespace {

using namespace std::chrono_literals;
using doctest::Approx;
using test::period_at;
using vkeel::Duration;
using vkeel::FeedbackSource;
using vkeel::Time;

test::TimedGame light_game(const test::TimedDisplay& display = {period_at(60), 6ms}) {
  return {FeedbackSource::display_timing, display, {.target_fps = 60}, {4ms, 5ms}};
}

TEST_CASE("timestamps that cannot be right cost neither rate nor latency") {
  using Stamp = Time (*)(std::size_t, bool, Time);
  for (const Stamp stamp : std::initializer_list<Stamp>{
           [](std::size_t submit, bool is_end, Time time) { return is_end && submit % 5 == 0 ? Time{} : time; },
           [](std::size_t submit, bool is_end, Time time) { return !is_end && submit % 5 == 0 ? Time{} : time; },
           [](std::size_t submit, bool is_end, Time time) { return is_end && submit % 3 == 0 ? time + 1s : time; },
           [](std::size_t, bool, Time time) { return Time{time.time_since_epoch() * 50}; }}) {
    test::TimedGame game = light_game();
    game.driver.stamp = stamp;
    CHECK(game.settle_and_play().fps == Approx(60).epsilon(0.005));
    CHECK(game.loop.statistics().latency.mean() < 19ms);
    CHECK(game.loop.statistics().gpu.percentile(90) < 6ms);
  }
}

TEST_CASE("with many timing records missing or 0, the deadline is still learned and the rate holds") {
  for (const int every : {2, 3}) {
    for (const Duration latch : {6ms, 11ms, 15ms}) {
      for (const bool is_zero : {false, true}) {
        INFO("every ", every, ", latch ", latch / 1ms);
        test::TimedGame game = light_game({.period = period_at(60), .latch = latch, .is_android = true});
        game.play(300);
        game.display().record = [&](const test::TimedDisplay::Present& frame) -> std::optional<Time> {
          if (frame.id % static_cast<unsigned>(every) != 0) return frame.shown;
          return is_zero ? std::optional{Time{}} : std::nullopt;
        };
        game.display().latch += 2ms;
        const test::Cadence seen = game.settle_and_play();
        CHECK(seen.fps == Approx(60).epsilon(0.01));
        CHECK(seen.uneven_percent <= 2);
      }
    }
  }
}

TEST_CASE("by present wait, a rounded refresh rate is refined, and never replaced by a multiple or a fraction") {
  for (const auto& [hz, told] : {std::pair{59.94, 60.0}, {62.9, 63.0}}) {
    for (const auto& [cpu, gpu] : {std::pair{21ms, 6ms}, {4ms, 21ms}}) {
      const std::string name = std::to_string(hz) + " Hz, CPU " + std::to_string(cpu / 1ms);
      INFO(name);
      test::TimedGame game{FeedbackSource::present_wait,
                           {period_at(hz), 5ms},
                           {.target_fps = 60, .pacing = {.refresh_rate = told}},
                           {cpu, gpu}};
      game.driver.sleeps_late_by = game.driver.waits_late_by = 1ms;
      const test::Cadence seen = game.settle_and_play(3000);
      CHECK(game.loop.pacing().refresh_rate == Approx(hz).epsilon(0.0005));
      CHECK(seen.fps == Approx(hz / 2).epsilon(0.01));
      CHECK(seen.uneven_percent <= 4);
    }
  }
}

TEST_CASE("work that is submitted apart from the frame counts as the frame's, and lowers the rate") {
  test::TimedGame game{FeedbackSource::display_timing, {period_at(60), 6ms}, {.target_fps = 60}, {}};
  for (int i = 0; i < 300; ++i) {
    if (i == 200) game.loop.reset_statistics();
    const vkeel::Frame frame = test::must(game.loop.begin());
    game.driver.next_gpu_work = 10ms;
    for (int part = 0; part < 3; ++part) test::must(game.loop.submit_now({}));
    game.driver.next_gpu_work = 250us;
    game.loop.present(frame);
  }
  CHECK(game.loop.statistics().gpu.mean() == 30'250us);
  CHECK(game.loop.pacing().fps() == Approx(30));
  CHECK(cadence_of(game.display(), 200).uneven_percent == 0);
}

TEST_CASE("a freeze shows in the statistics, and time with no window does not") {
  for (const bool has_window : {true, false}) {
    test::TimedGame game = light_game();
    game.settle_and_play(200);
    if (!has_window) game.loop.detach();
    game.driver.now += 1500ms;
    if (!has_window) game.loop.attach(test::TimedDriver::window_on(0));
    game.play(200);
    const vkeel::FrameStatistics& statistics = game.loop.statistics();
    CHECK((statistics.frame_time.longest() > 1500ms) == has_window);
    CHECK(statistics.fps() == Approx(has_window ? 49 : 60).epsilon(0.01));
    CHECK(statistics.uneven == (has_window ? 2 : 0));
  }
}

TEST_CASE("stutter from late wake-ups is counted as late and as uneven") {
  test::TimedGame game = light_game();
  game.settle_and_play(1);
  const std::size_t first = game.display().presents.size();
  for (int i = 0; i < 5; ++i) {
    const auto pass = std::exchange(game.driver.pass_until, [&, is_late = true](Time time) mutable {
      game.driver.now = std::max(game.driver.now, time + (std::exchange(is_late, false) ? 25ms : 0ms));
    });
    game.play(200);
    game.driver.pass_until = pass;
  }
  CHECK(cadence_of(game.display(), first - 2).uneven_percent == Approx(1).epsilon(0.01));
  CHECK(game.loop.statistics().late == 5);
  CHECK(game.loop.statistics().uneven == 10);
}

TEST_CASE("under a load that the slowest rate cannot hold, the rate that is told is the one on screen") {
  test::TimedGame game{FeedbackSource::display_timing, {period_at(60), 6ms}, {.target_fps = 60}, {70ms, 5ms}};
  const double shown = game.settle_and_play(100).fps;
  CHECK(game.loop.pacing().fps() == Approx(shown).epsilon(0.03));
}

}  // namespace
}  // namespace measuring_tests
