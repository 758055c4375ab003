// Sustained performance: connects the thermal state, dynamic resolution and ADPF performance hints to a `Pacer`.
// `Stamina` reads no clock and makes no system call. `FrameLoop` has the same behaviour built in. See docs/thermal.md.
//
//   while (const auto hint = stamina.update(pacer, tracker.heat())) report(*hint);
//   draw_at(stamina.scale());
#pragma once

#include "pacer.hpp"
#include "work_hint.hpp"

namespace vkeel {

/// Lowers the resolution, and then the frame rate, to meet the GPU's budget and avoid thermal throttling.
/// Use it from one thread at a time.
class Stamina {
 public:
  /// Creates a controller that may vary the resolution within `range`.
  explicit Stamina(const ScaleRange& range = {}) : range_(range) {}

  /// Replaces the range of dynamic resolution. Takes effect at the next `update`.
  void set_range(const ScaleRange& range) { range_ = range; }
  /// Returns the scale for the next frame.
  [[nodiscard]] RenderScale scale() const { return scale_; }
  /// Returns whether the frame rate is below the target in order to keep the phone cool.
  [[nodiscard]] bool is_cooling() const { return is_cooling_; }

  /// Returns the performance hint for the next finished frame, if there is one, and passes the thermal state to the
  /// pacer. Before each frame, call it until it returns nothing.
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
