// When frames start, and when they are presented.
#pragma once

#include <utility>

#include "../../core/detail/begin.ipp"
#include "pacer_numbers.hpp"
#include "scheduler.hpp"

namespace vkeel::detail {

VKEEL_INLINE Scheduler::Scheduler(const PacerSettings& options) { set_options(options); }

VKEEL_INLINE void Scheduler::set_options(const PacerSettings& options) {
  options_ = options;
  options_.margin = within(options.margin, Duration{0}, pacer::longest_margin);
  const double rate = options.target_fps < match_display ? options.target_fps : 0;
  grid_.assume_period(period_of(rate, period_of(PacerSettings{}.target_fps, {})));
  configure();
}

VKEEL_INLINE void Scheduler::set_refresh_period(Duration period, Time now) {
  grid_.report_period(period, now);
  configure();
}

VKEEL_INLINE void Scheduler::set_deadline(Duration before_vsync) { deadline_.set(before_vsync, before_vsync); }

VKEEL_INLINE void Scheduler::set_timeline(const DisplayTimeline& timeline) {
  grid_.set_timeline(timeline.vsync, timeline.period);
  configure();
  set_deadline(timeline.deadline);
}

VKEEL_INLINE void Scheduler::saw_frame_callback(Time time) {
  grid_.observe(time);
  configure();
  deadline_.set(scaled(grid_.period(), pacer::latest_latch), scaled(grid_.period(), pacer::earliest_latch));
}

VKEEL_INLINE bool Scheduler::wants_exact_time(Time now) const {
  if (!is_on() || is_free()) return false;
  if (!grid_.has_period()) return last_shown_ == Time{} || grid_.creep() > Duration{0};
  // Each gap is as long as the rate has lasted, so the period and the deadline are known before they can do harm.
  const Duration gap =
      within(grid_.last_seen() - rate_changed_at_, pacer::phase_first_holds_for, pacer::phase_holds_for);
  return !grid_.has_phase() || now - grid_.last_seen() > gap;
}

VKEEL_INLINE PacerWait Scheduler::advise(Time now) {
  asked_at_ = now;
  forecast(now);
  if (!is_on() || governor_.wants_gpu_busy()) return {now};
  for (std::uint64_t id = first_on_gpu(); id < next_id_; ++id) {
    const Frame& frame = at(id);
    const Time give_up = frame.record.target + pacer::longest_gpu_wait;
    // After a hitch on the CPU, the GPU still gets its usual time.
    const Time overdue = larger(frame.record.target - notice(), frame.record.submitted + gpu_.high());
    if (now >= overdue && now < give_up) return {give_up, id, true};
  }
  const std::optional<Time> due = next_due(now);
  if (!due) {
    // A new swapchain has no queue to go by, but the cap still holds.
    const Time start = last_start_ ? smaller(*last_start_, now) + frame_period() : now;
    if (start <= now) return {now};
    woken_for_ = start;
    return {start, 0, true};
  }
  // A wake-up that came late must not lead to a wait for a later refresh, which could come late again.
  if (woken_for_ && now >= *woken_for_ && *due < slept_for_ + period() / 2) return {now};
  const Time target = choose_target(now);
  Time start = target - lead();
  if (!grid_.has_period()) start = larger(start, last_shown_ + grid_.stall());
  if (start <= now) return {now};
  woken_for_ = start;
  slept_for_ = target;
  return {start, 0, true};
}

VKEEL_INLINE PacerOutlook Scheduler::outlook(Time now) const {
  const Time target = is_begun_ ? at(next_id_).record.target + frame_period() : choose_target(now);
  return {target - lead(), target + free_delay_, frame_period(), is_on_grid() ? period() : Duration{0}};
}

VKEEL_INLINE FramePlan Scheduler::begin(Time now) {
  if (next_id_ - oldest_ == frames_kept) ++oldest_;
  forecast(now);
  const Time target = choose_target(now);
  // Waking late counts as work, so the lead comes to cover it. A wait for an image after that does not.
  const Time awake = smaller(now, asked_at_ + pacer::longest_acquire);
  const Duration overslept = within(awake - woken_for_.value_or(awake), Duration{0}, period());
  woken_for_.reset();
  last_start_ = now - overslept;

  // After a frame that was dropped, this one may be for the same refresh.
  const Duration shortest = is_on() && !is_begun_ ? period() : Duration{0};
  Duration step = last_target_ ? larger(target - *last_target_, shortest) : frame_period();
  if (is_on_grid()) step = times_in(step, period()) * period();
  step = smaller(step, larger(pacer::longest_step, frame_period()));
  last_target_ = target;
  if (magnitude(std::exchange(last_frame_period_, frame_period()) - frame_period()) > period() / 8)
    rate_changed_at_ = now;

  at(next_id_) = {.record = {.id = next_id_, .start = now, .target = target, .refresh_period = period()},
                  .slot = target,
                  .overslept = overslept,
                  .work_allowed = work_.high(),
                  .interval = interval(),
                  // On a display of unknown rate, frames may slip because the target is above it.
                  .is_excused = std::exchange(was_held_up_, false) || !is_on() || !grid_.has_period()};
  is_begun_ = true;
  return {next_id_, target + free_delay_, step, interval()};
}

VKEEL_INLINE FramePlan Scheduler::begin(Time now, const Tick& tick) {
  const FramePlan plan = begin(now);
  at(plan.id).tick = tick;
  return {plan.id, tick.on_screen, tick.step, plan.interval};
}

VKEEL_INLINE PresentAdvice Scheduler::submitted(std::uint64_t id, Time now, Duration blocked) {
  if (id != next_id_ || !is_begun_) return {};
  is_begun_ = false;
  Frame& frame = at(next_id_++);
  frame.record.submitted = frame.record.presented = now;
  frame.record.cpu = within(now - frame.record.start - blocked, Duration{0}, pacer::longest_work);
  const Duration simulation = frame.tick ? smaller(frame.tick->work, pacer::longest_work) : Duration{0};
  frame.cpu_load = larger(frame.record.cpu + between_frames_, simulation);
  grid_.count_frame();
  return advise_present(id, now);
}

VKEEL_INLINE PresentAdvice Scheduler::advise_present(std::uint64_t id, Time now) {
  forecast(now);
  if (!is_on() || !knows(id)) return {std::nullopt, now};
  return is_on_grid() ? advise_on_grid(at(id), now) : advise_by_clock(at(id), now);
}

VKEEL_INLINE void Scheduler::presented(std::uint64_t id, Time now) {
  if (knows(id)) at(id).record.presented = now;
}

VKEEL_INLINE void Scheduler::worked_between_frames(Duration work) {
  between_frames_ = within(work, Duration{0}, pacer::longest_work);
}

VKEEL_INLINE void Scheduler::restart() {
  restarted_at_ = next_id_;
  woken_for_.reset();
  for (std::uint64_t id = oldest_; id < next_id_; ++id) at(id).gpu_done = true;
  next_work_ = next_id_;
}

VKEEL_INLINE void Scheduler::configure() {
  if (magnitude(grid_.period() - configured_period_) > scaled(grid_.period(), pacer::new_rate)) {
    configured_period_ = grid_.period();
    deadline_.learn_again();
    stride_ = {};
    next_judged_ = next_id_ + 1;  // Those under way were planned for the old rate.
  }
  free_period_ = free_period();
  if (!is_free()) free_delay_ = {};
  const std::uint32_t least = is_on() ? refreshes_at(options_.target_fps, period()) : 1;
  std::uint32_t most = least;
  // With a free cap a heavy frame is simply shown later, so there is no stutter to avoid.
  if (options_.mode == PacingMode::automatic && !is_free()) {
    const Duration slowest = period_of(options_.slowest_fps, seconds(1));
    most = larger(most, static_cast<std::uint32_t>(scaled(slowest, pacer::slowest_by) / period()));
  }
  governor_.configure({period(), least, most, options_.fixed_clocks, options_.images});
}

/// 0 where frames are held for whole refreshes.
VKEEL_INLINE Duration Scheduler::free_period() const {
  if (options_.presentation == Presentation::fifo) return {};
  const Duration refresh = grid_.period();
  if (!is_on()) return refresh;
  const Duration cap = options_.target_fps < match_display ? period_of(options_.target_fps, refresh) : refresh;
  if (options_.presentation == Presentation::immediate) return cap;
  if (options_.presentation == Presentation::variable_refresh) return larger(cap, refresh);
  const Duration off_step = magnitude(cap - times_in(cap, refresh) * refresh);
  return off_step > scaled(cap, pacer::in_step) ? cap : Duration{0};
}

/// From a frame's start to the screen.
VKEEL_INLINE Duration Scheduler::lead() const {
  // With nothing to hold it back, an early frame is as bad as a late one.
  const Duration centred = work_.level() + (period() + deadline_.too_little() + notice()) / 2;
  if (cannot_hold() || (shares_thread_ && needs_holding())) return centred;
  // A governor that hunts between two clocks will soon make the work as long as it was: up to an interval for each.
  const Duration hunted = smaller(work_.plateau(), 2 * frame_period()) + pacer::spreads_over_plateau * work_.spread();
  Duration work = options_.fixed_clocks ? work_.high() : larger(work_.high(), hunted);
  if (guesses_gpu_time_ && !options_.fixed_clocks && !needs_holding())
    work = larger(work, work_.high() - gpu_.level() + frame_period());
  // A load that at times overruns its interval holds up the frames behind it, which needs more room.
  const Duration lead = work + pacer::overruns_covered * governor_.overrun() + options_.margin + notice();
  if (shares_thread_ && is_on_grid()) return lead + period() / 2;
  // A miss that nothing would show must not be risked.
  if (needs_holding() && next_id_ > last_measured_ + frames_kept) return larger(lead, centred);
  // A frame that is early enough for a barred refresh takes it if the bar has gone, and otherwise loses nothing.
  const bool tests_stride = next_id_ % pacer::frames_between_stride_tests == 0;
  return tests_stride ? lead + (grid_.period() - grid_.panel_period()) : lead;
}

VKEEL_INLINE Time Scheduler::refresh_from(Time time) const { return is_on_grid() ? grid_.at_or_after(time) : time; }

/// One interval after the frame before.
VKEEL_INLINE std::optional<Time> Scheduler::next_due(Time now) const {
  const std::optional<Time> earlier = slot_before(next_id_);
  if (!earlier || is_unbounded()) return std::nullopt;
  const Time due = *earlier + frame_period() + grid_.creep();
  // No queue is this long, so something was misreported.
  const Time latest = now + frame_period() + pacer::longest_queue * period();
  const Time refresh = is_on_grid() ? grid_.nearest(due) : due;
  return refresh <= latest ? refresh : smaller(refresh, refresh_from(latest + lead()));
}

/// When the next frame is due, unless there is no hope of that.
VKEEL_INLINE Time Scheduler::choose_target(Time now) const {
  const std::optional<Time> due = next_due(now);
  const Duration work = is_on() && due ? work_.low() : work_.typical();
  const Time earliest = larger(now + work, gpu_free_ + gpu_.low()) + notice();
  return larger(due.value_or(now), refresh_from(earliest));
}

VKEEL_INLINE PresentAdvice Scheduler::advise_on_grid(Frame& frame, Time now) const {
  // The frame before may have turned out late since this one began.
  const Duration cadence = frame.interval * period();
  Time aim = grid_.nearest(slot_before(frame.record.id).value_or(frame.record.target - cadence) + cadence);
  frame.is_unheld = cannot_hold();
  if (frame.is_unheld) aim = smaller(aim, grid_.nearest(frame.record.target));
  frame.slot = larger(frame.slot, aim);
  // Android drops a timed frame whose successor is due too, so a frame is timed only where it must be.
  if (frame.interval == 1) return {std::nullopt, now};
  frame.desired = aim - period() + grid_.panel_period() / 2;
  // A frame that its own GPU work holds back needs no sleep.
  const bool sleeps = frame.gpu_end < aim - held_until();
  const Time next_start = frame.is_unheld ? aim + cadence - lead() : aim;
  // Until the frame before is off the GPU it may yet be late, and this one would then cut its time on screen short.
  const Frame& before = at(frame.record.id - 1);
  const PacerWait first{before.record.target + pacer::longest_gpu_wait, before.record.id,
                        knows(before.record.id) && !before.gpu_done};
  return {frame.desired, sleeps ? larger(now, smaller(aim - held_until(), next_start)) : now, first};
}

/// From when a present is too late for the refresh before its own, to its own. If the deadline is much shorter than it
/// is thought to be, the second of the two shows that, at the cost of one early frame.
VKEEL_INLINE Duration Scheduler::held_until() const {
  return larger(period() + deadline_.too_little() - pacer::past_deadline, deadline_.safe() + period() / 2);
}

/// A sleep before present would keep the next frame from starting in time.
VKEEL_INLINE bool Scheduler::cannot_hold() const {
  return needs_holding() && work_.high() + notice() > frame_period() + held_until();
}

/// With no word from the display, presents at a steady pace have the best chance of landing evenly. After a late one
/// the schedule moves back by no more than it must, since one phase is as good as another.
VKEEL_INLINE PresentAdvice Scheduler::advise_by_clock(Frame& frame, Time now) const {
  const Duration ahead = gpu_.level() + notice();
  const Time due = slot_before(frame.record.id).value_or(Time{}) + frame.interval * period();
  frame.slot = larger(larger(frame.record.target, due), now + ahead);
  frame.is_settled = true;
  if (frame.interval == 1) return {std::nullopt, frame.slot - ahead};
  // The GPU's end is less steady than a sleep's, so the present comes after it if the next frame can spare the time.
  frame.desired = frame.slot - period() / 2;
  return {frame.desired,
          frame.slot - within(notice() + work_.steady_high() - frame_period() + pacer::time_to_wake, notice(), ahead)};
}

}  // namespace vkeel::detail

#include "../../core/detail/end.ipp"
