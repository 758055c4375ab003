// Decides when each frame starts and when it should be shown. It has no clock, thread, allocation or Vulkan call:
// `FrameLoop` drives one, and an engine with its own swapchain can too. See docs/pacing.md.
//
//   for (auto wait = pacer.advise(now()); wait; wait = pacer.advise(now())) { /* wait, then report what finished */ }
//   const vkeel::FramePlan plan = pacer.begin(now());
//   /* read input, record, submit */
//   const vkeel::PresentAdvice advice = pacer.submitted(plan.id, now());
//   /* present; later call gpu_done() and shown() */
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "detail/deadline.hpp"
#include "detail/interval_governor.hpp"
#include "detail/vsync_grid.hpp"
#include "pacing.hpp"

namespace vkeel {

/// What to wait for before the next frame starts. False when it may start now.
struct PacerWait {
  Time until{};
  /// Not 0 while this frame is overdue on the GPU: stop waiting when it ends. Starting another would only fill the
  /// queue.
  std::uint64_t gpu_frame = 0;
  bool needed = false;

  constexpr explicit operator bool() const { return needed; }
};

/// When to present a frame that has been submitted.
struct PresentAdvice {
  /// For `desiredPresentTime`: half a refresh before the one that is meant. Empty where the queue's order is enough.
  std::optional<Time> desired{};
  /// Where presents cannot be timed, sleep until this before presenting, or the frame may be shown early.
  Time not_before{};
};

/// Reports may come late, in any order or never, and those that make no sense are ignored. One thread at a time.
class Pacer {
 public:
  explicit Pacer(const PacerOptions& options = {});

  [[nodiscard]] const PacerOptions& options() const { return options_; }
  void set_options(const PacerOptions& options);

  /// What the display or the application says, as often as you like. Without it 60 Hz is assumed until `shown` tells.
  void set_refresh_period(Duration period, Time now);
  /// These two are for a source that knows, such as Choreographer. Otherwise they are learned from `shown`.
  /// Give a vsync after each change of period.
  void set_vsync(Time vsync);
  void set_deadline(Duration before_vsync);

  [[nodiscard]] Duration refresh_period() const { return period(); }
  [[nodiscard]] Duration deadline() const { return deadline_.safe(); }
  [[nodiscard]] std::uint32_t interval() const { return governor_.interval(); }
  /// For a source that has to block to get an exact time: now it is worth that.
  [[nodiscard]] bool wants_exact_time(Time now) const;

  /// Ask again after each wait, having reported what has happened since. No wait is longer than a few intervals.
  [[nodiscard]] PacerWait advise(Time now);

  /// A frame that is never `submitted` leaves no trace, and the next gets its id.
  FramePlan begin(Time now);

  /// `blocked` is the time since `begin` that went on waiting for an image.
  PresentAdvice submitted(std::uint64_t id, Time now, Duration blocked = {});

  /// Needed only if present is not called right after `submitted`.
  void presented(std::uint64_t id, Time now);
  /// What the application does between a present and its next frame counts towards the load. Give it before `advise`.
  void worked_between_frames(Duration work);

  /// The GPU worked on the frame for `busy`, until `end`.
  void gpu_done(std::uint64_t id, Time end, Duration busy);

  /// The frame reached the screen at this time.
  void shown(std::uint64_t id, Time time);
  /// The same, from a source that was not looking at that moment.
  void shown_between(std::uint64_t id, Time after, Time by);
  void dropped(std::uint64_t id);

  /// For a new window or swapchain: forgets the queue, and keeps what it knows of the load and the display.
  void restart();

  /// Each frame once, in order, when nothing more is likely to be learned of it. Those not taken are forgotten.
  [[nodiscard]] std::optional<FrameRecord> take_record();

 private:
  struct Frame {
    FrameRecord record;
    std::optional<Time> desired{};
    Time gpu_end{};  ///< Until it is done, the earliest that is likely.
    Duration overslept{};
    Duration cpu_load{};
    std::uint32_t interval = 1;
    bool is_excused = false;  ///< Its slip would say nothing of the load.
    bool gpu_done = false;
    bool is_judged = false;
  };
  /// Longer than this is a pause in a debugger.
  static constexpr Duration longest_work = detail::ms(1000);

  [[nodiscard]] bool is_on() const { return options_.mode != PacingMode::off; }
  [[nodiscard]] Duration period() const { return grid_.period(); }
  [[nodiscard]] Frame& at(std::uint64_t id) { return frames_[id % frames_.size()]; }
  [[nodiscard]] const Frame& at(std::uint64_t id) const { return frames_[id % frames_.size()]; }
  [[nodiscard]] bool knows(std::uint64_t id) const { return id >= oldest_ && id < next_id_; }
  /// A load that at times overruns its interval holds up the frames behind it, which needs more room.
  [[nodiscard]] Duration lead() const;

  [[nodiscard]] bool is_plausible(std::uint64_t id, Time time) const;

  /// When the last frame before this one that was not dropped is, or was, on screen.
  [[nodiscard]] std::optional<Time> shown_before(std::uint64_t id) const;

  [[nodiscard]] Time likely_refresh(const Frame& frame) const;

  /// Plays the display's queue forward, from the frames that are known to those that are not.
  void forecast(Time now);

  void judge(Frame& frame, const std::optional<Time>& earlier);

  /// One interval after the frame before.
  [[nodiscard]] std::optional<Time> next_due(Time now) const;

  /// When the next frame is due, unless there is no hope of that.
  [[nodiscard]] Time choose_target(Time now) const;

  void accept(Frame& frame, Time time);

  void learn_deadline(const Frame& frame);

  PacerOptions options_;
  detail::VsyncGrid grid_;
  detail::Deadline deadline_;
  detail::IntervalGovernor governor_;
  detail::WorkEstimate gpu_;
  detail::WorkEstimate work_;  ///< From the planned start to the GPU's end, without queueing.
  std::array<Frame, 16> frames_{};
  std::uint64_t oldest_ = 1;
  std::uint64_t next_id_ = 1;
  std::uint64_t restarted_at_ = 1;
  std::uint64_t taken_ = 1;
  bool is_begun_ = false;
  Time gpu_free_{};
  Time last_gpu_end_{};
  Time last_measured_{};
  std::optional<Time> last_target_;
  std::optional<Time> woken_for_;
  Time slept_for_{};  ///< The refresh that `woken_for_` aims at.
  Duration between_frames_{};
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/pacer.ipp"
#endif
