// All of `Pacer`, with the parts that only vkeel drives.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "../pacing.hpp"
#include "deadline.hpp"
#include "governor.hpp"
#include "stride.hpp"
#include "vsync_grid.hpp"

namespace vkeel::detail {

/// How the display takes frames.
enum class Presentation : unsigned char {
  fifo,              ///< One at each refresh, so each is held for whole refreshes.
  mailbox,           ///< The cap is the rate. One that divides the refresh rate keeps in step with it.
  immediate,         ///< The cap is the rate.
  variable_refresh,  ///< The cap is the rate, up to the refresh rate.
};

/// The members that have no comment are as in `FrameLoopOptions` and `PacingOptions`.
struct PacerSettings {
  PacingMode mode = PacingMode::automatic;
  double target_fps = 60;
  double slowest_fps = 20;
  Duration margin = std::chrono::microseconds{200};
  bool fixed_clocks = false;
  Presentation presentation = Presentation::fifo;  ///< It must match the swapchain's present mode.
  std::uint32_t images = 3;
};

/// What a pacer expects of the next frame.
struct PacerOutlook {
  Time start{};             ///< When it should begin.
  Time on_screen{};         ///< When it would then be shown.
  Duration frame_period{};  ///< From one frame to the next.
  Duration grid{};          ///< A late frame is late by a multiple of this; 0 if by any time.
};

/// A method with no comment is explained in `Pacer`.
class Scheduler {
 public:
  explicit Scheduler(const PacerSettings& options = {});

  [[nodiscard]] const PacerSettings& options() const { return options_; }
  void set_options(const PacerSettings& options);

  [[nodiscard]] Governor& governor() { return governor_; }
  [[nodiscard]] const Governor& governor() const { return governor_; }
  /// False if `PresentAdvice::desired` cannot be passed on. `PresentFeedback` sees to it.
  void set_times_presents(bool times) { times_presents_ = times; }

  /// Other windows may delay a start by a little, or cut a sleep short.
  void set_shares_thread(bool shares) { shares_thread_ = shares; }

  void set_refresh_period(Duration period, Time now);
  /// How long before a vsync the compositor wants the frame. It holds until the refresh rate changes.
  void set_deadline(Duration before_vsync);
  /// The period, a vsync and the deadline at once, as Choreographer tells them. The first two hold for two seconds.
  void set_timeline(const DisplayTimeline& timeline);
  /// The time of a frame callback of Choreographer's, where nothing tells when frames were shown.
  void saw_frame_callback(Time time);

  /// Between two refreshes that take a frame, which may be a multiple of what the display reports.
  [[nodiscard]] Duration refresh_period() const { return grid_.period(); }
  /// What `set_refresh_period` last gave, or 0.
  [[nodiscard]] Duration reported_period() const { return grid_.reported(); }
  /// Otherwise `refresh_period` is assumed.
  [[nodiscard]] bool knows_refresh_period() const { return grid_.has_period(); }
  /// From one frame to the next, now.
  [[nodiscard]] Duration frame_period() const { return interval() * period(); }
  /// From one frame to the next at the target rate, or at what heat has made of that.
  [[nodiscard]] Duration wanted_period() const { return governor_.wanted_interval() * period(); }
  /// From a frame's start to the GPU's end.
  [[nodiscard]] Duration usual_work() const { return work_.level(); }
  /// How long before a vsync a frame is planned to be ready.
  [[nodiscard]] Duration deadline() const { return deadline_.safe(); }
  /// For how many refreshes each frame is held.
  [[nodiscard]] std::uint32_t interval() const { return governor_.interval(); }
  /// For a source that has to block to get an exact time: now it is worth that.
  [[nodiscard]] bool wants_exact_time(Time now) const;

  [[nodiscard]] PacerWait advise(Time now);
  /// Of the frame after the last that was begun.
  [[nodiscard]] PacerOutlook outlook(Time now) const;

  FramePlan begin(Time now);
  /// For a frame that draws a simulation's tick, whose time step and time on screen it keeps.
  FramePlan begin(Time now, const Tick& tick);

  PresentAdvice submitted(std::uint64_t id, Time now, Duration blocked = {});

  [[nodiscard]] PresentAdvice advise_present(std::uint64_t id, Time now);

  void presented(std::uint64_t id, Time now);
  /// What the application does between a present and its next frame counts towards the load. Give it before `advise`.
  void worked_between_frames(Duration work);
  /// A wait that is no work has delayed the next frame, so its slip would say nothing of the load.
  void was_held_up() { was_held_up_ = true; }

  void gpu_done(std::uint64_t id, Time end, Duration busy, bool is_guess = false);

  void shown(std::uint64_t id, Time time);
  /// The same, from a source that was not looking at that moment.
  void shown_between(std::uint64_t id, Time after, Time by);
  void dropped(std::uint64_t id);

  void restart();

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
  [[nodiscard]] bool needs_holding() const { return !times_presents_ && interval() > 1 && is_on_grid(); }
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
  [[nodiscard]] std::uint64_t first_on_gpu() const;
  [[nodiscard]] std::optional<Time> slot_before(std::uint64_t id) const;
  [[nodiscard]] Time likely_refresh(const Frame& frame) const;
  void forecast(Time now);
  void judge();
  void accept(Frame& frame, Time time, Time slot);
  void fill_gap_before(const Frame& frame);
  void learn_from(const Frame& frame);

  PacerSettings options_;
  VsyncGrid grid_;
  StrideWatch stride_;
  Deadline deadline_;
  Governor governor_;
  WorkEstimate gpu_;
  WorkEstimate work_;  ///< From the planned start to the GPU's end, without queueing.
  Duration configured_period_{};
  Duration free_period_{};  ///< The cap's, where that is the rate.
  Duration free_delay_{};   ///< There, how long after its slot a frame is shown.

  std::array<Frame, frames_kept> frames_{};
  std::uint64_t oldest_ = 1;
  std::uint64_t next_id_ = 1;
  std::uint64_t restarted_at_ = 1;
  std::uint64_t last_measured_ = 0;
  std::uint64_t next_judged_ = 1;
  std::uint64_t next_record_ = 1;
  std::uint64_t next_work_ = 1;
  bool is_begun_ = false;
  bool was_held_up_ = false;
  bool times_presents_ = true;
  bool shares_thread_ = false;
  bool guesses_gpu_time_ = false;
  Time gpu_free_{};
  Time last_gpu_end_{};
  Time last_shown_{};
  std::optional<Time> last_start_;
  std::optional<Time> last_target_;
  std::optional<Time> woken_for_;
  Time slept_for_{};  ///< The refresh that `woken_for_` aims at.
  Time asked_at_{};
  Duration last_frame_period_{};
  Time rate_changed_at_{};
  Duration between_frames_{};
};

}  // namespace vkeel::detail

#ifndef VKEEL_SEPARATE_COMPILATION
#include "pacer.ipp"
#include "pacer_feedback.ipp"
#endif
