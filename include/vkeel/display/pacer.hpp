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
#include "detail/stride.hpp"
#include "detail/vsync_grid.hpp"
#include "pacing.hpp"

namespace vkeel {

/// What to wait for before the next frame starts. False when it may start now.
struct PacerWait {
  Time until{};  ///< Wait no longer than this.
  /// Not 0 while this frame is overdue on the GPU: stop waiting when it ends. Starting another would only fill the
  /// queue.
  std::uint64_t gpu_frame = 0;
  bool needed = false;  ///< False when there is nothing to wait for.

  /// `needed`.
  constexpr explicit operator bool() const { return needed; }
};

/// When to present a frame that has been submitted.
struct PresentAdvice {
  /// For `desiredPresentTime`: half a refresh before the one that is meant. Empty where the queue's order is enough.
  std::optional<Time> desired{};
  /// Unless the present is timed, sleep until this before presenting, or the frame may be shown early.
  Time not_before{};
  /// Optional. If it is true, wait for that frame's GPU work, report it, and present by `advise_present` instead.
  PacerWait first{};
};

/// What another policy asks of the rate, on top of the options. See `Stamina`.
struct RateLimits {
  std::uint32_t extra_refreshes = 0;  ///< Each frame is held for at least so many more than the target calls for.
  bool spares_gpu = false;            ///< The GPU's work can still be lightened, so only the CPU's may lower the rate.
};

/// Decides when each frame starts and when it should be shown.
/// Reports may come late, in any order or never, and those that make no sense are ignored. One thread at a time.
class Pacer {
 public:
  /// It knows nothing yet of the display or the load.
  explicit Pacer(const PacerOptions& options = {});

  /// As they were last set.
  [[nodiscard]] const PacerOptions& options() const { return options_; }
  /// They hold from the next frame.
  void set_options(const PacerOptions& options);

  /// They hold from the next frame. `Stamina` calls it.
  void set_limits(const RateLimits& limits);
  /// False if `PresentAdvice::desired` cannot be passed on. `PresentFeedback` sees to it.
  void set_times_presents(bool times) { times_presents_ = times; }

  /// What the display or the application says, as often as you like. Without it the refresh rate is taken to be the
  /// target, until `shown` tells.
  void set_refresh_period(Duration period, Time now);
  /// For a source that knows, as are `set_deadline` and `set_timeline`. Otherwise all that is learned from `shown`. A
  /// vsync or a timeline holds for two seconds; give one after each change of period.
  void set_vsync(Time vsync);
  /// How long before a vsync the compositor wants the frame.
  void set_deadline(Duration before_vsync);
  /// The period, a vsync and the deadline at once, as Choreographer tells them.
  void set_timeline(const DisplayTimeline& timeline);

  /// Between two refreshes that take a frame, which may be a multiple of what the display reports.
  [[nodiscard]] Duration refresh_period() const { return grid_.period(); }
  /// What `set_refresh_period` last gave, or 0.
  [[nodiscard]] Duration reported_period() const { return grid_.reported(); }
  /// Otherwise `refresh_period` is assumed.
  [[nodiscard]] bool knows_refresh_period() const { return grid_.has_period(); }
  /// From one frame to the next, now.
  [[nodiscard]] Duration frame_period() const { return interval() * period(); }
  /// From one frame to the next at the target rate.
  [[nodiscard]] Duration wanted_period() const { return wanted_interval_ * period(); }
  /// How long before a vsync a frame is planned to be ready.
  [[nodiscard]] Duration deadline() const { return deadline_.safe(); }
  /// For how many refreshes each frame is held.
  [[nodiscard]] std::uint32_t interval() const { return governor_.interval(); }
  /// Whether the options leave a slower rate.
  [[nodiscard]] bool can_slow_down() const { return governor_.can_slow_down(); }
  /// For a source that has to block to get an exact time: now it is worth that.
  [[nodiscard]] bool wants_exact_time(Time now) const;

  /// Ask again after each wait, having reported what has happened since. A wait for a start ends when the frame should
  /// begin, which is the later the more frames are queued. One for the GPU ends 100 ms after its frame was due.
  [[nodiscard]] PacerWait advise(Time now);
  /// Of the frame after the last that was begun.
  [[nodiscard]] PacerOutlook outlook(Time now) const;

  /// A frame that is never `submitted` keeps only its time step, and the next gets its id.
  FramePlan begin(Time now);
  /// For a frame that draws a simulation's tick, whose time step and time on screen it keeps.
  FramePlan begin(Time now, const Tick& tick);

  /// `blocked` is the time since `begin` that went on waiting for an image.
  PresentAdvice submitted(std::uint64_t id, Time now, Duration blocked = {});

  /// The advice of `submitted` again, in the light of what has been reported since.
  [[nodiscard]] PresentAdvice advise_present(std::uint64_t id, Time now);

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
  /// It is known not to have been shown. For a frame with no usable record, report nothing.
  void dropped(std::uint64_t id);

