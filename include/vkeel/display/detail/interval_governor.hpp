// Chooses for how many refreshes each frame is held.
#pragma once

#include <bit>

#include "recovery.hpp"
#include "work_estimate.hpp"

namespace vkeel::detail {

/// The fewest refreshes to a frame that give at most 2% more than the rate.
constexpr std::uint32_t refreshes_at(double rate, Duration period) {
  constexpr double allowance = 1.02;
  const Duration shortest = scaled(period_of(rate, period), 1 / allowance);
  return static_cast<std::uint32_t>((shortest + period - Duration{1}) / period);
}

class IntervalGovernor {
 public:
  struct Range {
    Duration period{};
    std::uint32_t least = 1;
    std::uint32_t most = 1;
    bool fixed_clocks = false;
    bool spares_gpu = false;  ///< Something else can still lighten the GPU's work, so only the CPU's lowers the rate.
  };

  [[nodiscard]] constexpr std::uint32_t interval() const { return interval_; }
  [[nodiscard]] constexpr bool can_slow_down() const { return interval_ < range_.most; }
  /// By how much the heaviest frames exceed their interval.
  [[nodiscard]] constexpr Duration overrun() const { return larger(load_.high() - budget(), Duration{0}); }
  [[nodiscard]] constexpr bool is_strained() const { return slips_ > slips_to_slow / 2; }
  /// A GPU that idles between late frames looks to its governor as if it needed no higher clock.
  [[nodiscard]] constexpr bool wants_gpu_busy() const { return !range_.fixed_clocks && heavy_ > 0; }

  /// If the rates have changed, it starts again from what the load is known to need. Clocks that scale hide that.
  constexpr void configure(const Range& range) {
    const bool is_same = magnitude(range.period - range_.period) < scaled(range.period, same_period) &&
                         range.least == range_.least && range.most == range_.most;
    range_ = range;
    if (is_same) return;
    recovery_ = {};
    change_to(range.fixed_clocks ? refreshes_for(load_.level()) : range.least);
  }

  /// A frame holds its image for up to `in_flight` before it is shown.
  constexpr void add_load(const Load& load, Duration in_flight) {
    load_.add(load.longer());
    recent_.follow(load, recent_memory);
    usual_.follow(load, usual_memory);
    const bool is_heavy = (range_.spares_gpu ? load.cpu : load.longer()) > scaled(budget(), clearly_heavy);
    heavy_ = within(heavy_ + (is_heavy ? 1 : -heavy_for_one_light), 0, heavy_frames);
    heavy_for_ = heavy_ > 0 ? heavy_for_ + load.longer() : Duration{0};
    if (heavy_ == heavy_frames && heavy_for_ >= grace()) {
      usual_ = recent_;
      slow_down(refreshes_for(load_.level()));
    } else if (recovery_.add({load, usual_, in_flight, budget(), budget() - range_.period}, range_.fixed_clocks) &&
               interval_ > range_.least) {
      change_to(smaller(refreshes_for(load_.level() + room_to_skip), interval_ - 1));
      recovery_.sped_up();
    }
  }

  /// Whether a frame of ordinary work reached the screen late. That is all that shows of a load that is only just too
  /// high, or that three images cannot hold.
  constexpr void add_outcome(bool slipped) {
    slipping_for_ = slips_ > 0 ? slipping_for_ + budget() : Duration{0};
    slips_ = within(slips_ + (slipped ? 1 : -slips_forgiven), 0.0, slips_to_slow);
    const bool is_for_gpu = recent_.cpu < scaled(budget(), tight);
    if (slips_ < slips_to_slow || slipping_for_ < grace() || (range_.spares_gpu && is_for_gpu)) return;
    slow_down(0);
  }

 private:
  static constexpr double same_period = 0.02;
  static constexpr int recent_memory = 4;  ///< This and the next are in frames.
  static constexpr int usual_memory = 16;
  static constexpr double clearly_heavy = 1.05;
  static constexpr int heavy_frames = 10;  ///< Bursts of hitches are shorter.
  static constexpr int heavy_for_one_light = 2;
  static constexpr double slips_to_slow = 6;
  static constexpr double slips_forgiven = 0.01;  ///< For each frame on time. More than that looks worse than slowing.
  static constexpr double tight = 0.95;
  static constexpr Duration room_to_skip = ms(1);      ///< For speeding up by several steps at once.
  static constexpr Duration clocks_rise_in = ms(300);  ///< Three polls of the slowest common GPU governor.

  [[nodiscard]] constexpr Duration budget() const { return interval_ * range_.period; }
  [[nodiscard]] constexpr Duration grace() const { return range_.fixed_clocks ? Duration{0} : clocks_rise_in; }
  [[nodiscard]] constexpr std::uint32_t refreshes_for(Duration time) const {
    return static_cast<std::uint32_t>((time + range_.period - Duration{1}) / range_.period);
  }

  constexpr void slow_down(std::uint32_t interval) {
    if (!can_slow_down()) return;
    recovery_.slowed(usual_);
    change_to(larger(interval, interval_ + 1));
  }

  constexpr void change_to(std::uint32_t interval) {
    interval_ = within(interval, range_.least, range_.most);
    heavy_ = 0;
    heavy_for_ = {};
    slips_ = 0;
  }

  Range range_;
  std::uint32_t interval_ = 1;
  WorkEstimate load_;
  Load recent_;
  Load usual_;
  Recovery recovery_;
  int heavy_ = 0;
  Duration heavy_for_{};
  Duration slipping_for_{};
  double slips_ = 0;
};

}  // namespace vkeel::detail
