#include "timeline.hpp"

#include <utility>

namespace phone {

void Timeline::start(Nanos now, std::optional<Nanos> latch) {
  run_until(now);
  latch_ = latch;
  if (std::exchange(running_, true)) return;
  last_ = now;
  next_ = now + period_;
  count_ = 1;
}

void Timeline::stop(Nanos now) {
  run_until(now);
  running_ = false;
  changes_at_ = 0;
  // No interval spans a change of clock, or ends in a frame that is only flushed.
  for (session.interrupt(); !queue_.empty(); session.interrupt()) show_oldest(now, now);
  if (on_screen_) std::exchange(on_screen_, nullptr)->released = true;
}

void Timeline::set_period(Nanos now, Nanos period) {
  run_until(now);
  if (period == period_) return;
  if (now >= changes_at_) {
    old_period_ = period_;
    ++revision_;
  }
  period_ = period;
  if (!running_) return;
  if (last_ >= now) next_ = last_ + period;
  changes_at_ = last_ >= now ? last_ : next_;
}

void Timeline::set_stride(Nanos now, Nanos stride) {
  run_until(now);
  stride_ = stride;
}

Nanos Timeline::vsync_after(Nanos time) const {
  const Nanos usable = usable_period();
  const Nanos known = running_ ? next_ - count_ % stride_ * period_ : 0;
  return time + usable - ((time - known) % usable + usable) % usable;
}

void Timeline::queue(Nanos now, const SharedFrame& frame) {
  run_until(now);
  frame->ready = std::max(frame->ready, now);
  queue_.push_back(frame);
  // A frame stays until its successor has been drawn, or a busy GPU would never get one shown.
  while (frame->mailbox && queue_.size() > 1 && queue_[1]->ready <= now) drop_oldest(now);
  if (!running_) show_oldest(now, now);
}

void Timeline::drop_queue(Nanos now) {
  run_until(now);
  while (!queue_.empty()) drop_oldest(now);
  dropped_.clear();  // Nothing will take their place.
  session.interrupt();
}

void Timeline::run_until(Nanos now) {
  while (running_ && next_ - margin() <= now) {
    if (queue_.empty()) {
      // One short, since the margin may follow the period.
      const Nanos idle = std::max<Nanos>((now + margin() - next_) / period_ - 1, 0);
      next_ += idle * period_;
      count_ += idle;
    } else if (count_ % stride_ == 0) {
      latch();
    }
    ++count_;
    last_ = next_;
    next_ += period_;
  }
}

std::vector<Frame> Timeline::take_history(Nanos now) {
  run_until(now);
  std::vector<Frame> frames;
  for (const SharedFrame& frame : std::exchange(history_, {})) frames.push_back(*frame);
  return frames;
}

bool Timeline::due(const Frame& frame) const {
  if (frame.ready > next_ - margin()) return false;
  if (frame.target >= next_ + one_second) return true;
  if (frame.aim == Frame::Aim::nearest) return frame.target < next_ + period_ / 2;
  return frame.aim == Frame::Aim::after ? frame.target < next_ : frame.target <= next_;
}

bool Timeline::displaces(const Frame& newer, const Frame& older) const {
  if (!due(newer)) return false;
  if (newer.mailbox) return true;
  if (dropping == Dropping::newer_is_timed) return newer.target != 0;
  const Nanos stamp = newer.target != 0 ? newer.target : newer.presented;
  return older.target != 0 && stamp >= next_ - one_second && stamp <= next_;
}

void Timeline::latch() {
  if (!due(*queue_.front())) return;
  const Nanos when = next_ - margin();
  while (queue_.size() > 1 && displaces(*queue_[1], *queue_[0])) drop_oldest(when);
  show_oldest(when, next_);
}

SharedFrame Timeline::dequeue(Nanos when) {
  SharedFrame frame = std::move(queue_.front());
  queue_.pop_front();
  frame->latched = when;
  frame->period = period(when);
  history_.push_back(frame);
  if (history_.size() > most_kept) history_.pop_front();
  return frame;
}

void Timeline::drop_oldest(Nanos when) {
  dropped_.push_back(dequeue(when));
  dropped_.back()->released = true;
  if (dropped_.size() <= most_kept) return;
  dropped_.front()->passed = when;
  dropped_.pop_front();
}

void Timeline::show_oldest(Nanos when, Nanos vsync) {
  const SharedFrame frame = dequeue(when);
  frame->shown = frame->passed = vsync;
  // With no vsync any time can come, and whole microseconds keep the kinds of interval few.
  session.show(running_ ? vsync : vsync / 1000 * 1000);
  for (const SharedFrame& each : dropped_) each->passed = vsync;
  dropped_.clear();
  if (on_screen_) on_screen_->released = true;
  on_screen_ = running_ ? frame : nullptr;
  frame->released = !running_;
}

}  // namespace phone
