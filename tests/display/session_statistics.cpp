#include <doctest/doctest.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <random>
#include <type_traits>
#include <vector>
#include <vkeel/display/session_statistics.hpp>

namespace session_statistics_tests {
namespace {

using std::chrono::microseconds;
using std::chrono::milliseconds;
using vkeel::SessionStatistics;

static_assert(std::is_trivially_copyable_v<SessionStatistics> && sizeof(SessionStatistics) < 1100);

void play(SessionStatistics& session, int frames, vkeel::Duration interval) {
  for (int frame = 0; frame < frames; ++frame) session.add(interval);
}

TEST_CASE("a session's rates are those of its sorted intervals, and two sessions add up to all their frames") {
  std::mt19937 random{7};
  SessionStatistics halves[2];
  std::vector<double> rates;
  double seconds = 0;
  for (std::size_t frame = 0; frame < 2000; ++frame) {
    const microseconds interval{6000 + random() % (random() % 8 == 0 ? 90'000 : 12'000)};
    halves[frame % 2].add(interval);
    rates.push_back(1e6 / static_cast<double>(interval.count()));
    seconds += 1 / rates.back();
  }
  std::ranges::sort(rates, std::greater{});
  const SessionStatistics& both = halves[0] += halves[1];
  CHECK(both.mean_fps() == doctest::Approx(2000 / seconds));
  CHECK(both.percentile_fps(90) == std::lround(rates[1799]));
  CHECK(both.percentile_fps(99) == std::lround(rates[1979]));
}

TEST_CASE("a session is slow when over a quarter of its frames after the first minute take 50 ms or more") {
  SessionStatistics session;
  CHECK(session.mean_fps() == 0);
  CHECK(session.percentile_fps(90) == 0);
  play(session, 600, milliseconds{100});
  CHECK(session.frames_after_first_minute == 0);
  play(session, 300, microseconds{33'999});
  play(session, 100, milliseconds{50});
  CHECK_FALSE(session.is_slow());
  CHECK_FALSE(session.is_slow_at_30_fps());
  session.add(microseconds{49'999});
  CHECK_FALSE(session.is_slow());
  CHECK(session.is_slow_at_30_fps());
  session.add(6 * vkeel::Duration{8'333'333});
  CHECK(session.is_slow());
}

TEST_CASE("a pause counts as one second of a session, and a clock that stands still as the fastest rate") {
  SessionStatistics session;
  session.add(std::chrono::hours{1});
  CHECK(session.duration == std::chrono::seconds{1});
  play(session, 9, vkeel::Duration{0});
  CHECK(session.percentile_fps(90) == 255);
  CHECK(session.percentile_fps(99) == 1);
}

}  // namespace
}  // namespace session_statistics_tests
