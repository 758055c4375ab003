// Joins heat, the render scale and performance hints to a `Pacer`, so that its rate lasts. It has no clock and makes no
// call: `FrameLoop` drives one, and an engine with its own pacer can too. See docs/stamina.md.
//
//   while (const auto hint = stamina.update(pacer, tracker.heat())) report(*hint);
//   draw_at(stamina.scale());
#pragma once

#include "pacer.hpp"
#include "work_hint.hpp"

namespace vkeel {

/// Sheds pixels, and then rate, to stay within the GPU's budget and below throttling. One thread at a time.
class Stamina {
 public:
  /// The range gives it room to lower the resolution.
  explicit Stamina(const ScaleRange& range = {}) : range_(range) {}

  /// Takes effect at the next `update`.
  void set_range(const ScaleRange& range) { range_ = range; }
  /// What to draw the next frame at.
  [[nodiscard]] RenderScale scale() const { return scale_; }
  /// Whether the rate is below the target in order to keep the phone cool.
  [[nodiscard]] bool is_cooling() const { return is_cooling_; }

  /// Before each frame begins, until it gives nothing. It tells the pacer of the heat, and takes each frame's work.
  [[nodiscard]] std::optional<WorkHint> update(Pacer& paced, const Heat& heat) {
    detail::Scheduler& pacer = detail::scheduler_of(paced);
    // A rate that was lowered for heat is the one that is wanted.
    if (const std::optional<FrameWork> work = pacer.take_work()) return hint_for(*work, pacer.wanted_period(), heat);
    pacer.governor().set_conditions(range_, heat);
    scale_ = pacer.governor().scale();
    is_cooling_ = pacer.governor().is_cooling();
    return std::nullopt;
  }

 private:
  ScaleRange range_;
  RenderScale scale_;
  bool is_cooling_ = false;
};

}  // namespace vkeel
