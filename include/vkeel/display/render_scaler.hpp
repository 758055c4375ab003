// Dynamic resolution: suggests how many pixels to draw, so that the GPU meets its budget and a phone avoids thermal
// throttling. The scaler reads no clock and makes no system call. See docs/thermal.md.
#pragma once

#include <cstdint>
#include <optional>

#include "heat.hpp"
#include "pacing.hpp"
#include "render_scale.hpp"

namespace vkeel {

/// The dynamic resolution controller behind `Frame::render_scale`. Use it from one thread at a time.
/// The scale falls when the GPU uses over 94% of its budget for six frames or, if clocks scale, over 100% for 300 ms.
/// Near thermal throttling, the scale falls by one or two steps every 8 s. It rises at most every 8 s: by one step on a
/// warm phone, and otherwise as far as the GPU time allows. Each rise that does not last delays the next.
class RenderScaler {
 public:
  /// Sets whether the CPU and GPU clocks are fixed. See `PacingOptions::fixed_clocks`.
  constexpr void set_fixed_clocks(bool fixed_clocks) { fixed_clocks_ = fixed_clocks; }
  /// Sets the allowed range. If the range contains no step, the scaler uses the nearest step below `most`.
  constexpr void set_range(const ScaleRange& range) {
    const bool was_at_top = scale_.steps == most_;
    most_ = steps_within(range.most);
    least_ = most_;
    while (least_ > fewest_steps && RenderScale{least_ - 1}.pixels() >= range.least) --least_;
    scale_.steps = was_at_top ? most_ : detail::within(scale_.steps, least_, most_);
  }

  /// Returns the scale for the next frame.
  [[nodiscard]] constexpr RenderScale scale() const { return scale_; }
  /// Returns whether the scale is above the lowest allowed.
  [[nodiscard]] constexpr bool can_fall() const { return scale_.steps > least_; }

  /// Adds a frame's work, which had to fit in `budget`. The scale rises only while `may_rise` is true.
  constexpr void add(const FrameWork& work, Duration budget, const Heat& heat = {}, bool may_rise = true) {
    // Frames that began before a change tell nothing of it.
    if (changed_at_ && work.start <= *changed_at_) return;
    now_ = work.start;
    ++frames_;
    // A hitch counts as no more than twice the budget.
    busy_ += (detail::smaller(detail::ratio(work.gpu, budget), 2.0) - busy_) /
             static_cast<double>(detail::smaller(frames_, busy_memory));
    const bool is_over = detail::ratio(work.gpu, budget) > (fixed_clocks_ ? full : full_while_scaling);
    over_for_ = detail::larger(over_for_ + (is_over ? budget : -budget), Duration{0});
    const Duration since_change = changed_at_ ? now_ - *changed_at_ : forever;
    if (over_for_ >= detail::larger(frames_over * budget, fixed_clocks_ ? Duration{0} : clocks_rise_in)) {
      over_for_ = {};
      failures_ = has_risen_ && since_change < calm ? detail::smaller(failures_ + 1, most_doublings) : 0;
      change_to(detail::smaller(steps_for(), scale_.steps - 1), budget);
    } else if (since_change >= calm && heat.room() < too_warm) {
      change_to(scale_.steps - (heat.room() < too_hot ? 2 : 1), budget);
    } else if (since_change >= calm * (1 << failures_) && may_rise && heat.room() > cool) {
      rise(heat.room() > cold, budget);
    }
  }

 private:
  static constexpr int fewest_steps = 4;
  // Shares of the budget that the GPU is busy for.
  static constexpr double aim = 0.82;
  static constexpr double full = 0.94;
  static constexpr double full_while_scaling = 1;  ///< Governors go up to this by themselves.
  static constexpr std::int64_t busy_memory = 8;   ///< This and the next are in frames.
  static constexpr int frames_over = 6;
  static constexpr Duration clocks_rise_in = detail::ms(300);
  /// Between changes that can wait. It is about how long the heat's trend takes to show one.
  static constexpr Duration calm = detail::seconds(8);
  static constexpr int most_doublings = 3;  ///< Of that, after rises that did not last.
  // Of `Heat::room`.
  static constexpr double too_hot = -0.02;
  static constexpr double too_warm = 0.01;
  static constexpr double cool = 0.04;
  static constexpr double cold = 0.12;

  constexpr void rise(bool is_cold, Duration budget) {
    // Clocks that scale keep the GPU nearly busy whatever it could do, so only trying tells.
    const int on_trial = is_cold && failures_ == 0 ? 2 : 1;
    const int wanted = detail::larger(steps_for(), scale_.steps + (fixed_clocks_ ? 0 : on_trial));
    const int steps = is_cold ? wanted : detail::smaller(wanted, scale_.steps + 1);
    if (steps > scale_.steps) change_to(steps, budget);
  }

  static constexpr int steps_within(double pixels) {
    int steps = RenderScale::whole;
    while (steps > fewest_steps && RenderScale{steps}.pixels() > pixels) --steps;
    return steps;
  }

  /// As if all of the GPU's work followed the pixels.
  [[nodiscard]] constexpr int steps_for() const {
    return busy_ > 0 ? steps_within(scale_.pixels() * aim / busy_) : RenderScale::whole;
  }

  constexpr void change_to(int steps, Duration budget) {
    steps = detail::within(steps, least_, most_);
    if (steps == scale_.steps) return;
    over_for_ = {};
    has_risen_ = steps > scale_.steps;
    scale_.steps = steps;
    changed_at_ = now_ + budget + budget / 2;
    frames_ = 0;
  }

  RenderScale scale_;
  int least_ = RenderScale::whole;
  int most_ = RenderScale::whole;
  bool fixed_clocks_ = false;
  bool has_risen_ = false;
  Time now_{};
  std::optional<Time> changed_at_;
  std::int64_t frames_ = 0;
  double busy_ = 0;
  Duration over_for_{};
  int failures_ = 0;
};

}  // namespace vkeel
