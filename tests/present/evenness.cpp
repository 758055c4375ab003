// Whether the whole loop is even, and honest about its rate, on the timed driver.
#include <sstream>

#include "timed_game.hpp"

namespace evenness_tests {
namespace {

using namespace std::chrono_literals;
using doctest::Approx;
using test::period_at;
using vkeel::Duration;
using vkeel::FeedbackSource;
using vkeel::detail::scaled;

struct Rate {
  double target;
  double hz;
};

struct Cell {
  FeedbackSource source;
  bool timestamps;
  Rate rate;
  double load;
  Duration latch;
};

std::vector<Cell> grid() {
  std::vector<Cell> cells;
  for (const auto source : {FeedbackSource::display_timing, FeedbackSource::present_wait, FeedbackSource::clock}) {
    for (const Rate rate : {Rate{60, 60}, {30, 60}, {45, 90}, {60, 120}, {120, 120}, {72, 144}, {120, 360}}) {
      for (const double load : {0.1, 0.4, 0.8}) {
        for (const Duration latch : {Duration{1ms}, std::min<Duration>(6ms, period_at(rate.hz) * 3 / 4)}) {
          cells.push_back({source, true, rate, load, latch});
          cells.push_back({source, false, rate, load, latch});
        }
      }
    }
  }
  return cells;
}

/// The cells that may fail, by the name that a failure prints. docs/pacing-model.md has their kinds.
constexpr std::string_view may_fail[] = {
    "VK_GOOGLE_display_timing with no timestamps, 120 on 120, load 0.8, early latch",
    "VK_GOOGLE_display_timing with no timestamps, 120 on 360, load 0.8, early latch",
    "VK_KHR_present_wait with no timestamps, 120 on 360, load 0.8",
    "VK_KHR_present_wait with no timestamps, 120 on 360, load 0.8, early latch",
    "VK_KHR_present_wait with no timestamps, 45 on 90, load 0.8, early latch",
    "VK_KHR_present_wait, 30 on 60, load 0.8",
    "VK_KHR_present_wait, 45 on 90, load 0.8, early latch",
    "clock with no timestamps, 120 on 360, load 0.8",
    "clock with no timestamps, 120 on 360, load 0.8, early latch",
    "clock with no timestamps, 30 on 60, load 0.8",
    "clock with no timestamps, 45 on 90, load 0.8",
    "clock with no timestamps, 72 on 144, load 0.4, early latch",
    "clock with no timestamps, 72 on 144, load 0.8, early latch",
    "clock, 120 on 360, load 0.8",
    "clock, 30 on 60, load 0.8",
    "clock, 45 on 90, load 0.8, early latch",
    "clock, 60 on 120, load 0.8, early latch",
    "clock, 72 on 144, load 0.8, early latch",
};

std::string name_of(const Cell& cell) {
  std::ostringstream name;
  name << to_string(cell.source) << (cell.timestamps ? "" : " with no timestamps") << ", " << cell.rate.target << " on "
       << cell.rate.hz << ", load " << cell.load << (cell.latch > 1ms ? ", early latch" : "");
  return name.str();
}

bool is_excused(const Cell& cell) {
#ifdef _WIN32
  // Waits look every 0.25 ms there, which blurs what they tell.
  if (cell.source == FeedbackSource::clock ||
      (cell.load > 0.5 && (!cell.timestamps || cell.source == FeedbackSource::present_wait)))
    return true;
#endif
  return std::ranges::count(may_fail, name_of(cell)) > 0;
}

void check(const Cell& cell, bool fixed_clocks, unsigned seed) {
  const bool by_clock = cell.source == FeedbackSource::clock;
  const Duration work = scaled(period_at(cell.rate.target), cell.load);
  test::TimedGame game{cell.source,
                       {period_at(cell.rate.hz), cell.latch, Duration{seed * 1'234'567}},
                       {.target_fps = cell.rate.target,
                        .pacing = {.refresh_rate = by_clock ? cell.rate.hz : 0,
                                   .gpu_timestamps = cell.timestamps,
                                   .fixed_clocks = fixed_clocks}},
                       {work, work, std::mt19937{seed}}};
  const test::Cadence seen = game.settle_and_play();
  INFO(name_of(cell), ", fixed clocks ", fixed_clocks);
  CHECK(seen.uneven_percent <= 2);
  CHECK(seen.fps == Approx(game.loop.pacing().fps()).epsilon(0.02));
  if (cell.load < 0.5) CHECK(seen.fps >= 0.98 * cell.rate.target);
}

TEST_CASE("over a grid of sources, rates, loads and latches, frames are even and the rate told is the rate shown") {
  const std::vector<Cell> cells = grid();
  REQUIRE(cells.size() == 252);
  unsigned seed = 0;
  for (const Cell& cell : cells) {
    ++seed;
    if (is_excused(cell)) continue;
    for (const bool fixed_clocks : {true, false}) check(cell, fixed_clocks, seed);
  }
}

using Present = test::TimedDisplay::Present;

test::TimedGame timed_game(const test::TimedDisplay& display, double target, const test::TimedWork& work = {4ms, 5ms}) {
  return {FeedbackSource::display_timing, display, {.target_fps = target}, work};
}

TEST_CASE("a load that three images cannot hold slows down, and stays there while it lasts") {
  test::TimedGame game = timed_game({period_at(60), 6ms}, 60, {13'300us, 13'300us});
  const test::Cadence seen = game.settle_and_play(3000);
  CHECK(game.loop.pacing().fps() == Approx(30));
  CHECK(seen.uneven_percent < 0.1);
  game.work = {8ms, 8ms};
  game.play(60);
  CHECK(cadence_of(game.display(), game.play(200)).fps == Approx(60).epsilon(0.01));
}

TEST_CASE("a stride is found from the times on screen alone, costs no latency, and its end is noticed") {
  test::TimedGame game = timed_game({.period = period_at(120), .latch = 3ms, .stride = 2}, 120, {2ms, 2ms});
  CHECK(game.settle_and_play().uneven_percent == 0);
  CHECK(game.loop.pacing().refresh_period / 1.0ms == Approx(1000.0 / 60));
  CHECK(game.loop.statistics().latency.percentile(90) < 9500us);
  game.display().stride = 1;
  CHECK(game.settle_and_play().fps == Approx(120).epsilon(0.005));
}

TEST_CASE("a jitter of 1 ms in the reported times unsettles nothing") {
  for (const Rate rate : {Rate{60, 60}, {30, 60}, {120, 120}, {40, 120}}) {
    INFO(rate.target, " on ", rate.hz);
    std::mt19937 random{5};
    const auto jitters = [&](const Present& frame) { return frame.shown + Duration{random() % 2'000'001} - 1ms; };
    test::TimedGame game =
        timed_game({.period = period_at(rate.hz), .latch = 6ms, .record = jitters}, rate.target, {2ms, 3ms});
    const test::Cadence seen = game.settle_and_play();
    CHECK(seen.fps == Approx(rate.target).epsilon(0.004));
    CHECK(seen.uneven_percent <= 0.7);
    CHECK(game.loop.statistics().late <= 2);
    CHECK(game.loop.statistics().measured >= 590);
  }
}

TEST_CASE("a frame whose record is missing or unusable is unmeasured, and neither late nor dropped") {
  for (const double target : {60.0, 30.0}) {
    std::mt19937 random{5};
    test::TimedGame game = timed_game({period_at(60), 6ms}, target);
    game.play(200);
    game.display().record = [&](const Present& frame) -> std::optional<vkeel::Time> {
      const vkeel::Time bad[] = {{}, frame.shown + 1h, frame.shown - 1s, frame.shown + 7ms};
      const std::size_t pick = random() % 15;
      if (pick < 4) return std::optional{bad[pick]};
      return pick == 4 ? std::nullopt : std::optional{frame.shown};
    };
    CHECK(game.settle_and_play().uneven_percent == 0);
    const vkeel::FrameStatistics& statistics = game.loop.statistics();
    CHECK(statistics.late + statistics.dropped == 0);
    CHECK(statistics.measured > 340);
    CHECK(statistics.measured < 450);
    CHECK(statistics.fps() == Approx(target).epsilon(0.001));
  }
}

TEST_CASE("with no timestamps, a load that comes to end unseen in the next frame's work is still held evenly") {
  for (const auto source : {FeedbackSource::display_timing, FeedbackSource::present_wait}) {
    test::TimedGame game{
        source, {period_at(60), 1ms}, {.target_fps = 60, .pacing = {.gpu_timestamps = false}}, {2ms, 2ms}};
    game.play(300);
    game.work = {12ms, 12ms};
    const test::Cadence seen = game.settle_and_play();
    CHECK(seen.fps == Approx(game.loop.pacing().fps()).epsilon(0.02));
    CHECK(seen.uneven_percent <= 2);
  }
}

TEST_CASE("a refresh rate that nothing tells is measured by present wait, under any load") {
  for (const Rate rate : {Rate{30, 60}, {60, 144}, {10, 75}, {120, 360}}) {
    for (const Duration work : {Duration{1ms}, Duration{27ms}}) {
      test::TimedGame game{
          FeedbackSource::present_wait, {period_at(rate.hz), 1ms}, {.target_fps = rate.target}, {work, work}};
      game.play(20);
      CHECK(game.loop.pacing().refresh_rate == Approx(rate.hz).epsilon(0.005));
    }
  }
}

TEST_CASE("a timeline from the system's facts gives the period, the phase and the deadline, and no frame is missed") {
  test::TimedDriver driver;
  vkeel::Gpu gpu = driver.gpu(FeedbackSource::clock);
  gpu.system.display_timeline = [&] {
    return vkeel::DisplayTimeline{driver.now - (driver.now - test::TimedDisplay::switched_on - 3ms) % 20ms, 20ms, 7ms};
  };
  vkeel::FrameLoop loop{gpu, {.target_fps = 60, .pacing = {.refresh_rate = 100}}};
  loop.attach(driver.window({.period = 10ms, .latch = 7ms, .phase = 3ms, .stride = 2}));
  test::TimedWork work{3ms, 3ms};
  for (int i = 0; i < 300; ++i) {
    const vkeel::Frame frame = test::must(loop.begin());
    const vkeel::Time promised = frame.on_screen();
    work.spend(driver);
    loop.present(frame);
    if (i > 0) CHECK(driver.displays[0].presents.back().shown == promised);
  }
  CHECK(loop.pacing().fps() == Approx(50));
  CHECK(loop.pacing().deadline == 7ms);
  CHECK(loop.statistics().latency.percentile(90) < 16ms);
}

}  // namespace
}  // namespace evenness_tests
