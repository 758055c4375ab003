// Chooses for how many refreshes each frame is held, and how many pixels it has. For the GPU's load and for heat,
// pixels go first and come back last.
#pragma once

#include "../render_scaler.hpp"
#include "cooling.hpp"
#include "recovery.hpp"
#include "work_estimate.hpp"

namespace vkeel::detail {

/// The fewest refreshes to a frame that give at most 6% more than the rate, so that 60 on 63 Hz is not halved.
constexpr std::uint32_t refreshes_at(double rate, Duration period) {
  constexpr double allowance = 1.06;
  const Duration shortest = scaled(period_of(rate, period), 1 / allowance);
  return static_cast<std::uint32_t>((shortest + period - Duration{1}) / period);
}

class Governor {
 public:
  struct Range {
    Duration period{};
    std::uint32_t least = 1;
    std::uint32_t most = 1;
    bool fixed_clocks = false;
    std::uint32_t images = 3;
  };

  [[nodiscard]] constexpr std::uint32_t interval() const { return interval_; }
  /// The target's, or what heat has made of that.
  [[nodiscard]] constexpr std::uint32_t wanted_interval() const {
    return smaller(range_.least + cooling_.extra_refreshes(), range_.most);
  }
  [[nodiscard]] constexpr bool is_cooling() const { return wanted_interval() > range_.least; }
  /// Under a load that the slowest rate cannot hold, frames are shown as they come.
  [[nodiscard]] constexpr Duration frame_period() const {
    return heavy_ == heavy_frames ? larger(budget(), load_.level()) : budget();
  }
  [[nodiscard]] constexpr bool is_overloaded() const {
    return interval_ > wanted_interval() || heavy_for_ > 2 * clocks_rise_in;
  }
  /// The rate has fallen under a load that one more image might have held.
  [[nodiscard]] constexpr bool lacks_image() const { return lacks_image_; }
  [[nodiscard]] constexpr RenderScale scale() const { return scaler_.scale(); }
  /// By how much the heaviest frames exceed their interval.
  [[nodiscard]] constexpr Duration overrun() const { return larger(load_.high() - budget(), Duration{0}); }
  /// A GPU that idles between late frames looks to its governor as if it needed no higher clock.
  [[nodiscard]] constexpr bool wants_gpu_busy() const { return !range_.fixed_clocks && heavy_ > 0; }

  constexpr void set_conditions(const ScaleRange& scales, const Heat& heat) {
    if (scales.least != scales_.least || scales.most != scales_.most) scaler_.set_range(scales);
    scales_ = scales;
    heat_ = heat;
  }

  /// If the rates have changed, it starts again from what the load is known to need. Clocks that scale hide that.
  constexpr void configure(const Range& range) {
    const bool is_same = magnitude(range.period - range_.period) < scaled(range.period, same_period) &&
                         range.least == range_.least && range.most == range_.most && range.images == range_.images;
    range_ = range;
    scaler_.set_fixed_clocks(range.fixed_clocks);
    if (!is_same) start_again();
  }

  /// A frame holds its image for up to `in_flight` before it is shown.
  constexpr void add_load(const FrameWork& work, Duration in_flight) {
    in_flight_ = in_flight;
    recent_.follow({work.cpu, work.gpu}, recent_memory);
    follow_heat(work.start);
    adjust_scale(work);
    // The rate goes by the least work that the frame could be.
    const Load load{work.cpu, scaled(work.gpu, scaler_.can_fall() ? scales_.least / scale().pixels() : 1)};
    load_.add(load.longer());
    usual_.follow(load, usual_memory);
    const bool is_heavy = (scaler_.can_fall() ? load.cpu : load.longer()) > scaled(budget(), clearly_heavy);
    heavy_ = within(heavy_ + (is_heavy ? 1 : -heavy_for_one_light), 0, heavy_frames);
    heavy_for_ = heavy_ > 0 ? heavy_for_ + load.longer() : Duration{0};
    if (heavy_ == heavy_frames && heavy_for_ >= grace()) {
      usual_ = {recent_.cpu, scaler_.can_fall() ? load.gpu : recent_.gpu};
      slow_down(refreshes_for(load_.level()));
    } else if (recovery_.add({load, usual_, is_crowded(budget() - range_.period), budget(), budget() - range_.period},
                             range_.fixed_clocks) &&
               interval_ > wanted_interval()) {
      change_to(smaller(refreshes_for(load_.level() + room_to_skip), interval_ - 1));
      recovery_.sped_up();
    }
  }

