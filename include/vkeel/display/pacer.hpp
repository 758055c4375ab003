// `Pacer` decides when each frame starts and when it should be shown. It uses no clock, thread, allocation or Vulkan
// header. `FrameLoop` contains one, and an engine with its own swapchain can use one directly. See docs/pacing.md.
//
//   for (auto wait = pacer.advise(now()); wait; wait = pacer.advise(now())) { /* wait, then report what finished */ }
//   const vkeel::FramePlan plan = pacer.begin(now());
//   /* read input, record, submit */
//   const vkeel::PresentAdvice advice = pacer.submitted(plan.id, now());
//   /* present; later call gpu_done() and shown() */
#pragma once

#include "detail/scheduler.hpp"

namespace vkeel {
class Pacer;
namespace detail {
inline Scheduler& scheduler_of(Pacer& pacer);
}

/// A frame pacer, which decides when each frame starts and when it should be shown.
/// Reports may arrive late, in any order or never. The pacer ignores implausible reports. Use it from one thread at a
/// time.
class Pacer {
 public:
  /// Creates a pacer, as in `Pacer{{.target_fps = 30}}`. The options are `mode`, `target_fps`, `slowest_fps`, `margin`
  /// and `fixed_clocks`, in that order, with the same meanings as in `FrameLoop`. The defaults are 60 fps and clocks
  /// that scale.
  explicit Pacer(const detail::PacerSettings& options = {}) : scheduler_(options) {}
  /// Replaces the options. Takes effect at the next frame.
  void set_options(const detail::PacerSettings& options) { scheduler_.set_options(options); }
  /// Sets the display's refresh period. You may call it at any time. Without it, the pacer assumes that the refresh
  /// rate equals the target until it can measure the rate from `shown`.
  void set_refresh_period(Duration period, Time now) { scheduler_.set_refresh_period(period, now); }

  /// Returns what to wait for before the next frame. After each wait, report any news and call it again.
  /// A wait for a frame's start is longer when more frames are queued. A wait for the GPU ends at most 100 ms after its
  /// frame was due.
  [[nodiscard]] PacerWait advise(Time now) { return scheduler_.advise(now); }
  /// Starts a frame and returns its plan. If the frame is never `submitted`, its time step still counts and the next
  /// frame reuses its id.
  FramePlan begin(Time now) { return scheduler_.begin(now); }
  /// Reports a frame's submit, and returns when to present it. `blocked` is the time since `begin` that was spent
  /// waiting for a swapchain image.
  PresentAdvice submitted(std::uint64_t id, Time now, Duration blocked = {}) {
    return scheduler_.submitted(id, now, blocked);
  }
  /// Returns the advice of `submitted` again, updated with the reports since then.
  [[nodiscard]] PresentAdvice advise_present(std::uint64_t id, Time now) { return scheduler_.advise_present(id, now); }
  /// Reports the time of a present. Call it only if the present does not directly follow `submitted`.
  void presented(std::uint64_t id, Time now) { scheduler_.presented(id, now); }

  /// Reports that the GPU finished the frame at `end`, after working on it for `busy`.
  void gpu_done(std::uint64_t id, Time end, Duration busy) { scheduler_.gpu_done(id, end, busy); }
  /// Reports when the frame reached the screen.
  void shown(std::uint64_t id, Time time) { scheduler_.shown(id, time); }
  /// Reports that the frame was never shown. If a frame has no usable timing record, report nothing.
  void dropped(std::uint64_t id) { scheduler_.dropped(id); }

  /// Forgets the queued frames. Call it for each new window or swapchain. The pacer keeps the game's time and its
  /// estimates of the load and the display.
  void restart() { scheduler_.restart(); }
  /// Returns the next completed frame's record, if there is one. Each frame is returned once, in order, when no more
  /// reports are expected for it. Records that are not taken are eventually discarded.
  [[nodiscard]] std::optional<FrameRecord> take_record() { return scheduler_.take_record(); }

 private:
  friend detail::Scheduler& detail::scheduler_of(Pacer& pacer);

  detail::Scheduler scheduler_;
};

inline detail::Scheduler& detail::scheduler_of(Pacer& pacer) { return pacer.scheduler_; }

}  // namespace vkeel
