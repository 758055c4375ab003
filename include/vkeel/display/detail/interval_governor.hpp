// Chooses for how many refreshes each frame is held.
#pragma once

#include <bit>

#include "work_estimate.hpp"

namespace vkeel::detail {

class IntervalGovernor {
 public:
  [[nodiscard]] constexpr std::uint32_t interval() const { return interval_; }

  /// By how much the heaviest frames exceed their interval.
  [[nodiscard]] Duration overrun() const { return larger(load_.high() - interval_ * period_, Duration{0}); }

  /// If anything has changed, it starts again from what the load is known to need.
  void configure(const PacerOptions& options, Duration period) {
    const auto refreshes_in = [&](Duration time) {
      return static_cast<std::uint32_t>(larger<Duration::rep>(time / period, 1));
    };
    const Duration target = period_of(options.target_fps, period);
    const std::uint32_t least =
        options.mode == PacingMode::off ? 1 : refreshes_in(scaled(target, 1 / 1.02) + period - Duration{1});
    const std::uint32_t most =
        options.mode != PacingMode::automatic
            ? least
            : larger(least, refreshes_in(scaled(period_of(options.slowest_fps, ms(1000)), 1.02)));
    const bool same_period = larger(period - period_, period_ - period) < period / 50;
    period_ = period;
    if (same_period && least == least_ && most == most_) return;
    least_ = least;
    most_ = most;
    change_to(refreshes_for(load_.level()));
  }

  /// `load` is the longer of a frame's CPU and GPU time, since the two overlap.
  void add_load(Duration load) {
    load_.add(load);
    const Duration budget = interval_ * period_;
    since_change_ = smaller(since_change_ + budget, ms(1e6));
    // Ten clearly too heavy frames of the last twelve are a new load, and no burst of hitches.
    heavy_ = heavy_ << 1U | (load > scaled(budget, 1.05) ? 1U : 0U);
    if (std::popcount(heavy_ & 0xFFFU) >= 10) {
      slow_down(refreshes_for(load_.level()));
      return;
    }

    // One frame in eight that would not have fitted is enough to stay.
    const bool would_fit = load + ms(0.3) <= budget - period_;
    roomy_for_ = larger(roomy_for_ + (would_fit ? budget : -7 * budget), Duration{0});
    if (roomy_for_ >= patience_ && interval_ > least_) {
      change_to(smaller(refreshes_for(load_.level() + ms(1)), interval_ - 1));
      sped_up_ = true;
    }
  }

  /// A load that is just too high shows only in frames that slip, one every so often. A burst of hitches also makes
  /// them slip, but leaves the load's level low. Six slips in 64 frames is where a slower rate looks better.
  void add_outcome(bool slipped) {
    slips_ = slips_ << 1U | (slipped ? 1U : 0U);
    const bool is_tight = load_.level() + 2 * load_.spread() > interval_ * period_;
    if (slipped && is_tight && std::popcount(slips_) >= 6) slow_down(0);
  }

 private:
  [[nodiscard]] constexpr std::uint32_t refreshes_for(Duration time) const {
    return static_cast<std::uint32_t>(smaller<Duration::rep>((time + period_ - Duration{1}) / period_, most_));
  }

  constexpr void slow_down(std::uint32_t interval) {
    if (interval_ == most_) return;
    // A faster rate that did not last is tried less soon each time, so that the rate does not flap.
    const bool did_not_last = sped_up_ && since_change_ < larger(2 * patience_, ms(3000));
    patience_ = did_not_last ? smaller(2 * patience_, ms(16'000)) : ms(500);
    change_to(larger(interval, interval_ + 1));
  }

  constexpr void change_to(std::uint32_t interval) {
    interval_ = within(interval, least_, most_);
    heavy_ = 0;
    slips_ = 0;
    roomy_for_ = since_change_ = {};
    sped_up_ = false;
  }

  WorkEstimate load_;
  Duration period_{};
  std::uint32_t least_ = 1;
  std::uint32_t most_ = 1;
  std::uint32_t interval_ = 1;
  std::uint32_t heavy_ = 0;  ///< A bit for each of the latest frames.
  std::uint64_t slips_ = 0;  ///< Likewise.
  Duration roomy_for_{};
  Duration since_change_{};
  Duration patience_ = ms(500);
  bool sped_up_ = false;
};

}  // namespace vkeel::detail