  /// For a new window or swapchain: forgets the queue, and keeps the game's time and what it knows of the load and the
  /// display.
  void restart();

  /// Each frame once, in order, when nothing more is likely to be learned of it. Those not taken are forgotten.
  [[nodiscard]] std::optional<FrameRecord> take_record();
  /// Each frame once, in order, as soon as the GPU has finished it.
  [[nodiscard]] std::optional<FrameWork> take_work();

 private:
  struct Frame {
    FrameRecord record;
    Time slot{};        ///< When the schedule takes it to be on screen. Unlike `record.shown`, it has no jitter.
    Time shown_from{};  ///< The first and the last refresh that can have been its own, once the display has told.
    std::optional<Time> shown_by{};
    std::optional<Time> desired{};
    std::optional<Tick> tick{};
    Time gpu_end{};  ///< Until it is done, the earliest that is likely.
    Duration overslept{};
    Duration cpu_load{};
    Duration work_allowed{};
    std::uint32_t interval = 1;
    bool is_excused = false;  ///< Its slip would say nothing of the load.
    bool is_unheld = false;   ///< There was no time to sleep before its present.
    bool gpu_done = false;
    bool is_settled = false;  ///< Its slot is no longer worked out afresh.
  };
  static constexpr std::uint64_t frames_kept = 16;

  [[nodiscard]] bool is_on() const { return options_.mode != PacingMode::off; }
  [[nodiscard]] bool is_free() const { return free_period_ != Duration{0}; }
  /// Neither the pacer nor the display holds frames back.
  [[nodiscard]] bool is_unbounded() const { return is_free() && !is_on(); }
  /// Otherwise frames follow each other by the clock.
  [[nodiscard]] bool is_on_grid() const { return !is_free() && grid_.has_phase(); }
  [[nodiscard]] Duration period() const { return is_free() ? free_period_ : grid_.period(); }
  [[nodiscard]] Duration notice() const { return is_free() ? Duration{0} : deadline_.assumed(); }
  [[nodiscard]] Frame& at(std::uint64_t id) { return frames_[id % frames_kept]; }
  [[nodiscard]] const Frame& at(std::uint64_t id) const { return frames_[id % frames_kept]; }
  [[nodiscard]] bool knows(std::uint64_t id) const { return id >= oldest_ && id < next_id_; }

  // When frames start and are presented: see pacer.ipp.
  void configure();
  [[nodiscard]] Duration free_period() const;
  [[nodiscard]] Duration lead() const;
  [[nodiscard]] Duration held_until() const;
  [[nodiscard]] bool cannot_hold() const;
  [[nodiscard]] Time refresh_from(Time time) const;
  [[nodiscard]] std::optional<Time> next_due(Time now) const;
  [[nodiscard]] Time choose_target(Time now) const;
  [[nodiscard]] PresentAdvice advise_on_grid(Frame& frame, Time now) const;
  [[nodiscard]] PresentAdvice advise_by_clock(Frame& frame, Time now) const;

  // What became of them: see pacer_feedback.ipp.
  [[nodiscard]] bool is_plausible(std::uint64_t id, Time time) const;
  [[nodiscard]] std::optional<Time> slot_before(std::uint64_t id) const;
  [[nodiscard]] Time likely_refresh(const Frame& frame) const;
  void forecast(Time now);
  void judge();
  void accept(Frame& frame, Time time, Time slot);
  void fill_gap_before(const Frame& frame);
  void learn_from(const Frame& frame);

  PacerOptions options_;
  RateLimits limits_;
  detail::VsyncGrid grid_;
  detail::StrideWatch stride_;
  detail::Deadline deadline_;
  detail::IntervalGovernor governor_;
  detail::WorkEstimate cpu_;
  detail::WorkEstimate gpu_;
  detail::WorkEstimate work_;  ///< From the planned start to the GPU's end, without queueing.
  Duration configured_period_{};
  Duration free_period_{};  ///< The cap's, where that is the rate.
  Duration free_delay_{};   ///< There, how long after its slot a frame is shown.
  std::uint32_t wanted_interval_ = 1;

  std::array<Frame, frames_kept> frames_{};
  std::uint64_t oldest_ = 1;
  std::uint64_t next_id_ = 1;
  std::uint64_t restarted_at_ = 1;
  std::uint64_t last_measured_ = 0;
  std::uint64_t next_judged_ = 1;
  std::uint64_t next_record_ = 1;
  std::uint64_t next_work_ = 1;
  bool is_begun_ = false;
  bool times_presents_ = true;
  Time gpu_free_{};
  Time last_gpu_end_{};
  Time last_shown_{};
  std::optional<Time> last_start_;
  std::optional<Time> last_target_;
  std::optional<Time> woken_for_;
  Time slept_for_{};  ///< The refresh that `woken_for_` aims at.
  Time asked_at_{};
  Duration between_frames_{};
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/pacer.ipp"
#include "detail/pacer_feedback.ipp"
#endif
