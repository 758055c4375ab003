// The system that a game is played on: its displays, its processors' clocks and its heat.
#pragma once

#include <vkeel/display/detail/arithmetic.hpp>
#include <vkeel/extras/detail/meant_rate.hpp>

#include "../timed_android.hpp"
#include "game.hpp"

namespace games {

using namespace std::chrono_literals;
using vkeel::Duration;
using vkeel::Time;
using vkeel::detail::ratio;
using vkeel::detail::scaled;

class Machine {
 public:
  test::TimedDriver driver;

  explicit Machine(const Game& game) : game_(game), random_(game.seed), android_(driver, game.api_level) {
    driver.now += Duration{random_()};
    if (game.wakes_late) driver.sleeps_late_by = 1ms;
    driver.waits_late_by = driver.sleeps_late_by;
    if (game.timestamps == Timestamps::some_zero)
      driver.stamp = [](std::size_t submit, bool is_end, Time time) {
        return is_end && submit % 5 == 0 ? Time{} : time;
      };
    android_.headroom = [this] { return headroom(); };
    android_.drops_split_reports = game.api_level >= 36;
    android_.on_report = [this](const auto& report) {
      const double over = ratio(report.total - report.target, 1ms);
      cpu_floor_ = std::clamp(cpu_floor_ + over * (over > 0 ? 0.02 : 0.005), 0.0, 0.6);
    };
    // Makers wake the application up to 4 ms before the compositor latches.
    wake_before_latch_ = Duration{random_() % 4'000'000};
  }

  [[nodiscard]] vkeel::Gpu gpu() { return game_.api_level != 0 ? android_.gpu() : driver.gpu(game_.desktop_source); }

  /// Every other side window is on a second display, of 60 Hz.
  [[nodiscard]] vkeel::Window add_window() {
    const std::size_t which = driver.displays.size();
    test::TimedDisplay display{
        .period = vkeel::detail::period_of(60, {}), .latch = 2ms, .phase = is_on_second(which) ? 7ms : 0ms};
    display.most_images = game_.api_level == 24 ? 3 : 8;
    display.record = [this](const auto& frame) { return record_of(frame); };
    if (game_.api_level != 0) return android_.window(display);
    vkeel::Window window = driver.window(display);
    window.refresh_rate = [this, which] {
      const double hz = ratio(1s, driver.displays[which].period);
      return game_.rounds_rate ? vkeel::detail::meant_rate(static_cast<int>(std::lround(hz))) : hz;
    };
    return window;
  }

  void set_refresh_rate(double hz) {
    const Duration period = vkeel::detail::period_of(hz, {});
    for (std::size_t which = 0; which < driver.displays.size(); ++which) {
      if (is_on_second(which)) continue;
      driver.displays[which].period = period;
      driver.displays[which].latch = scaled(period, game_.latch);
    }
    android_.wakes_before_vsync = scaled(period, game_.latch) + scaled(wake_before_latch_, 60 / hz);
    if (game_.api_level != 0) android_.choose_stride();
  }

  /// The times are at the top clocks. The next submit gets the GPU's.
  void work(Duration cpu, Duration gpu) {
    cpu = noisy(cpu);
    gpu = noisy(gpu);
    if (game_.scales_clocks) govern();
    cpu_work_ = cpu;
    driver.now += scaled(cpu, 1 / cpu_clock_);
    driver.next_gpu_work = scaled(gpu, 1 / gpu_clock_);
    gpu_busy_ += driver.next_gpu_work;
    all_work_ += cpu + gpu;
  }

 private:
  static constexpr double lowest_clock = 0.3;

  static bool is_on_second(std::size_t which) { return which != 0 && which % 2 == 0; }
  Duration noisy(Duration time) {
    return scaled(time, 1 + game_.noise * (static_cast<double>(random_() % 2001) / 1000 - 1));
  }

  /// The CPU takes a quarter more than its load at the end of the last frame's work, as schedutil does. The GPU goes to
  /// the top when it is over 90% busy.
  void govern() {
    const Duration gap = driver.now - std::exchange(governed_at_, driver.now);
    const double peak = 1 - (1 - cpu_load_) * std::exp2(-ratio(cpu_work_, 32ms));
    cpu_load_ = peak * std::exp2(-ratio(gap - cpu_work_, 32ms));
    cpu_clock_ = std::clamp(1.25 * std::max(peak, cpu_floor_), lowest_clock, 1.0);
    if (driver.now - polled_at_ < 100ms) return;
    const double busy = ratio(std::exchange(gpu_busy_, {}), driver.now - std::exchange(polled_at_, driver.now));
    if (busy > 0.9) gpu_clock_ = 1;
    if (busy < 0.85) gpu_clock_ = std::max(std::ceil(10 * gpu_clock_ * busy / 0.88) / 10, lowest_clock);
  }

  double headroom() {
    const Duration gap = driver.now - std::exchange(heated_at_, driver.now);
    headroom_ += (0.5 + 0.15 * ratio(std::exchange(all_work_, {}), gap) - headroom_) * ratio(gap, gap + 100s);
    if (gap < (game_.heat == Heat::answers_slowly ? 10s : 1s)) return std::nan("");
    const double values[] = {0.4, headroom_, 0.86, std::nan(""), 0.7};
    return values[static_cast<int>(game_.heat)];
  }

  std::optional<Time> record_of(const test::TimedDisplay::Present& frame) {
    if (game_.records == Records::half_lost && random_() % 2 == 0) return std::nullopt;
    if (game_.records == Records::every_other_lost && frame.id % 2 == 0) return std::nullopt;
    return game_.records == Records::every_third_zero && frame.id % 3 == 0 ? Time{} : frame.shown;
  }

  const Game& game_;
  std::mt19937 random_;
  test::TimedAndroid android_;
  Duration wake_before_latch_{};
  double cpu_load_ = 1;
  double cpu_floor_ = 0;
  double cpu_clock_ = 1;
  double gpu_clock_ = 1;
  double headroom_ = 0.5;
  Duration cpu_work_{};
  Duration gpu_busy_{};
  Duration all_work_{};
  Time governed_at_ = test::clock_start;
  Time polled_at_ = test::clock_start;
  Time heated_at_ = test::clock_start - 1min;
};

}  // namespace games
