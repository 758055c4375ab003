#pragma once

#include "../pacer.hpp"

// Last.
#include "../../core/detail/begin.ipp"

namespace vkeel {

VKEEL_INLINE Pacer::Pacer(const PacerOptions& options) { set_options(options); }

VKEEL_INLINE void Pacer::set_options(const PacerOptions& options) {
  options_ = options;
  options_.margin = detail::within(options.margin, Duration{0}, detail::ms(100));
  governor_.configure(options_, period());
}

VKEEL_INLINE void Pacer::set_refresh_period(Duration period, Time now) {
  if (!grid_.report_period(period, now)) return;
  deadline_.learn_again();
  governor_.configure(options_, period);
}

VKEEL_INLINE void Pacer::set_vsync(Time vsync) { grid_.set_vsync(vsync); }

VKEEL_INLINE void Pacer::set_deadline(Duration before_vsync) { deadline_.set(before_vsync); }

VKEEL_INLINE bool Pacer::wants_exact_time(Time now) const {
  return is_on() && grid_.is_trusted() &&
         (!grid_.has_phase() || grid_.is_surveying() || now - grid_.last_seen() > detail::ms(20'000));
}

VKEEL_INLINE PacerWait Pacer::advise(Time now) {
  forecast(now);
  if (!is_on()) return {now};
  for (std::uint64_t id = oldest_; id < next_id_; ++id) {
    const Frame& frame = at(id);
    const Time give_up = frame.record.target + detail::ms(100);
    if (!frame.gpu_done && now >= frame.record.target - deadline_.assumed() && now < give_up)
      return {give_up, id, true};
  }
  const std::optional<Time> due = next_due(now);
  // A wake-up that came late must not lead to a wait for a later refresh, which could come late again.
  const bool has_slept = woken_for_ && now >= *woken_for_ && due && *due < slept_for_ + period() / 2;
  if (!due || has_slept) return {now};
  const Time target = choose_target(now);
  const Time start = target - lead();
  if (start > now) {
    woken_for_ = start;
    slept_for_ = target;
  }
  return {detail::larger(start, now), 0, start > now};
}

VKEEL_INLINE FramePlan Pacer::begin(Time now) {
  if (next_id_ - oldest_ == frames_.size()) ++oldest_;
  forecast(now);
  const Time target = choose_target(now);
  // Waking late counts as work, so the lead comes to cover it.
  const Duration overslept = woken_for_ ? detail::within(now - *woken_for_, Duration{0}, period()) : Duration{0};
  woken_for_.reset();
  const Duration cadence = interval() * period();
  Duration step = cadence;
  if (last_target_)
    step = detail::larger<Duration::rep>((target - *last_target_ + period() / 2) / period(), 1) * period();
  if (step > detail::larger(detail::ms(100), cadence)) step = cadence;
  at(next_id_) = {
      .record = {.id = next_id_, .start = now, .target = target, .shown = target, .refresh_period = period()},
      .overslept = overslept,
      .interval = interval(),
      .is_excused = !last_target_ || !is_on() || grid_.is_surveying()};
  is_begun_ = true;
  return {next_id_, target, step, interval()};
}

VKEEL_INLINE PresentAdvice Pacer::submitted(std::uint64_t id, Time now, Duration blocked) {
  if (id != next_id_ || !is_begun_) return {};
  is_begun_ = false;
  Frame& frame = at(next_id_++);
  frame.record.submitted = frame.record.presented = now;
  frame.record.cpu = detail::within(now - frame.record.start - blocked, Duration{0}, longest_work);
  frame.cpu_load = frame.record.cpu + between_frames_;
  last_target_ = frame.record.target;
  grid_.count_frame();
  forecast(now);
  if (!is_on() || grid_.is_surveying()) return {std::nullopt, now};

  // The frame before may have turned out late since this one began.
  const Time earlier = shown_before(id).value_or(frame.record.target - frame.interval * period());
  const Time aim = grid_.nearest(earlier + frame.interval * period());
  frame.record.shown = detail::larger(frame.record.shown, aim);
  if (aim - earlier < period() + period() / 2) return {std::nullopt, now};
  // Android drops a timed frame whose successor is due too, so a frame is timed only where it must be.
  frame.desired = aim - period() / 2;
  // With no word from the display, presents at a steady pace have the best chance of landing evenly.
  const Time next_start = aim + frame.interval * period() - lead() - between_frames_;
  const Time hold = grid_.has_phase() ? aim - period() - deadline_.too_little() + detail::ms(0.5) : next_start;
  return {frame.desired, detail::larger(now, detail::smaller(hold, aim - deadline_.assumed()))};
}

VKEEL_INLINE void Pacer::presented(std::uint64_t id, Time now) {
  if (knows(id)) at(id).record.presented = now;
}

VKEEL_INLINE void Pacer::worked_between_frames(Duration work) {
  between_frames_ = detail::within(work, Duration{0}, longest_work);
}

VKEEL_INLINE void Pacer::gpu_done(std::uint64_t id, Time end, Duration busy) {
  if (!knows(id) || at(id).gpu_done) return;
  Frame& frame = at(id);
  frame.gpu_done = true;
  frame.gpu_end = detail::within(end, frame.record.submitted, frame.record.submitted + longest_work);
  frame.record.gpu = detail::within(busy, Duration{0}, longest_work);
  // This includes the time that the driver takes to get the GPU started.
  const Duration turn =
      detail::larger(frame.gpu_end - detail::larger(frame.record.submitted, last_gpu_end_), frame.record.gpu);
  last_gpu_end_ = detail::larger(last_gpu_end_, frame.gpu_end);
  gpu_.add(turn);
  work_.add(frame.overslept + frame.record.cpu + turn);
  governor_.add_load(detail::larger(frame.cpu_load, frame.record.gpu));
  if (frame.record.measured) learn_deadline(frame);
}

VKEEL_INLINE void Pacer::shown(std::uint64_t id, Time time) {
  if (!is_plausible(id, time)) return;
  const Duration before = period();
  if (!grid_.observe(time)) return;
  if (detail::larger(period() - before, before - period()) > before / 50) deadline_.learn_again();
  governor_.configure(options_, period());
  accept(at(id), time);
}

VKEEL_INLINE void Pacer::shown_between(std::uint64_t id, Time after, Time by) {
  if (!is_plausible(id, by) || !grid_.has_phase() || grid_.is_surveying()) return;
  const Time first = grid_.at_or_after(after - detail::ms(0.5));
  if (first > by + detail::ms(0.5)) {
    grid_.lose_phase();
  } else if (first + period() > by + detail::ms(0.5)) {
    accept(at(id), first);
  }
}

VKEEL_INLINE void Pacer::dropped(std::uint64_t id) {
  if (knows(id) && !at(id).record.measured) at(id).record.dropped = true;
}

VKEEL_INLINE void Pacer::restart() {
  restarted_at_ = next_id_;
  last_target_.reset();
  woken_for_.reset();
  for (std::uint64_t id = oldest_; id < next_id_; ++id) at(id).gpu_done = true;
}

VKEEL_INLINE std::optional<FrameRecord> Pacer::take_record() {
  taken_ = detail::larger(taken_, oldest_);
  if (taken_ == next_id_) return std::nullopt;
  const Frame& frame = at(taken_);
  const bool is_known = frame.gpu_done && (frame.record.measured || frame.record.dropped);
  if (!is_known && next_id_ - taken_ < frames_.size() - 2 && taken_ >= restarted_at_) return std::nullopt;
  ++taken_;
  return frame.record;
}

inline Duration Pacer::lead() const {
  return work_.high() + 3 * governor_.overrun() + options_.margin + deadline_.assumed();
}

inline bool Pacer::is_plausible(std::uint64_t id, Time time) const {
  if (!knows(id) || at(id).record.measured || time <= last_measured_) return false;
  return time >= at(id).record.submitted &&
         time <= detail::larger(at(id).record.presented, at(id).gpu_end) + detail::ms(250);
}

inline std::optional<Time> Pacer::shown_before(std::uint64_t id) const {
  while (id > detail::larger(oldest_, restarted_at_)) {
    if (const FrameRecord& record = at(--id).record; !record.dropped) return record.shown;
  }
  return std::nullopt;
}

inline Time Pacer::likely_refresh(const Frame& frame) const {
  const FrameRecord& record = frame.record;
  // Within what is not known of the deadline, a frame is taken to have made it.
  const Duration deadline = detail::smaller(deadline_.assumed(), deadline_.too_little());
  const Time earliest = detail::larger(record.ready + deadline, frame.desired.value_or(Time{}));
  // Unless it is sure to make an earlier refresh, it takes the one that it aimed at.
  const bool is_early = record.ready + deadline_.safe() <= record.target - period();
  return grid_.at_or_after(is_early ? earliest : detail::larger(earliest, record.target - period() / 2));
}

inline void Pacer::forecast(Time now) {
  gpu_free_ = {};
  std::optional<Time> earlier;
  for (std::uint64_t id = detail::larger(oldest_, restarted_at_); id < next_id_; ++id) {
    Frame& frame = at(id);
    FrameRecord& record = frame.record;
    if (!frame.gpu_done) frame.gpu_end = detail::larger(now, detail::larger(record.submitted, gpu_free_) + gpu_.low());
    gpu_free_ = frame.gpu_end;
    record.ready = detail::larger(frame.gpu_end, record.presented);
    if (record.dropped) continue;
    if (!record.measured && !frame.is_judged) record.shown = likely_refresh(frame);
    if (!record.measured && earlier && record.shown < *earlier + period() / 2) {
      record.shown = grid_.at_or_after(*earlier + period() / 2);
    }
    if (frame.gpu_done && !frame.is_judged) judge(frame, earlier);
    earlier = record.shown;
  }
}

inline void Pacer::judge(Frame& frame, const std::optional<Time>& earlier) {
  frame.is_judged = true;
  if (frame.is_excused || frame.interval != interval() || !earlier) return;
  governor_.add_outcome(frame.record.shown - *earlier > frame.interval * period() + period() / 2);
}

inline std::optional<Time> Pacer::next_due(Time now) const {
  const Duration cadence = interval() * period();
  if (grid_.is_surveying() && last_target_) return *last_target_ + cadence + detail::ms(1.3);
  const std::optional<Time> earlier = shown_before(next_id_);
  if (!earlier) return std::nullopt;
  // No queue is this long, so something was misreported.
  return detail::smaller(grid_.nearest(*earlier + cadence), grid_.at_or_after(now + lead() + cadence + 3 * period()));
}

inline Time Pacer::choose_target(Time now) const {
  const std::optional<Time> due = next_due(now);
  const Duration work = is_on() && due ? work_.low() : work_.typical();
  const Time earliest = detail::larger(now + work, gpu_free_ + gpu_.low()) + deadline_.assumed();
  return detail::larger(due.value_or(now), grid_.is_surveying() ? earliest : grid_.at_or_after(earliest));
}

inline void Pacer::accept(Frame& frame, Time time) {
  frame.record.shown = last_measured_ = time;
  frame.record.measured = true;
  frame.record.dropped = false;
  if (frame.gpu_done) learn_deadline(frame);
}

inline void Pacer::learn_deadline(const Frame& frame) {
  const FrameRecord& record = frame.record;
  if (record.id < restarted_at_ || grid_.is_surveying()) return;
  const Time ready = detail::larger(frame.gpu_end, record.presented);
  deadline_.made_it(record.shown - ready);
  // The frame before must be known to have left the earlier refresh free.
  if (record.id == oldest_ || !at(record.id - 1).record.measured) return;
  const Time passed_over = record.shown - period();
  const bool was_free = passed_over - at(record.id - 1).record.shown > period() / 2;
  if (was_free && frame.desired.value_or(Time{}) < passed_over) deadline_.missed(passed_over - ready);
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
