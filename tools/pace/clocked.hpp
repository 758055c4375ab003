// The display model on a phone with scaling clocks, a hint session, power and temperature. docs/pacing-model.md has the
// results.
//
// - Work takes a time that is inversely proportional to the clock.
// - The CPU takes the lowest clock that covers its recent load or a hint's floor, with a margin, like schedutil.
// - The GPU steps by a table of thresholds at each poll, or jumps to the top clock when over 90% busy, like the
//   governors of Pixel and Mali.
// - A hint over its target raises the floor, and a hint under it lowers the floor, like Pixel's hint session.
// - Power is proportional to the clock to the power of 2.5. The skin temperature follows slowly, and above a limit both
//   clocks are capped in steps. These constants are assumed.
//
// `FrameLoop` gets only present feedback, sends its own hints, and wakes 0 to 1 ms late. The model omits other threads,
// memory-bound work, boosts and vendors' schedulers. It does not judge the quality of a scaled picture.
#pragma once

#include <limits>

#include "metrics.hpp"
#include "processors.hpp"

namespace pace {

/// How things stood at the end of each second.
struct Second {
  std::size_t frames = 0;  ///< So far.
  double scale = 1;
  double skin = 0;
};

struct ClockedRun {
  std::vector<Frame> frames;
  std::vector<Second> seconds;
  double watts = 0;  ///< This and the rest leave the warm-up out.
  double scale = 1;
  double rescales_per_minute = 0;
  double throttled_percent = 0;
};

/// A policy may use the public functions and nothing else.
class Clocked : public Screen {
 public:
  explicit Clocked(const Scenario& scenario)
      : Screen(scenario.trace),
        scenario_(scenario),
        heat_(scenario.device.heat),
        cpu_(scenario.device),
        gpu_(scenario.device),
        skin_(scenario.first_skin) {
    while (next_latch() <= Time{}) latch();
  }

  void sleep_until(Time time) {
    while (now_ < time) step(time);
  }

  /// Until then, or until the GPU has finished so many frames, if that is not 0. It wakes 0 to 1 ms late.
  void wait(Time time, std::uint64_t gpu_frames) {
    while (now_ < time && (gpu_frames == 0 || gpu_done_ < gpu_frames)) step(time);
    sleep_until(now_ + std::chrono::microseconds{chance(Stream::wake, ++waits_)});
  }

  void acquire() {
    while (free_images_ == 0) sleep_until(next_latch());
    --free_images_;
  }

  /// Records come in batches, and some never do.
  [[nodiscard]] const Frame* reported(std::size_t frame) const {
    const std::size_t batch = scenario_.record_batch;
    const bool is_lost = chance(Stream::lost, frame) < scenario_.lost_per_1000;
    return is_lost || (frame + batch - 1) / batch * batch + feedback_lag >= presented_ ? nullptr
                                                                                       : Screen::reported(frame);
  }

  /// `gpu` is the GPU's part of the total.
  void hint(Duration target, Duration total, Duration gpu) {
    constexpr Duration unit = std::chrono::microseconds{100};
    const std::optional<HintSpec>& spec = scenario_.device.hints;
    if (!spec || target < unit || gpu < Duration{0} || gpu > total || total == Duration{0}) return;
    const auto times = [](std::int64_t count, double factor) { return static_cast<double>(count) * factor; };
    const std::int64_t error = (total - target) / unit;
    const auto steady = static_cast<std::int64_t>(times(error, error > 0 ? spec->over : spec->under));
    const auto rising = static_cast<std::int64_t>(times(std::max<std::int64_t>(error - hint_error_, 0), spec->rise) /
                                                  static_cast<double>(target / unit));
    floor_ = std::clamp<std::int64_t>(floor_ + steady + rising, 0, spec->max_floor);
    hint_error_ = error;
    hint_ends_ = now_ + 15 * target;
    if (gpu == Duration{0}) return;
    const double gpu_overrun = times(std::max(total - target, Duration{0}).count(), static_cast<double>(gpu.count())) /
                               static_cast<double>(total.count());
    gpu_boost_ = std::min(static_cast<Megahertz>(times(gpu_.clock(), gpu_overrun / 1e6)), spec->gpu_boost);
  }

  /// NaN within a second of the last reading.
  [[nodiscard]] double headroom() {
    if (now_ - read_at_ < second) return std::numeric_limits<double>::quiet_NaN();
    read_at_ = now_;
    return as_headroom(std::trunc(10 * skin_) / 10);
  }
  [[nodiscard]] double throttles_at() const { return as_headroom(heat_.throttle_at); }

  void set_scale(double pixels) { scale_ = std::clamp(pixels, scenario_.min_scale, 1.0); }

  template <class Policy>
  ClockedRun run(Policy& policy) && {
    while (now_ < Time{scenario_.length}) {
      const double earlier_scale = scale_;
      policy.before_frame(*this);
      if (frames_.size() == warm_up) tally_ = {.since = now_};
      tally_.scales += scale_;
      if (frames_.size() > warm_up && scale_ != earlier_scale) ++tally_.rescales;
      work_on_frame();
      frames_.back().desired = policy.before_present(*this);
      ++presented_;
    }
    while (is_queued()) sleep_until(next_latch());
    const double elapsed = std::chrono::duration<double>{now_ - tally_.since}.count();
    const double counted = static_cast<double>(frames_.size()) - warm_up;
    return {std::move(frames_),
            std::move(seconds_),
            heat_.other_watts + tally_.joules / elapsed,
            tally_.scales / counted,
            60 * tally_.rescales / elapsed,
            100 * std::chrono::duration<double>{tally_.throttled}.count() / elapsed};
  }

