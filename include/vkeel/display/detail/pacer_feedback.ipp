// What became of a pacer's frames: what it is told, what it infers, and what it learns from that.
#pragma once

#include "../../core/detail/begin.ipp"
#include "pacer_numbers.hpp"
#include "scheduler.hpp"

namespace vkeel::detail {

VKEEL_INLINE void Scheduler::gpu_done(std::uint64_t id, Time end, Duration busy, bool is_guess) {
  if (!knows(id) || at(id).gpu_done) return;
  Frame& frame = at(id);
  FrameRecord& record = frame.record;
  frame.gpu_done = true;
  guesses_gpu_time_ = is_guess;
  frame.gpu_end = within(end, record.submitted, record.submitted + pacer::longest_work);
  record.gpu = within(busy, Duration{0}, pacer::longest_work);
  // This includes the time that the driver takes to get the GPU started.
  const Duration turn = larger(frame.gpu_end - larger(record.submitted, last_gpu_end_), record.gpu);
  last_gpu_end_ = larger(last_gpu_end_, frame.gpu_end);
  const Duration work = frame.overslept + record.cpu + turn;
  gpu_.add(turn);
  work_.add(work);
  // No start could have hidden a hitch, and nor would a lower rate.
  if (work > frame.work_allowed) frame.is_excused = true;
  governor_.add_load({record.start, frame.cpu_load, record.gpu}, work_.high() + deadline_.safe());
  learn_from(frame);
}

VKEEL_INLINE void Scheduler::shown(std::uint64_t id, Time time) {
  if (!is_plausible(id, time)) return;
  Frame& frame = at(id);
  if (is_free()) {
    free_delay_ += (time - frame.slot - free_delay_) / pacer::free_delay_memory;
    accept(frame, time, frame.slot);
    return;
  }
  const std::optional<Time> refresh = grid_.observe(time);
  configure();
  if (refresh) accept(frame, time, *refresh);
  if (!grid_.has_period()) last_shown_ = time;
}

VKEEL_INLINE void Scheduler::shown_between(std::uint64_t id, Time after, Time by) {
  if (!is_plausible(id, by) || !is_on_grid()) return;
  const Time first = grid_.at_or_after(after - pacer::look_slack);
  const Time last = grid_.at_or_after(by + pacer::look_slack) - period();
  Frame& frame = at(id);
  if (first > last) {
    grid_.lose_phase();
  } else if (first == last) {
    accept(frame, first, first);
  } else {
    frame.shown_from = first;
    frame.shown_by = last;
    learn_from(frame);
  }
}

VKEEL_INLINE void Scheduler::dropped(std::uint64_t id) {
  if (knows(id) && !at(id).record.measured) at(id).record.dropped = true;
}

VKEEL_INLINE std::optional<FrameRecord> Scheduler::take_record() {
  next_record_ = larger(next_record_, oldest_);
  if (next_record_ == next_id_) return std::nullopt;
  const Frame& frame = at(next_record_);
  const bool is_known = frame.gpu_done && (next_record_ <= last_measured_ || frame.record.dropped);
  const bool is_old = next_id_ - next_record_ >= pacer::frames_until_recorded || next_record_ < restarted_at_;
  if (!is_known && !is_old) return std::nullopt;
  ++next_record_;
  FrameRecord record = frame.record;
  record.ready = larger(frame.gpu_end, record.presented);
  if (const std::optional<Time> earlier = is_on() ? slot_before(record.id) : std::nullopt)
    record.target = smaller(record.target, *earlier + frame.interval * record.refresh_period);
  record.target += free_delay_;
  if (!record.measured) record.shown = larger(frame.slot + free_delay_, record.ready);
  if (frame.tick) {
    record.start = frame.tick->start;
    record.target = frame.tick->on_screen;
  }
  return record;
}

VKEEL_INLINE std::optional<FrameWork> Scheduler::take_work() {
  next_work_ = larger(next_work_, oldest_);
  if (next_work_ == next_id_ || !at(next_work_).gpu_done) return std::nullopt;
  const Frame& frame = at(next_work_++);
  return FrameWork{frame.record.start, frame.cpu_load, frame.record.gpu};
}

VKEEL_INLINE bool Scheduler::is_plausible(std::uint64_t id, Time time) const {
  if (!knows(id) || at(id).record.measured || time <= last_shown_) return false;
  const Frame& frame = at(id);
  return time >= frame.record.submitted &&
         time <= larger(frame.record.presented, frame.gpu_end) + pacer::longest_to_screen;
}

/// The GPU finishes frames in order.
VKEEL_INLINE std::uint64_t Scheduler::first_on_gpu() const {
  std::uint64_t id = next_id_;
  while (id > oldest_ && !at(id - 1).gpu_done) --id;
  return id;
}

/// Of the last frame before this one that was not dropped.
VKEEL_INLINE std::optional<Time> Scheduler::slot_before(std::uint64_t id) const {
  while (id > larger(oldest_, restarted_at_)) {
    // With a free cap, a frame that the display passed over has had its turn.
    if (const Frame& frame = at(--id); !frame.record.dropped || is_free()) return frame.slot;
  }
  return std::nullopt;
}

VKEEL_INLINE Time Scheduler::likely_refresh(const Frame& frame) const {
  const FrameRecord& record = frame.record;
  // Within what is not known of the deadline, a frame is taken to have made it.
  const Duration deadline = smaller(deadline_.assumed(), deadline_.too_little());
  const Time earliest = larger(record.ready + deadline, frame.desired.value_or(Time{}));
  // Unless it is sure to make an earlier refresh, it takes the one that it aimed at.
  const bool is_early = record.ready + deadline_.safe() <= record.target - period();
  return grid_.at_or_after(is_early ? earliest : larger(earliest, record.target - period() / 2));
}

/// Plays the display's queue forward, from the frames that are known to those that are not.
VKEEL_INLINE void Scheduler::forecast(Time now) {
  gpu_free_ = {};
  std::optional<Time> earlier;
  const std::uint64_t last_known = smaller(smaller(last_measured_, next_judged_), first_on_gpu() - 1);
  for (std::uint64_t id = larger(larger(oldest_, restarted_at_), last_known); id < next_id_; ++id) {
    Frame& frame = at(id);
    FrameRecord& record = frame.record;
    if (!frame.gpu_done) frame.gpu_end = larger(now, larger(record.submitted, gpu_free_) + gpu_.low());
    gpu_free_ = frame.gpu_end;
    record.ready = larger(frame.gpu_end, record.presented);
    if (record.dropped || !is_on_grid()) continue;
    if (id > last_measured_) {
      if (!frame.is_settled) frame.slot = likely_refresh(frame);
      if (earlier && frame.slot < *earlier + period() / 2) frame.slot = grid_.at_or_after(*earlier + period() / 2);
      if (frame.shown_by) frame.slot = within(frame.slot, frame.shown_from, *frame.shown_by);
      frame.is_settled = frame.gpu_done;
    }
    earlier = frame.slot;
  }
  judge();
}

/// Tells the governor of each frame once the display has, or is not likely to.
VKEEL_INLINE void Scheduler::judge() {
  next_judged_ = larger(next_judged_, larger(oldest_, restarted_at_));
  for (; next_judged_ <= last_measured_ || next_judged_ + pacer::frames_until_judged <= next_id_; ++next_judged_) {
    const Frame& frame = at(next_judged_);
    const std::optional<Time> earlier = slot_before(next_judged_);
    if (frame.interval != interval() || !earlier) continue;
    const Time due = *earlier + frame_period();
    const bool is_late =
        frame.slot - due > (is_on_grid() ? period() / 2 : scaled(frame_period(), pacer::slip_by_clock));
    // One that was ready in time tells of the deadline, or of the compositor, unless it queued behind an unseen slip.
    const Frame& before = at(next_judged_ - 1);
    const bool was_in_time = is_on_grid() && frame.record.ready + deadline_.assumed() <= due &&
                             (before.record.measured || before.is_excused);
    const bool is_early = frame.is_unheld && due - frame.slot > period() / 2;
    governor_.add_outcome(is_early || (is_late && !was_in_time && !frame.is_excused));
  }
}

VKEEL_INLINE void Scheduler::accept(Frame& frame, Time time, Time slot) {
  frame.record.shown = last_shown_ = time;
  frame.shown_by = frame.shown_from = frame.slot = slot;
  frame.record.measured = true;
  frame.record.dropped = false;
  fill_gap_before(frame);
  last_measured_ = larger(last_measured_, frame.record.id);
  learn_from(frame);
}

/// Frames with no record lie between the two that have one. They were dropped only if there is no room for them.
VKEEL_INLINE void Scheduler::fill_gap_before(const Frame& frame) {
  if (last_measured_ < larger(oldest_, restarted_at_)) return;
  const Duration refresh = options_.presentation == Presentation::immediate ? Duration{0} : grid_.period();
  const Time floor = at(last_measured_).record.shown + refresh / 2;
  Time ceiling = is_free() ? frame.record.shown : frame.slot;
  for (std::uint64_t id = frame.record.id - 1; id > last_measured_; --id) {
    Frame& unknown = at(id);
    if (unknown.record.dropped) continue;
    ceiling -= refresh;
    unknown.record.dropped = ceiling < floor;
    const Time soonest = at(last_measured_).slot + static_cast<Duration::rep>(id - last_measured_) * refresh;
    if (!is_free()) unknown.slot = smaller(larger(unknown.slot, soonest), ceiling);
  }
}

/// Of the deadline and the stride, once both the GPU and the display have told of the frame.
VKEEL_INLINE void Scheduler::learn_from(const Frame& frame) {
  const FrameRecord& record = frame.record;
  if (!frame.gpu_done || !frame.shown_by || record.id < restarted_at_ || !is_on_grid()) return;
  const Time ready = larger(frame.gpu_end, record.presented);
  // A miss may have been that of any frame since the last with a record, which must have left a refresh free.
  std::uint64_t first = record.id;
  Duration least_slack = forever;
  for (; first > oldest_ && !at(first - 1).shown_by; --first)
    least_slack = smaller(least_slack, at(first - 1).record.target - at(first - 1).record.ready);
  if (first == oldest_) return;
  const Frame& before = at(first - 1);
  // Where a miss would not show, none is risked.
  if (record.measured || *frame.shown_by - record.target < period() / 2) deadline_.made_it(*frame.shown_by - ready);
  const auto could_take = [&](Time refresh) {
    return refresh - *before.shown_by > period() / 2 && at(first).desired.value_or(Time{}) < refresh;
  };
  if (first != record.id) {
    if (frame.shown_from - record.target > period() / 2 && could_take(at(first).record.target))
      deadline_.missed(smaller(least_slack, record.target - ready));
    return;
  }
  const Time passed_over = frame.shown_from - period();
  const bool was_refused = could_take(passed_over) && ready + deadline_.safe() <= passed_over;
  // A refresh after the one that it aimed at may be one that takes no frames.
  const Time missed = smaller(passed_over, grid_.nearest(record.target));
  if (could_take(missed)) deadline_.missed(missed - ready);
  if (!record.measured || !before.record.measured || grid_.is_given(frame.slot)) return;
  const std::int64_t stride = stride_.add(times_in(frame.slot - before.slot, period()), was_refused);
  if (stride == 1) return;
  grid_.widen(stride);
  configure();
}

}  // namespace vkeel::detail

#include "../../core/detail/end.ipp"
