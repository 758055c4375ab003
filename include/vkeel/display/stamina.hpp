// Joins heat, the render scale and performance hints to a `Pacer`, so that its rate lasts. It has no clock and makes no
// call: `FrameLoop` drives one, and an engine with its own pacer can too. See docs/stamina.md.
//
//   while (const auto hint = stamina.update(pacer, tracker.heat())) report(*hint);
//   draw_at(stamina.scale());
#pragma once

#include "pacer.hpp"
#include "render_scaler.hpp"
#include "work_hint.hpp"

namespace vkeel {

/// Sheds pixels, and then rate, to stay within the GPU's budget and below throttling. One thread at a time.
class Stamina {
 public:
  /// The range gives it room to lower the resolution.
  explicit Stamina(const ScaleRange& range = {}) { set_range(range); }

  /// It may be called at any time.
  void set_range(const ScaleRange& range) { scaler_.set_range(range); }
  /// What to draw the next frame at.
  [[nodiscard]] RenderScale scale() const { return scaler_.scale(); }
  /// Whether the rate is below the target in order to keep the phone cool.
  [[nodiscard]] bool is_cooling() const { return limits_.extra_refreshes > 0; }

  /// Before each frame begins, until it gives nothing. It reads each frame's work from the pacer, and limits its rate.
  [[nodiscard]] std::optional<WorkHint> update(Pacer& paced, const Heat& heat) {
    detail::Scheduler& pacer = detail::scheduler_of(paced);
    const std::optional<FrameWork> work = pacer.take_work();
    if (!work) {
      scaler_.set_fixed_clocks(pacer.options().fixed_clocks);
      limits_.spares_gpu = scaler_.can_fall();
      pacer.set_limits(limits_);
      return std::nullopt;
    }
    // The rate comes before the pixels, both ways.
    scaler_.add(*work, pacer.frame_period(), heat, pacer.frame_period() == pacer.wanted_period());
    cool_by_rate(pacer, heat, work->start);
    // A rate that was lowered for heat is the one that is wanted.
    return hint_for(*work, pacer.wanted_period() + limits_.extra_refreshes * pacer.refresh_period(), heat);
  }

 private:
  // Of `Heat::room`. Halving the rate halves the power, so these are far apart.
  static constexpr double too_warm = 0.005;
  static constexpr double cool = 0.15;
  static constexpr Duration calm = detail::seconds(30);  ///< For the heat's trend to show a change.

  void cool_by_rate(const detail::Scheduler& pacer, const Heat& heat, Time now) {
    if (changed_at_ && now - *changed_at_ < calm) return;
    if (heat.room() < too_warm && !scaler_.can_fall() && pacer.can_slow_down()) {
      const Duration slower_by = pacer.frame_period() - pacer.wanted_period();
      limits_.extra_refreshes = static_cast<std::uint32_t>(slower_by / pacer.refresh_period()) + 1;
      changed_at_ = now;
    } else if (heat.room() > cool && is_cooling()) {
      --limits_.extra_refreshes;
      changed_at_ = now;
    }
  }

  RenderScaler scaler_;
  detail::RateLimits limits_;
  std::optional<Time> changed_at_;
};

}  // namespace vkeel
