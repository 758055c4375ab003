// Decides when each frame starts and when it should be shown. It has no clock, thread, allocation or Vulkan call:
// `FrameLoop` drives one, and an engine with its own swapchain can too. See docs/pacing.md.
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

/// Decides when each frame starts and when it should be shown.
/// Reports may come late, in any order or never, and those that make no sense are ignored. One thread at a time.
class Pacer {
 public:
  /// Takes `mode`, `target_fps`, `slowest_fps`, `margin` and `fixed_clocks`, in that order and with the meanings that
  /// `FrameLoop` gives them: `Pacer{{.target_fps = 30}}`. By default it aims at 60 fps, on clocks that scale.
  explicit Pacer(const detail::PacerSettings& options = {}) : scheduler_(options) {}
  /// Replaces the options. Takes effect at the next frame.
  void set_options(const detail::PacerSettings& options) { scheduler_.set_options(options); }
  /// What the display or the application says, as often as you like. Without it the refresh rate is taken to be the
  /// target, until `shown` tells.
  void set_refresh_period(Duration period, Time now) { scheduler_.set_refresh_period(period, now); }

  /// Ask again after each wait, having reported what has happened since. A wait for a start ends when the frame should
  /// begin, which is the later the more frames are queued. One for the GPU ends 100 ms after its frame was due.
  [[nodiscard]] PacerWait advise(Time now) { return scheduler_.advise(now); }
  /// A frame that is never `submitted` keeps only its time step, and the next gets its id.
  FramePlan begin(Time now) { return scheduler_.begin(now); }
  /// `blocked` is the time since `begin` that went on waiting for an image.
  PresentAdvice submitted(std::uint64_t id, Time now, Duration blocked = {}) {
    return scheduler_.submitted(id, now, blocked);
  }
  /// The advice of `submitted` again, in the light of what has been reported since.
  [[nodiscard]] PresentAdvice advise_present(std::uint64_t id, Time now) { return scheduler_.advise_present(id, now); }
  /// Needed only if present is not called right after `submitted`.
  void presented(std::uint64_t id, Time now) { scheduler_.presented(id, now); }

  /// The GPU worked on the frame for `busy`, until `end`.
  void gpu_done(std::uint64_t id, Time end, Duration busy) { scheduler_.gpu_done(id, end, busy); }
  /// The frame reached the screen at this time.
  void shown(std::uint64_t id, Time time) { scheduler_.shown(id, time); }
  /// It is known not to have been shown. For a frame with no usable record, report nothing.
  void dropped(std::uint64_t id) { scheduler_.dropped(id); }

  /// For a new window or swapchain: forgets the queue, and keeps the game's time and what it knows of the load and the
  /// display.
  void restart() { scheduler_.restart(); }
  /// Each frame once, in order, when nothing more is likely to be learned of it. Those not taken are forgotten.
  [[nodiscard]] std::optional<FrameRecord> take_record() { return scheduler_.take_record(); }

 private:
  friend detail::Scheduler& detail::scheduler_of(Pacer& pacer);

  detail::Scheduler scheduler_;
};

inline detail::Scheduler& detail::scheduler_of(Pacer& pacer) { return pacer.scheduler_; }

}  // namespace vkeel