 private:
  static constexpr Duration tick = std::chrono::milliseconds{4};
  static constexpr Duration second = std::chrono::seconds{1};
  enum class Stream : unsigned char { hiccup = 1, lost, wake };

  struct Tally {
    Time since{};
    double joules = 0;
    double scales = 0;
    double rescales = 0;
    Duration throttled{};
  };

  /// From 0 to 999, and the same as the reference model draws for that event.
  static std::uint64_t chance(Stream stream, std::uint64_t event) {
    std::uint32_t bits = static_cast<std::uint32_t>(4 * event + static_cast<unsigned>(stream)) * 2'654'435'761U;
    bits = (bits ^ bits >> 15U) * 2'246'822'519U;
    return (bits ^ bits >> 13U) % 1000;
  }

  [[nodiscard]] double as_headroom(double degrees) const { return std::max(1 + (degrees - heat_.severe_at) / 30, 0.0); }
  [[nodiscard]] bool is_at(Duration period) const { return now_.time_since_epoch() % period == Duration{0}; }
  void govern_cpu() { cpu_.govern(now_ < hint_ends_ ? floor_ : 0, cap_percent_); }

  void work_on_frame() {
    const Time start = now_;
    if (start > (frames_.empty() ? Time{} : frames_.back().submitted)) cpu_.wake();
    const Work& row = trace_.work[frames_.size() % trace_.work.size()];
    const Scene& scene = *std::prev(
        std::ranges::upper_bound(scenario_.scenes, start.time_since_epoch() % scenario_.repeat, {}, &Scene::from));
    const auto cost = [](Duration time, double factor, double share) {
      return Duration{
          std::max<std::int64_t>(static_cast<std::int64_t>(static_cast<double>(time.count()) * factor * share), 1)};
    };
    cpu_.add_job(cost(row.cpu, scene.cpu, 1));
    govern_cpu();
    while (cpu_.is_busy()) step(Time::max());
    gpu_.add_job(cost(row.gpu, scene.gpu, 1 - scenario_.pixel_share + scenario_.pixel_share * scale_));
    frames_.push_back({start, now_, now_, Time::max()});
  }

  /// To the next event. At one instant the GPU ends, then the compositor latches, then the governors act.
  void step(Time limit) {
    const Time latch_at = next_latch();
    const Duration time = std::min(
        {std::min(limit, latch_at) - now_, tick - now_.time_since_epoch() % tick, cpu_.time_left(), gpu_.time_left()});
    const double joules = cpu_.work(time) + gpu_.work(time);
    tally_.joules += joules;
    joules_this_second_ += joules;
    if (cap_percent_ < 100) tally_.throttled += time;
    now_ += time;
    cpu_.take_finished();
    if (gpu_.take_finished()) {
      frames_[gpu_done_++].gpu_end = now_;
      if (gpu_.is_busy()) frames_[gpu_done_].gpu_start = now_;
    }
    if (now_ == latch_at) chance(Stream::hiccup, latches_ + 2) < scenario_.hiccups_per_1000 ? skip_latch() : latch();
    if (!is_at(tick)) return;
    if (is_at(second)) warm();
    if (is_at(heat_.poll)) throttle();
    if (is_at(scenario_.device.gpu_poll)) gpu_.govern(now_ < hint_ends_ ? gpu_boost_ : 0, cap_percent_);
    if (cpu_.is_busy()) govern_cpu();
  }

  void warm() {
    const double watts = heat_.other_watts + std::exchange(joules_this_second_, 0);
    skin_ += (scenario_.ambient + heat_.degrees_per_watt * watts - skin_) / heat_.time_constant_s;
    seconds_.push_back({frames_.size(), scale_, skin_});
  }

  void throttle() {
    if (skin_ >= heat_.throttle_at) {
      cap_percent_ = std::max(cap_percent_ - heat_.step_percent, heat_.least_percent);
    } else if (skin_ < heat_.throttle_at - heat_.hysteresis) {
      cap_percent_ = std::min<std::int64_t>(cap_percent_ + heat_.step_percent, 100);
    }
  }

  const Scenario& scenario_;
  const HeatSpec& heat_;
  Cpu cpu_;
  Gpu gpu_;
  std::size_t gpu_done_ = 0;
  std::uint64_t waits_ = 0;
  std::int64_t floor_ = 0;
  std::int64_t hint_error_ = 0;
  Megahertz gpu_boost_ = 0;
  Time hint_ends_{};
  double scale_ = 1;
  double skin_;
  double joules_this_second_ = 0;
  std::int64_t cap_percent_ = 100;
  Time read_at_{-second};
  Tally tally_;
  std::vector<Second> seconds_;
};

}  // namespace pace