  /// Whether a frame of ordinary work reached the screen late. That is all that shows of a load that is only just too
  /// high, or that three images cannot hold.
  constexpr void add_outcome(bool slipped) {
    slipping_for_ = slips_ > 0 ? slipping_for_ + budget() : Duration{0};
    slips_ = within(slips_ + (slipped ? 1 : -slips_forgiven), 0.0, slips_to_slow);
    if (slips_ == slips_to_slow && slipping_for_ >= grace() && !pixels_may_help() && !is_idle()) slow_down(0);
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
  static constexpr double tight = 0.95;           ///< This and the next two are shares of the interval.
  static constexpr double gpu_matters = 0.5;
  static constexpr double heats_nothing = 0.15;
  static constexpr Duration room_to_skip = ms(1);      ///< For speeding up by several steps at once.
  static constexpr Duration clocks_rise_in = ms(300);  ///< Three polls of the slowest common GPU governor.

  [[nodiscard]] constexpr Duration budget() const { return interval_ * range_.period; }
  [[nodiscard]] constexpr Duration grace() const { return range_.fixed_clocks ? Duration{0} : clocks_rise_in; }
  [[nodiscard]] constexpr std::uint32_t refreshes_for(Duration time) const {
    return static_cast<std::uint32_t>((time + range_.period - Duration{1}) / range_.period);
  }

  [[nodiscard]] constexpr bool is_crowded(Duration frame_period) const {
    return in_flight_ > (range_.images - 1) * frame_period;
  }
  [[nodiscard]] constexpr bool pixels_may_help() const {
    return scaler_.can_fall() && recent_.cpu < scaled(budget(), tight) && recent_.gpu > scaled(budget(), gpu_matters);
  }

  constexpr void follow_heat(Time now) {
    const std::uint32_t before = wanted_interval();
    const bool may_slow = !scaler_.can_fall() && interval_ < range_.most && !is_idle();
    if (cooling_.update(now, heat_, may_slow ? interval_ + 1 - range_.least : 0)) {
      scaler_.set_range({scales_.most, scales_.most});
      scaler_.set_range(scales_);
    }
    if (wanted_interval() != before) start_again();
  }
  [[nodiscard]] constexpr bool is_idle() const { return recent_.cpu + recent_.gpu < scaled(budget(), heats_nothing); }

  constexpr void adjust_scale(FrameWork work) {
    const RenderScale before = scale();
    // Frames that keep slipping count as too heavy, though their work seems to fit.
    if (slips_ > slips_to_slow / 2 && pixels_may_help()) work.gpu = larger(work.gpu, scaled(budget(), clearly_heavy));
    const bool is_held_by_cpu = recovery_.failed_at().cpu > scaled(budget() - range_.period, tight);
    const bool may_rise = !is_cooling() && (interval_ == range_.least || is_held_by_cpu);
    scaler_.add(work, budget(), cooling_.heat(), may_rise);
    if (scale() != before) slips_ = 0;
  }

  constexpr void start_again() {
    recovery_ = {};
    change_to(range_.fixed_clocks ? refreshes_for(load_.level()) : 0);
  }

  constexpr void slow_down(std::uint32_t interval) {
    if (interval_ == range_.most) return;
    // A GPU that waits for images never looks busy enough for a higher clock.
    lacks_image_ = lacks_image_ || (is_crowded(budget()) && (!range_.fixed_clocks || usual_.longer() < budget()));
    recovery_.slowed(usual_);
    change_to(larger(interval, interval_ + 1));
  }

  constexpr void change_to(std::uint32_t interval) {
    interval_ = within(interval, wanted_interval(), range_.most);
    heavy_ = 0;
    heavy_for_ = {};
    slips_ = 0;
  }

  Range range_;
  ScaleRange scales_;
  Heat heat_;
  RenderScaler scaler_;
  Cooling cooling_;
  std::uint32_t interval_ = 1;
  WorkEstimate load_;
  Load recent_;
  Load usual_;
  Recovery recovery_;
  int heavy_ = 0;
  Duration heavy_for_{};
  Duration slipping_for_{};
  double slips_ = 0;
  Duration in_flight_{};
  bool lacks_image_ = false;
};

}  // namespace vkeel::detail
