// Pacing in engines of other shapes than one loop on one thread, on the timed driver.
#include <condition_variable>
#include <thread>
#include <vkeel/present/swapchain.hpp>

#include "timed_game.hpp"

namespace engine_shape_tests {
namespace {

using namespace std::chrono_literals;
using doctest::Approx;
using test::must;
using test::period_at;
using vkeel::Duration;
using vkeel::FeedbackSource;
using vkeel::Time;
using Mode = vk::PresentModeKHR;

constexpr FeedbackSource sources[] = {FeedbackSource::display_timing, FeedbackSource::present_wait,
                                      FeedbackSource::clock};
constexpr auto calls = &test::TimedDisplay::Present::called;

struct OwnSubmits {
  test::TimedDriver driver;
  vkeel::Gpu gpu;
  vkeel::Progress progress = must(vkeel::Progress::create(gpu, gpu.graphics));
  vkeel::Swapchain swapchain{gpu, progress};
  test::TimedWork work{2ms, 3ms};

  OwnSubmits(FeedbackSource source, double hz) : gpu(driver.gpu(source)) {
    swapchain.attach(driver.window({period_at(hz), 2ms}));
  }

  test::Cadence play(bool acquires_first = false) {
    const std::size_t first = driver.displays[0].presents.size() + 200;
    for (int i = 0; i < 500; ++i) {
      if (acquires_first) must(swapchain.acquire());
      must(swapchain.pace());
      work.spend(driver);
      const vkeel::SwapchainImage image = must(swapchain.acquire());
      must(swapchain.present(image, must(progress.submit({.waits = image.wait, .signals = image.signal}))));
    }
    return cadence_of(driver.displays[0], first);
  }
};

TEST_CASE("an engine with its own submits is paced by one option and one call, through a rebuild") {
  for (const FeedbackSource source : sources) {
    for (const bool acquires_first : {false, true}) {
      OwnSubmits engine{source, 120};
      engine.swapchain.set_pacing_options({.refresh_rate = 120});
      engine.swapchain.set_target_fps(40);
      for (const bool clipped : {true, false}) {
        engine.swapchain.set_options({.clipped = clipped});
        const test::Cadence seen = engine.play(acquires_first);
        CHECK(seen.fps == Approx(40).epsilon(0.002));
        CHECK(seen.uneven_percent <= 1);
      }
      CHECK(engine.driver.displays[0].swapchains == 2);
      CHECK(engine.swapchain.pacing().source == source);
      CHECK(engine.swapchain.statistics().frames > 980);
      CHECK(engine.swapchain.statistics().gpu.percentile(50) / 1.0ms == Approx(3).epsilon(0.1));
    }
  }
}

TEST_CASE("with the clock alone and no refresh rate, the target is the rate") {
  OwnSubmits engine{FeedbackSource::clock, 200};
  engine.swapchain.set_target_fps(100);
  CHECK(engine.play().fps == Approx(100).epsilon(0.002));
  CHECK(engine.swapchain.pacing().fps() == Approx(100));
  CHECK(engine.swapchain.pacing().caps().empty());
}

/// Lets two threads take turns on the driver's clock: the one whose wait ends first runs.
class Turns {
 public:
  explicit Turns(test::TimedDriver& driver) : now_(driver.now) {
    driver.pass_until = [this](Time time) { pass_until(time); };
  }

  /// The second thread starts with this, and each ends with `leave`.
  void enter() {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return running_ == 1; });
  }
  void leave() {
    const std::scoped_lock guard{mutex_};
    yield(Time::max());
  }

