// The pure pacer on the display model, with loads that are made here.
#include <functional>
#include <vkeel/display/detail/arithmetic.hpp>
#include <vkeel/display/frame_statistics.hpp>

#include "../../tools/pace/metrics.hpp"
#include "bare_pacer.hpp"
#include "harness/harness.hpp"

namespace pacer_tests {
namespace {

using namespace std::chrono_literals;
using doctest::Approx;
using vkeel::Duration;
using vkeel::Time;
using vkeel::detail::ms;
using Frames = std::vector<pace::Frame>;

Duration period_at(double hz) { return vkeel::detail::period_of(hz, {}); }

struct Load {
  double cpu;
  double gpu;
  int frames;
  double noise = 0.04;
};

/// Log-normal noise in streaks. The normal deviates are sums, because the library's differ from one library to the
/// next.
pace::Trace trace_of(double hz, double target, std::initializer_list<Load> loads, double latch = 6, unsigned seed = 1) {
  pace::Trace trace{"", {{Time{}, period_at(hz)}}, target, ms(latch), {}};
  std::mt19937 random{seed};
  const auto streak = [&](double& state) {
    double normal = -6;
    for (int i = 0; i < 12; ++i) normal += static_cast<double>(random()) / 4294967296.0;
    return state = 0.6 * state + 0.8 * normal;
  };
  double cpu = 0;
  double gpu = 0;
  for (const Load& load : loads) {
    for (int i = 0; i < load.frames; ++i) {
      trace.work.push_back(
          {ms(load.cpu * std::exp(load.noise * streak(cpu))), ms(load.gpu * std::exp(load.noise * streak(gpu)))});
    }
  }
  return trace;
}

/// Calls `meddle` before each frame.
Frames run(const pace::Trace& trace, bool realistic = false,
           const std::function<void(vkeel::detail::Scheduler&, int, Time)>& meddle = {}) {
  struct Meddling : pace::BarePacer {
    std::function<void(vkeel::detail::Scheduler&, int, Time)> meddle;
    int frame = 0;
    void before_frame(pace::Display& display) {
      if (meddle) meddle(pacer, frame++, display.now() + pace::uptime);
      BarePacer::before_frame(display);
    }
  } policy{{trace, realistic}, meddle};
  return pace::Display{trace, realistic}.run(policy);
}

pace::Metrics between(const Frames& frames, int first, int end) {
  return pace::measure({frames.begin(), frames.begin() + end}, static_cast<std::size_t>(first));
}

TEST_CASE("any load that fits is held steadily and starts late, at any rate and deadline") {
  std::mt19937 random{2026};
  const auto pick = [&](std::initializer_list<double> choices) {
    return std::data(choices)[random() % choices.size()];
  };
  double jank = 0;
  constexpr unsigned runs = 40;
  for (unsigned seed = 0; seed < runs; ++seed) {
    const double hz = pick({60, 90, 120, 144});
    const double interval = pick({1, 2, 3});
    const double budget = 1000 * interval / hz;
    const Load load{budget * pick({0.1, 0.3, 0.5, 0.7}), budget * pick({0.1, 0.4, 0.6, 0.75}), 1500,
                    pick({0.02, 0.05, 0.08})};
    const double latch = pick({1, 4, 6, 10});
    const bool realistic = seed % 2 == 1;
    INFO(hz, " Hz / ", interval, ", ", load.cpu, " + ", load.gpu, " ms, latch ", latch, ", realistic ", realistic);
    const pace::Metrics metrics = pace::measure(run(trace_of(hz, hz / interval, {load}, latch, seed), realistic));
    CHECK(metrics.fps == Approx(hz / interval).epsilon(0.003));
    CHECK(metrics.jank_percent <= 0.5);
    CHECK(metrics.mean_ms < (load.cpu + load.gpu) * (1 + 5 * load.noise) + latch + (realistic ? 3 : 0.5));
    jank += metrics.jank_percent / runs;
  }
  CHECK(jank < 0.1);
}

TEST_CASE("a target is met in whole refreshes: 60 on 90 Hz is 45, and 60 on 60.5 Hz is not 30") {
  const auto fps = [](double hz, double target) { return pace::measure(run(trace_of(hz, target, {{3, 3, 400}}))).fps; };
  CHECK(fps(90, 60) == Approx(45));
  CHECK(fps(60.5, 60) == Approx(60.5));
  CHECK(fps(60, 144) == Approx(60));
  CHECK(fps(120, 10) == Approx(10));
}

TEST_CASE("the rate falls within 20 frames of a heavier load, and recovers within a second of its end") {
  const Frames frames = run(trace_of(60, 60, {{5, 8, 400}, {5, 24, 200}, {5, 8, 200}}));
  CHECK(between(frames, 420, 600).fps == Approx(30));
  CHECK(between(frames, 420, 600).jank_percent == 0);
  CHECK(between(frames, 630, 800).fps == Approx(60));
  CHECK(between(frames, 700, 800).mean_ms < 24);
}

TEST_CASE("a load that is only just too high is slowed too, rather than left to stutter") {
  const pace::Metrics metrics = pace::measure(run(trace_of(60, 60, {{8, 17.4, 1200, 0.06}})), 600);
  CHECK(metrics.fps == Approx(30).epsilon(0.01));
}

TEST_CASE("a burst of hitches does not lower the rate, or leave frames in the queue") {
  const Frames frames = run(trace_of(60, 60, {{4, 5, 400}, {60, 90, 3}, {4, 5, 100}}));
  CHECK(between(frames, 406, 503).fps == Approx(60));
  CHECK(between(frames, 406, 503).p99_ms < 20);
  CHECK(std::ranges::none_of(frames, &pace::Frame::dropped));
}

TEST_CASE("a hitch makes one frame late and none short, even where frames overlap") {
  for (const auto part : {&pace::Work::cpu, &pace::Work::gpu}) {
    pace::Trace trace = trace_of(120, 40, {{14, 16, 2300}}, 7.5);
    for (std::size_t i = 400; i < trace.work.size(); i += 100) trace.work[i].*part += 12ms + i * 10us;
    const Frames frames = run(trace);
    CHECK(pace::measure(frames).jank_percent == Approx(100.0 * 2 * 19 / 2000));
  }
}

TEST_CASE("a load that keeps coming back does not make the rate flap") {
  pace::Trace trace = trace_of(60, 60, {{5, 8, 6000}});
  for (std::size_t i = 0; i < trace.work.size(); ++i) {
    if (i % 80 < 40) trace.work[i].gpu = 24ms;
  }
  int changes = 0;
  std::uint32_t last = 1;
  run(trace, false, [&](vkeel::detail::Scheduler& pacer, int, Time) {
    changes += std::exchange(last, pacer.interval()) != pacer.interval() ? 1 : 0;
  });
  CHECK(changes > 0);
  CHECK(changes < 8);
}

TEST_CASE("the mode, the target, the slowest rate and the margin can be changed while running") {
  const auto after = [](const vkeel::detail::PacerSettings& options, const Load& load) {
    const Frames frames = run(trace_of(120, 60, {load}), false, [&](vkeel::detail::Scheduler& pacer, int frame, Time) {
      if (frame == 200) pacer.set_options(options);
    });
    return pace::measure(frames);
  };
  constexpr Load light{3, 3, 600, 0.01};
  constexpr Load heavy{3, 28, 600, 0.01};
  CHECK(after({.target_fps = 40}, light).fps == Approx(40));
  CHECK(after({.mode = vkeel::PacingMode::off}, light).fps == Approx(120));
  CHECK(after({.margin = 3200us}, light).mean_ms == Approx(after({}, light).mean_ms + 3).epsilon(0.01));
  CHECK(after({}, heavy).fps == Approx(30));
  CHECK(after({.slowest_fps = 40}, heavy).fps > 33);
  CHECK(after({.mode = vkeel::PacingMode::fixed}, heavy).fps > 33);
}

TEST_CASE("a refresh rate that changes is followed") {
  for (const bool realistic : {false, true}) {
    pace::Trace trace = trace_of(45, 90, {{3, 4, 1500}});
    trace.rates.push_back({Time{3s}, period_at(90)});
    trace.rates.push_back({Time{12s}, period_at(60)});
    const Frames frames = run(trace, realistic);
    CHECK(between(frames, 400, 900).fps == Approx(90).epsilon(0.005));
    CHECK(between(frames, 1200, 1500).fps == Approx(60).epsilon(0.005));
    CHECK(between(frames, 1200, 1500).mean_ms < 17);
  }
}

TEST_CASE("the deadline is learned from the times at which frames were shown") {
  for (const double latch : {0.5, 4.0, 10.0, 16.0}) {
    Duration learned{};
    run(trace_of(60, 30, {{5, 6, 400}}, latch), true,
        [&](vkeel::detail::Scheduler& pacer, int, Time) { learned = pacer.deadline(); });
    INFO(latch);
    CHECK(learned >= ms(latch - 0.5));
    CHECK(learned <= ms(latch + 1.5));
  }
}

TEST_CASE("a frame knows when it will be shown") {
  vkeel::FrameStatistics statistics;
  Time last{};
  const Frames frames =
      run(trace_of(90, 30, {{8, 12, 400}}), false, [&](vkeel::detail::Scheduler& pacer, int frame, Time) {
        while (const auto record = pacer.take_record()) {
          if (frame < 100) continue;
          statistics.add(*record);
          CHECK(std::chrono::abs(record->shown - record->target) < 1ms);
          last = record->shown - pace::uptime;
        }
      });
  CHECK(std::ranges::count(frames, std::optional{last}, &pace::Frame::shown) == 1);
  CHECK(statistics.frames == 300);
  CHECK(statistics.measured == 300);
  CHECK(statistics.fps() == Approx(30));
}

TEST_CASE("whatever it is told, no wait is long, and it is back in step soon after") {
  std::mt19937_64 random{7};
  const auto wild = [&](Time now) {
    const Duration offset{static_cast<Duration::rep>(random() >> (4 + random() % 50))};
    return random() % 2 == 0 ? now + offset : now - offset;
  };
  const Frames frames =
      run(trace_of(60, 60, {{4, 5, 2500}}), true, [&](vkeel::detail::Scheduler& pacer, int frame, Time now) {
        if (frame < 300 || frame >= 600) return;
        const auto id = static_cast<std::uint64_t>(frame) + 2 - random() % 8;
        pacer.shown(id, wild(now));
        pacer.shown_between(id, wild(now), wild(now));
        pacer.gpu_done(id - 3, wild(now), wild(now) - now);
        if (random() % 8 == 0) pacer.dropped(id);
        if (random() % 8 == 0) pacer.set_refresh_period(wild(now) - now, now);
      });
  for (std::size_t i = 1; i < frames.size(); ++i) CHECK(frames[i].start - frames[i - 1].start < 700ms);
  CHECK(between(frames, 1500, 2500).fps == Approx(60).epsilon(0.01));
  CHECK(between(frames, 2200, 2500).mean_ms < 23);
}

TEST_CASE("a histogram gives percentiles to a quarter of a millisecond, and counts by refreshes") {
  vkeel::Histogram times;
  CHECK(times.percentile(50) == 0ms);
  for (int i = 0; i < 98; ++i) times.add(16'667us);
  times.add(33'333us);
  times.add(2s);
  CHECK(times.percentile(0) == 16'750us);
  CHECK(times.percentile(98) == 16'750us);
  CHECK(times.percentile(99) == 33'500us);
  CHECK(times.percentile(100) == 2s);
  CHECK(times.mean() == 36'666'990ns);
  CHECK(times.in_refreshes(period_at(60)) == std::array<std::uint64_t, 6>{0, 98, 1, 0, 0, 1});
}

TEST_CASE("statistics count late, dropped and uneven frames, and a freeze") {
  vkeel::FrameStatistics statistics;
  const auto add = [&](Duration target, Duration shown, bool dropped = false) {
    statistics.add({.start = Time{target - 15ms},
                    .target = Time{target},
                    .shown = Time{shown},
                    .refresh_period = 20ms,
                    .dropped = dropped});
  };
  add(20ms, 20ms);
  add(40ms, 40ms, true);
  add(60ms, 80ms);
  add(100ms, 100ms);
  CHECK(statistics.fps() == Approx(25));
  add(9s, 9s);
  CHECK(statistics.frames == 5);
  CHECK(statistics.late == 1);
  CHECK(statistics.dropped == 1);
  CHECK(statistics.uneven == 3);
  CHECK(statistics.frame_time.longest() == 8900ms);
  CHECK(statistics.latency.longest() == 35ms);
}

}  // namespace
}  // namespace pacer_tests
