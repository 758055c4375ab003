// Whether the whole loop is even, and honest about its rate, on the timed driver.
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

bool holds(const Cell& cell, bool fixed_clocks, unsigned seed) {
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
  const double uneven =
      (by_clock ? cadence_of(game.display(), 600, &test::TimedDisplay::Present::called) : seen).uneven_percent;
  const double told = game.loop.pacing().fps();
  if (uneven <= 2 && std::abs(seen.fps / told - 1) <= 0.02 && (cell.load > 0.5 || seen.fps >= 0.98 * cell.rate.target))
    return true;
  MESSAGE(std::string{to_string(cell.source)}, cell.timestamps ? " with" : std::string{" without"}, " timestamps, ",
          cell.rate.target, " on ", cell.rate.hz, " Hz, load ", cell.load, ", latch ", cell.latch / 1us, " us: tells ",
          told, ", shows ", seen.fps, ", ", uneven, "% uneven");
  return false;
}

TEST_CASE("over a grid of sources, rates, loads and latches, frames are even and the rate told is the rate shown") {
  const std::vector<Cell> cells = grid();
  REQUIRE(cells.size() == 252);
  for (const bool fixed_clocks : {true, false}) {
    unsigned seed = getenv("SEED") ? unsigned(atoi(getenv("SEED"))) : 0;
    int failed = 0;
    for (const Cell& cell : cells) failed += holds(cell, fixed_clocks, ++seed) ? 0 : 1;
    INFO("fixed clocks: ", fixed_clocks);
    CHECK(failed <= 7);
  }
}

}  // namespace
}  // namespace evenness_tests