 private:
  void yield(Time until) {
    ends_[running_] = std::max(until, now_);
    running_ = ends_[1] < ends_[0] ? 1 : 0;
    if (ends_[running_] != Time::max()) now_ = ends_[running_];
    changed_.notify_all();
  }
  void pass_until(Time time) {
    std::unique_lock lock{mutex_};
    const std::size_t own = running_;
    yield(time);
    changed_.wait(lock, [&] { return running_ == own; });
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  Time& now_;
  Time ends_[2] = {now_, now_};
  std::size_t running_ = 0;
};

/// Gives each frame's tick.
std::vector<vkeel::Tick> play_ahead(test::TimedGame& game, Duration simulation_work) {
  constexpr std::size_t frames = 900;
  Turns turns{game.driver};
  std::vector<vkeel::Tick> ticks;
  std::thread simulation{[&, pacer = game.loop.simulation()]() mutable {
    turns.enter();
    test::TimedWork work;
    while (ticks.size() < frames) {
      const vkeel::Tick tick = pacer.begin();
      game.driver.pass_until(game.driver.now + work.roughly(simulation_work));
      ticks.push_back(pacer.end(tick));
      while (ticks.size() > game.display().presents.size() + 2) game.driver.pass_until(game.driver.now + 500us);
    }
    turns.leave();
  }};
  for (std::size_t i = 0; i < frames; ++i) {
    if (i == 300) game.loop.reset_statistics();
    while (ticks.size() == i) game.driver.pass_until(game.driver.now + 500us);
    const vkeel::Tick tick = ticks[i];
    const vkeel::Frame frame = must(game.loop.begin(tick));
    CHECK(frame.on_screen() == tick.on_screen);
    CHECK(frame.time_step() == tick.step);
    game.work.spend(game.driver);
    game.loop.present(frame);
  }
  turns.leave();
  simulation.join();
  game.driver.pass_until = [](Time) {};
  game.driver.now += 1s;
  return ticks;
}

TEST_CASE("a simulation on its own thread starts late, knows its time on screen, and counts in the latency") {
  for (const auto& [simulation, rate] : {std::pair{3ms, 60.0}, {13ms, 60.0}, {22ms, 30.0}}) {
    const auto count = simulation.count();
    INFO(count);
    test::TimedGame game{FeedbackSource::display_timing, {period_at(60), 2ms}, {.target_fps = 60}, {8ms, 5ms}};
    const std::vector<vkeel::Tick> ticks = play_ahead(game, simulation);
    const test::Cadence seen = cadence_of(game.display(), 300);
    CHECK(seen.fps == Approx(rate).epsilon(0.005));
    CHECK(seen.uneven_percent <= 1);
    Duration latency{};
    int kept = 0;
    for (std::size_t i = 300; i < 900; ++i) {
      const Time shown = game.display().presents[i].shown;
      latency += (shown - ticks[i].start) / 600;
      kept += std::chrono::abs(shown - ticks[i].on_screen) < 100us &&
                      std::chrono::abs(ticks[i].step - period_at(rate)) < 10us
                  ? 1
                  : 0;
    }
    CHECK(kept >= 590);
    CHECK(latency < (simulation + 13ms) * 4 / 3 + 2ms + 1200us);
    CHECK(std::chrono::abs(game.loop.statistics().latency.mean() - latency) < 200us);
  }
}

TEST_CASE("with mailbox, immediate or a variable refresh rate, the cap is the rate") {
  for (const FeedbackSource source : sources) {
    for (const Mode mode : {Mode::eMailbox, Mode::eImmediate, Mode::eFifo}) {
      for (const auto& [cap, hz] : {std::pair{141.0, 144.0}, {58.0, 60.0}, {200.0, 60.0}}) {
        const std::string situation = vkeel::detail::text(
            {to_string(source), ", ", vk::to_string(mode), ", ", static_cast<int>(cap), " on ", static_cast<int>(hz)});
        INFO(situation);
        const bool is_variable = mode == Mode::eFifo;
        test::TimedGame game{source,
                             {.period = period_at(hz), .latch = 1ms, .is_variable = is_variable},
                             {.target_fps = cap,
                              .swapchain = {.present_modes = {mode}},
                              .pacing = {.refresh_rate = hz, .variable_refresh = is_variable}},
                             {1ms, 2ms}};
        game.settle_and_play(300);
        const test::Cadence called = cadence_of(game.display(), 600, calls);
        const double rate = is_variable ? std::min(cap, hz) : cap;
        CHECK(called.fps == Approx(rate).epsilon(0.002));
        CHECK(called.uneven_percent == 0);
        CHECK(game.loop.pacing().fps() == Approx(rate));
        CHECK(game.loop.pacing().free_cap);
      }
    }
  }
}

TEST_CASE("a settings menu lists the caps, matches the display, and sets a cap without a rebuild") {
  for (const FeedbackSource source : sources) {
    test::TimedGame game{source, {period_at(120), 2ms}, {.pacing = {.measure_uncapped = true}}, {2ms, 2ms}};
    double told_by_window = 120;
    vkeel::Window window = game.driver.window({period_at(120), 2ms});
    window.refresh_rate = [&] { return told_by_window; };
    game.loop.attach(window);
    test::TimedDisplay& display = game.driver.displays[1];
    const auto shown_fps = [&] {
      game.play(500);
      return cadence_of(display, display.presents.size() - 200).fps;
    };

    CHECK(shown_fps() == Approx(120));
    CHECK(game.loop.pacing().fps() == 0);
    CHECK(game.loop.statistics().fps() == Approx(120).epsilon(0.02));
    const std::vector<double> caps = game.loop.pacing().caps();
    REQUIRE(caps.size() == 6);
    for (const double cap : caps) {
      game.loop.set_target_fps(cap);
      CHECK(shown_fps() == Approx(cap).epsilon(0.002));
    }
    game.loop.set_target_fps(vkeel::match_display);
    CHECK(shown_fps() == Approx(120).epsilon(0.002));
    display.period = period_at(told_by_window = 165);
#ifdef _WIN32
    // Waits poll every 0.25 ms there, which blurs what present wait reports, so one refresh in 200 may be missed.
    const double tolerance = source == FeedbackSource::present_wait ? 0.006 : 0.002;
#else
    const double tolerance = 0.002;
#endif
    CHECK(shown_fps() == Approx(165).epsilon(tolerance));
    CHECK(game.loop.pacing().fps() == Approx(165).epsilon(0.002));
    CHECK(display.swapchains == 1);
  }
}

TEST_CASE("an unpaced loop that is capped later keeps its swapchain") {
  test::TimedGame game{FeedbackSource::present_wait, {period_at(60), 2ms}, {}, {2ms, 2ms}};
  game.play(10);
  CHECK(game.loop.statistics().frames == 0);
  game.loop.set_target_fps(30);
  CHECK(game.settle_and_play(100).fps == Approx(30).epsilon(0.002));
  CHECK(game.loop.statistics().measured > 90);
  CHECK(game.display().swapchains == 1);
}

TEST_CASE("on a desktop the render scale follows GPU time, and the rate falls only at its floor") {
  test::TimedGame game{FeedbackSource::present_wait,
                       {period_at(60), 2ms},
                       {.target_fps = 60, .pacing = {.render_scale = {.least = 0.5}}},
                       {3ms}};
  int changes = 0;
  const auto play = [&](Duration at_full_size) {
    for (int i = 0; i < 2000; ++i) {
      const vkeel::RenderScale scale = game.loop.pacing().render_scale;
      game.work.gpu = vkeel::detail::scaled(at_full_size, scale.pixels());
      game.play(1);
      changes += game.loop.pacing().render_scale == scale ? 0 : 1;
    }
    return cadence_of(game.display(), game.display().presents.size() - 1900).fps;
  };
  CHECK(play(10ms) == Approx(60).epsilon(0.005));
  CHECK(changes == 0);
  CHECK(play(21ms) == Approx(60).epsilon(0.005));
  CHECK(must(game.loop.begin()).render_scale().pixels() == Approx(0.65).epsilon(0.05));
  CHECK(play(42ms) == Approx(30).epsilon(0.005));
  CHECK(game.loop.pacing().render_scale.steps == 23);
  CHECK(play(10ms) == Approx(60).epsilon(0.005));
  CHECK(game.loop.pacing().render_scale.pixels() == 1);
  CHECK(changes <= 8);
}

}  // namespace
}  // namespace engine_shape_tests
