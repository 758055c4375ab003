// The policies for heat, hints, the render scale and ticks, each by itself.
#include <doctest/doctest.h>

#include <limits>
#include <vkeel/display/detail/tick_planner.hpp>
#include <vkeel/display/stamina.hpp>
#include <vkeel/extras/detail/meant_rate.hpp>

#include "harness/clock.hpp"

namespace stamina_tests {
namespace {

using namespace std::chrono_literals;
using doctest::Approx;
using test::clock_start;
using vkeel::Duration;
using vkeel::Time;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

TEST_CASE("heat is due once a second, and a steady rise is forecast") {
  vkeel::HeatTracker tracker;
  CHECK(tracker.is_due(clock_start));
  for (int second = 0; second <= 100; ++second) tracker.add_headroom(clock_start + second * 1s, 0.4 + 0.002 * second);
  CHECK_FALSE(tracker.is_due(clock_start + 100'999ms));
  CHECK(tracker.is_due(clock_start + 101s));
  CHECK(tracker.heat().forecast == Approx(0.68).epsilon(0.001));
  tracker.add_forecast(clock_start + 101s, 0.62);
  CHECK(tracker.heat().forecast == Approx(0.68).epsilon(0.001));
  tracker.add_forecast(clock_start + 102s, 0.8);
  CHECK(tracker.heat().room() == Approx(0.05));
}

TEST_CASE(
    "a headroom or a threshold that makes no sense is no news, and after half a minute of that nothing is known") {
  vkeel::HeatTracker tracker;
  tracker.add_headroom(clock_start + 1s, 0.5);
  for (const double nonsense : {not_a_number, -1.0, 1e9}) {
    tracker.add_headroom(clock_start + 2s, nonsense);
    tracker.add_forecast(clock_start + 3s, nonsense);
    tracker.set_throttles_at(nonsense);
  }
  CHECK(tracker.heat().room() == Approx(0.35));
  tracker.add_headroom(clock_start + 32s, not_a_number);
  CHECK_FALSE(tracker.heat().headroom);
  CHECK(tracker.heat().room() == 1);
}

TEST_CASE("a hint's target is half the wanted interval on a cool phone and all of it on a warm one") {
  CHECK(vkeel::hint_for({.cpu = 3ms}, 16ms, {0.4, 0.4}).target == 8ms);
  CHECK(vkeel::hint_for({.cpu = 3ms}, 16ms).target == 16ms);
  CHECK(vkeel::hint_for({.cpu = 3ms}, 16ms, {0.7, 0.7}).target == 16ms);
  CHECK(vkeel::hint_for({}, 16ms).total > 0ns);
}

TEST_CASE("a render scale keeps within its range, in 32nds of a side, and never gives a size of 0") {
  vkeel::RenderScaler scaler;
  for (const auto& [most, steps] : {std::pair{0.5, 22}, {7.0, 32}, {0.0, 4}, {not_a_number, 32}}) {
    scaler.set_range({not_a_number, most});
    CHECK(scaler.scale().steps == steps);
    CHECK_FALSE(scaler.can_fall());
  }
  CHECK(vkeel::RenderScale{24}.of(1920) == 1440);
  CHECK(vkeel::RenderScale{4}.of(1) == 1);
}

struct Scaled {
  vkeel::RenderScaler scaler;
  Time now;

  explicit Scaled(bool fixed_clocks, Time start = clock_start) : now(start) {
    scaler.set_range({.least = 0.25});
    scaler.set_fixed_clocks(fixed_clocks);
  }
  int after(Duration time, Duration at_full_size, const vkeel::Heat& heat = {}, bool may_rise = true) {
    for (const Time end = now + time; now < end; now += 10ms)
      scaler.add({now, 1ms, vkeel::detail::scaled(at_full_size, scaler.scale().pixels())}, 10ms, heat, may_rise);
    return scaler.scale().steps;
  }
};

TEST_CASE("the scale falls at once under load but not for a hitch, and rises only after a calm") {
  Scaled scaled{true};
  CHECK(scaled.after(30ms, 50ms) == 32);
  CHECK(scaled.after(1s, 9ms) == 32);
  CHECK(scaled.after(1s, 14ms) < 28);
  const int fallen = scaled.after(20s, 14ms);
  CHECK(14 * vkeel::RenderScale{fallen}.pixels() == Approx(8.5).epsilon(0.1));
  CHECK(scaled.after(20s, 5ms, {}, false) == fallen);
  CHECK(scaled.after(1s, 5ms) == 32);
  CHECK(scaled.after(2s, 90ms) == 16);
  CHECK(scaled.after(5s, 1ms) == 16);
}

TEST_CASE("the scale falls for load at the top of its range, and does the same wherever the clock starts") {
  for (const Time start : {Time{}, Time{3s}, clock_start}) {
    Scaled cool{false, start};
    CHECK(cool.after(20s, 5ms) == 32);
    CHECK(cool.after(1s, 14ms) < 28);
    CHECK(Scaled{false, start}.after(1s, 5ms, {0.8, 0.845}) == 31);
  }
}

TEST_CASE("heat lowers the scale a step or two at a time, and it comes back once the phone is cool") {
  Scaled scaled{false};
  CHECK(scaled.after(1s, 5ms, {0.8, 0.845}) == 31);
  CHECK(scaled.after(8s, 5ms, {0.8, 0.9}) == 29);
  CHECK(scaled.after(60s, 5ms, {0.8, 0.83}) == 29);
  CHECK(scaled.after(1s, 5ms, {0.8, 0.8}) == 30);
  CHECK(scaled.after(8s, 5ms, {0.5, 0.5}) == 32);
}

TEST_CASE("a rate that was lowered for heat comes back once the phone is well below throttling") {
  vkeel::Pacer pacer;
  vkeel::Stamina stamina;
  Time now = clock_start;
  const auto interval_after = [&](Duration time, double headroom) {
    for (const Time end = now + time; now < end; now += vkeel::detail::scheduler_of(pacer).frame_period()) {
      const std::uint64_t id = pacer.begin(now).id;
      pacer.submitted(id, now + 6ms);
      pacer.gpu_done(id, now + 12ms, 6ms);
      while (stamina.update(pacer, {headroom, headroom})) {
      }
    }
    return vkeel::detail::scheduler_of(pacer).interval();
  };
  CHECK(interval_after(1s, 0.8) == 1);
  CHECK(interval_after(20s, 0.86) == 2);
  CHECK(interval_after(25s, 0.88) == 3);
  CHECK(interval_after(60s, 0.75) == 3);
  CHECK(interval_after(1s, 0.6) == 2);
  CHECK(interval_after(31s, 0.6) == 1);
  CHECK_FALSE(stamina.is_cooling());
}

TEST_CASE("ticks keep their rate while no frame is drawn, and start at once without one") {
  vkeel::detail::TickPlanner planner;
  Time now = clock_start;
  planner.begin(now - 7ms);
  CHECK(planner.start(now) == now);
  CHECK(planner.begin(now).step == 7ms);
  planner.set_outlook({now + 5ms, now + 20ms, 20ms, 10ms}, 2);
  CHECK(planner.start(now) == now + 4ms);
  const Time first = now;
  for (int i = 0; i < 100; ++i) {
    now = vkeel::detail::larger(now, planner.start(now));
    const vkeel::Tick tick = planner.begin(now);
    CHECK(tick.step == 20ms);
    CHECK(tick.on_screen == first + (i + 1) * 20ms);
    planner.end(tick, now += 2ms);
  }
  now += 1min;
  const vkeel::Tick late = planner.begin(now);
  CHECK(late.step == 100ms);
  CHECK(late.on_screen > now + 10ms);
}

TEST_CASE("a window's 59 Hz is television's 59.94") {
  CHECK(vkeel::detail::meant_rate(59) == Approx(59.94).epsilon(0.0001));
  CHECK(vkeel::detail::meant_rate(143) == Approx(143.856).epsilon(0.0001));
  CHECK(vkeel::detail::meant_rate(75) == 75);
  CHECK(vkeel::detail::meant_rate(0) == 0);
}

}  // namespace
}  // namespace stamina_tests
