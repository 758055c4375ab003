// Each of the pacer's helpers by itself.
#include <doctest/doctest.h>

#include <utility>
#include <vkeel/display/pacer.hpp>

#include "harness/clock.hpp"

namespace pacer_helper_tests {
namespace {

using namespace std::chrono_literals;
using doctest::Approx;
using vkeel::Duration;
using vkeel::Time;
using namespace vkeel::detail;

WorkEstimate settled_at(Duration level) {
  WorkEstimate estimate;
  for (int i = 0; i < 400; ++i) estimate.add(level + (i % 2 == 0 ? 100us : -100us));
  return estimate;
}

TEST_CASE("a work estimate starts from its first sample, with room for error") {
  WorkEstimate estimate;
  estimate.add(16ms);
  CHECK(estimate.typical() == 16ms);
  CHECK(estimate.low() == 13ms);
  CHECK(estimate.high() / 1.0ms == Approx(21.2));
}

TEST_CASE("three hitches barely move a work estimate, and the fourth makes the mildest its level") {
  for (const int sign : {1, -1}) {
    WorkEstimate estimate = settled_at(20ms);
    for (const Duration off : {15ms, 9ms, 18ms}) estimate.add(20ms + sign * off);
    CHECK(magnitude(estimate.level() - 20ms) < 300us);
    estimate.add(20ms + sign * 12ms);
    CHECK(estimate.level() == 20ms + sign * 9ms);
  }
}

TEST_CASE("a work estimate remembers a heavy streak for several seconds, but not one hitch") {
  WorkEstimate estimate = settled_at(10ms);
  estimate.add(20ms);
  estimate.add(10ms);
  CHECK(estimate.plateau() < 10500us);
  for (int i = 0; i < 100; ++i) estimate.add(i < 2 ? 20ms : 10ms);
  CHECK(estimate.plateau() > 18ms);
  for (int i = 0; i < 2000; ++i) estimate.add(10ms);
  CHECK(estimate.plateau() < 10500us);
}

TEST_CASE("hitches with a usual or a light frame between them are no new level") {
  for (const Duration between : {20ms, 5ms}) {
    WorkEstimate estimate = settled_at(20ms);
    for (int i = 0; i < 12; ++i) estimate.add(i % 2 == 0 ? 40ms : between);
    CHECK(magnitude(estimate.level() - 20ms) < 1ms);
  }
}

/// Frames that finish as late as the deadline allows, against a true one. Gives how many missed.
int play_against(Deadline& deadline, Duration truth, int frames) {
  int misses = 0;
  for (int i = 0; i < frames; ++i) {
    const Duration slack = deadline.assumed() + 100us;
    misses += slack < truth ? 1 : 0;
    deadline.made_it(slack < truth ? slack + 16ms : slack);
    if (slack < truth) deadline.missed(slack);
  }
  return misses;
}

TEST_CASE("a deadline is found with one miss, and one of nearly 0 with none") {
  Deadline deadline;
  CHECK(play_against(deadline, 5ms, 1000) == 1);
  CHECK(deadline.safe() / 1.0ms == Approx(5.1).epsilon(0.03));
  CHECK(deadline.too_little() / 1.0ms == Approx(4.9).epsilon(0.03));
  Deadline none;
  CHECK(play_against(none, 0ms, 1000) == 0);
  CHECK(none.safe() < 500us);
}

TEST_CASE("bounds on the deadline that are close end the search, and ones that are far apart do not") {
  for (const auto& [missed, goes_on] : {std::pair{11'800us, false}, {2000us, true}}) {
    Deadline deadline;
    for (int i = 0; i < 3; ++i) deadline.made_it(30ms);
    deadline.made_it(12ms);
    deadline.learn_again();
    deadline.missed(missed);
    deadline.made_it(30ms);
    CHECK((deadline.assumed() < 12ms) == goes_on);
  }
  Deadline overshot;
  for (int i = 0; i < 20; ++i) overshot.made_it(30ms);
  overshot.missed(9ms);
  CHECK(overshot.assumed() == 12ms);
}

TEST_CASE("one surprising miss leaves the deadline, a second raises it, and later it is tried lower again") {
  Deadline deadline;
  play_against(deadline, 5ms, 200);
  const Duration learned = deadline.safe();
  deadline.missed(8ms);
  play_against(deadline, 5ms, 130);
  deadline.missed(8ms);
  CHECK(deadline.safe() == learned);
  deadline.missed(1s);
  deadline.made_it(-1ms);
  CHECK(deadline.safe() == learned);
  deadline.missed(8ms);
  CHECK(deadline.safe() == 9ms);
  play_against(deadline, 5ms, 1100);
  CHECK(deadline.safe() == 9ms);
  play_against(deadline, 5ms, 200);
  CHECK(deadline.safe() < 5500us);
}

TEST_CASE("a deadline that is given holds until it must be learned again") {
  Deadline deadline;
  deadline.set(7ms, 7ms);
  deadline.made_it(1ms);
  deadline.missed(9ms);
  deadline.missed(9ms);
  CHECK(deadline.assumed() == 7ms);
  CHECK(deadline.too_little() == 7ms);
  deadline.learn_again();
  deadline.made_it(3ms);
  CHECK(deadline.safe() == 3ms);
}

std::optional<Duration> fit_of(std::initializer_list<Duration> gaps, int times = 17) {
  PeriodFit fit;
  Time time = test::clock_start;
  for (int i = 0; i < times; ++i) fit.add(time += std::data(gaps)[static_cast<std::size_t>(i) % gaps.size()]);
  return fit.period();
}

TEST_CASE("the period of some times is the longest that fits, exactly if one does") {
  CHECK(fit_of({20ms, 30ms}) == 10ms);
  CHECK(fit_of({20ms, 30ms}, 16) == std::nullopt);
  CHECK(fit_of({8ms, 10ms}) == 2ms);
  CHECK(fit_of({19'300us, 20'700us}).value_or(0ms) / 1.0ms == Approx(20));
  CHECK(fit_of({300ms}) == 100ms);
  CHECK(fit_of({20ms, -150ms}) == std::nullopt);
}

TEST_CASE("a stride shows as ten gaps with a common factor, and a refresh that was refused") {
  const auto stride_of = [](std::initializer_list<std::int64_t> gaps, bool refused) {
    StrideWatch watch;
    std::int64_t found = 1;
    for (const std::int64_t gap : gaps) found = watch.add(gap, std::exchange(refused, false));
    return found;
  };
  CHECK(stride_of({3, 3, 6, 3, 9, 3, 3, 3, 3, 3}, true) == 3);
  CHECK(stride_of({4, 4, 4, 4, 4, 4, 4, 4, 4, 4}, true) == 2);
  CHECK(stride_of({3, 3, 6, 3, 9, 3, 3, 3, 3, 3}, false) == 1);
  CHECK(stride_of({3, 3, 6, 3, 9, 3, 3, 3, 3}, true) == 1);
  CHECK(stride_of({3, 3, 6, 3, 4, 3, 3, 3, 3, 3}, true) == 1);
}

struct Watched {
  VsyncGrid grid;
  Time time = test::clock_start;

  Watched() {
    grid.report_period(10ms, time);
    see(10ms, 20);
  }
  /// Gives how many were of use.
  int see(Duration gap, int times) {
    int used = 0;
    for (int i = 0; i < times; ++i) used += grid.observe(time += gap) ? 1 : 0;
    return used;
  }
};

TEST_CASE("the grid takes only a period that is possible and new, and assumes one only until then") {
  VsyncGrid grid;
  grid.assume_period(250ms);
  CHECK(grid.period() == 250'000'000ns / 3);
  for (const Duration nonsense : {0ms, 1ms, 200ms}) {
    grid.report_period(nonsense, {});
    grid.set_timeline({}, nonsense);
  }
  CHECK_FALSE(grid.has_period());
  Watched known;
  known.grid.assume_period(20ms);
  known.grid.report_period(10'010us, known.time);
  CHECK(known.grid.period() == 10ms);
  CHECK(known.grid.has_phase());
  known.grid.report_period(20ms, known.time + 25ms);
  CHECK(known.see(10ms, 2) == 0);
  CHECK(known.see(10ms, 1) == 1);
}

TEST_CASE("a stray time is of no use, five alike move the phase, and a run of others the period") {
  Watched watched;
  CHECK(watched.see(14ms, 1) == 0);
  CHECK(watched.see(10ms, 3) == 0);
  CHECK(watched.see(10ms, 1) == 1);
  CHECK(watched.grid.nearest(watched.time + 4ms) == watched.time);
  watched.see(7ms, 24);
  CHECK(watched.grid.period() / 1.0ms == Approx(7).epsilon(0.01));
}

TEST_CASE("strays with no period in common change nothing, and among them no time is trusted") {
  Watched watched;
  const Time vsync = watched.time;
  for (int i = 1; i <= 40; ++i) CHECK_FALSE(watched.grid.observe(vsync + i * 10ms + 2300us + i % 3 * 2700us));
  CHECK_FALSE(watched.grid.observe(vsync + 410ms));
  CHECK(watched.grid.period() == 10ms);
  CHECK(watched.grid.last_seen() == vsync);
}

TEST_CASE("a period that is a few percent off is measured again, even if frames are held for two") {
  Watched watched;
  watched.see(20ms, 20);
  watched.see(21'500us, 100);
  CHECK(watched.grid.period() / 1.0ms == Approx(10.75).epsilon(0.002));
}

TEST_CASE("times that are off by a constant are not taken for a fast display") {
  Watched watched;
  for (int i = 0; i < 20; ++i) watched.see(14ms, 1), watched.see(6ms, 1);
  CHECK(watched.grid.period() == 10ms);
}

TEST_CASE("the grid follows a period that is a little off, and ends a stride when a barred refresh takes a frame") {
  Watched watched;
  watched.see(10'010us, 1000);
  CHECK(watched.grid.period() / 1.0us == Approx(10'010).epsilon(0.0001));
  watched.grid.widen(20);
  watched.grid.widen(2);
  watched.see(20'020us, 3);
  CHECK(watched.grid.period() / 1.0ms == Approx(20.02).epsilon(0.001));
  watched.see(10'010us, 1);
  CHECK(watched.grid.period() / 1.0ms == Approx(10.01).epsilon(0.001));
}

TEST_CASE("a timeline overrules reports and sightings for two seconds") {
  Watched watched;
  const Time vsync = watched.time + 3ms;
  watched.grid.set_timeline(vsync, 30ms);
  watched.grid.report_period(5ms, vsync + 1s);
  CHECK(watched.grid.period() == 30ms);
  CHECK(watched.grid.observe(vsync + 61ms) == vsync + 60ms);
  CHECK_FALSE(watched.grid.observe(vsync + 100ms));
  CHECK(watched.grid.last_seen() == vsync);
  watched.grid.report_period(20ms, vsync + 3s);
  CHECK(watched.grid.period() == 20ms);
  VsyncGrid bare;
  bare.set_timeline(vsync, 10ms);
  CHECK(bare.has_period());
}

struct Governed {
  Governor governor;

  Time now = test::clock_start;

  explicit Governed(bool fixed_clocks, double least_pixels = 1) {
    governor.configure({10ms, 1, 4, fixed_clocks});
    governor.set_conditions({least_pixels}, {});
  }
  /// The frames until the interval changes, or 0.
  int until_change(const Load& load, int most, int slip_every = 0, Duration in_flight = {}) {
    const std::uint32_t before = governor.interval();
    for (int frame = 1; frame <= most; ++frame) {
      governor.add_load({now += 10ms, load.cpu, scaled(load.gpu, governor.scale().pixels())}, in_flight);
      governor.add_outcome(slip_every != 0 && frame % slip_every == 0);
      if (governor.interval() != before) return frame;
    }
    return 0;
  }
};

TEST_CASE("ten heavy frames lower the rate as far as they need, after 300 ms if clocks may still rise") {
  Governed fixed{true};
  CHECK(fixed.until_change({25ms, 1ms}, 100) == 10);
  CHECK(fixed.governor.interval() == 3);
  CHECK(fixed.until_change({90ms, 1ms}, 100) == 10);
  CHECK(fixed.until_change({90ms, 1ms}, 100) == 0);
  CHECK_FALSE(fixed.governor.wants_gpu_busy());
  Governed scaling{false};
  CHECK_FALSE(scaling.governor.wants_gpu_busy());
  CHECK(scaling.until_change({1ms, 15ms}, 19) == 0);
  CHECK(scaling.governor.wants_gpu_busy());
  CHECK(scaling.until_change({1ms, 15ms}, 100) == 1);
}

TEST_CASE("slips lower the rate if they are over one frame in a hundred") {
  CHECK(Governed{true}.until_change({9ms, 9ms}, 100, 2) == 14);
  CHECK(Governed{false}.until_change({9ms, 9ms}, 100, 2) == 32);
  CHECK(Governed{true}.until_change({9ms, 9ms}, 10'000, 120) == 0);
}

TEST_CASE("while the GPU's work can be lightened, only the CPU's lowers the rate") {
  Governed spared{true, 0.1};
  CHECK(spared.until_change({5ms, 25ms}, 100) == 0);
  CHECK(spared.governor.scale().pixels() < 0.4);
  CHECK(Governed{true, 0.1}.until_change({25ms, 5ms}, 100) == 10);
  CHECK(Governed{true, 0.1}.until_change({9900us, 5ms}, 100, 2) > 0);
}

TEST_CASE("frames that keep slipping shed pixels while the GPU's time matters, and then rate") {
  Governed governed{true, 0.1};
  CHECK(governed.until_change({5ms, 9ms}, 1000, 2) > 30);
  CHECK(governed.governor.scale().pixels() < 0.6);
  CHECK(Governed{true}.until_change({500us, 500us}, 1000, 2) == 0);
}

TEST_CASE("a new range starts from what the load needs, unless clocks hide that") {
  for (const bool fixed_clocks : {true, false}) {
    for (const Governor::Range range : {Governor::Range{5ms, 1, 4}, {10ms, 2, 4}, {10ms, 1, 5}}) {
      Governed governed{fixed_clocks};
      governed.until_change({25ms, 1ms}, 100);
      governed.governor.configure({10'010us, 1, 4, fixed_clocks});
      CHECK(governed.governor.interval() == 3);
      governed.governor.configure({range.period, range.least, range.most, fixed_clocks});
      CHECK(governed.governor.interval() == (!fixed_clocks ? range.least : range.period == 5ms ? 4 : 3));
    }
  }
}

TEST_CASE("a lighter load speeds up after half a second, and after twice as long each time that did not last") {
  Governed governed{true};
  for (const int frames : {25, 50, 100}) {
    governed.until_change({15ms, 1ms}, 100);
    CHECK(governed.until_change({2ms, 1ms}, 1000) == Approx(frames).epsilon(0.05));
  }
  governed.until_change({2ms, 1ms}, 1000);
  governed.until_change({15ms, 1ms}, 100);
  CHECK(governed.until_change({2ms, 1ms}, 1000) == Approx(25).epsilon(0.05));
}

TEST_CASE("a try that fails under a fading load costs no patience") {
  Governed governed{true};
  governed.until_change({19ms, 1ms}, 100);
  governed.until_change({2ms, 1ms}, 100);
  governed.until_change({14ms, 1ms}, 100);
  CHECK(governed.until_change({2ms, 1ms}, 1000) == Approx(25).epsilon(0.05));
}

TEST_CASE("work that fits but slipped is tried again after half a minute, or four if images may be the cause") {
  for (const auto& [in_flight, frames] : {std::pair{15ms, 1600}, {25ms, 12'800}}) {
    Governed governed{true};
    governed.until_change({8ms, 8ms}, 100);
    governed.until_change({8ms, 8ms}, 100, 1);
    CHECK(governed.until_change({8ms, 8ms}, 20'000, 0, in_flight) == frames);
  }
}

TEST_CASE("where clocks scale, a faster rate is tried once the work has moved or dipped, and never if they are fixed") {
  const auto slowed = [](bool fixed_clocks) {
    Governed governed{fixed_clocks};
    governed.until_change({1ms, 14ms}, 100);
    return governed;
  };
  CHECK(slowed(false).until_change({1ms, 14ms}, 5000) == 0);
  CHECK(slowed(false).until_change({1ms, 18ms}, 5000) == 100);
  CHECK(slowed(true).until_change({1ms, 18ms}, 5000) == 0);
  for (const int dip : {1, 2}) {
    Governed governed = slowed(false);
    governed.until_change({1ms, 10'500us}, dip);
    CHECK(governed.until_change({1ms, 14ms}, 60) == (dip == 2 ? 23 : 0));
  }
}

}  // namespace
}  // namespace pacer_helper_tests
