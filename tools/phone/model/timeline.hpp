// The display's refreshes, and which frame the compositor latches for each. It reads no clock and never waits.
//
// A frame is ready once it has been presented and drawn. It is due at the vsync V if it was ready before the latch and
// its desired time is before V. A desired time 1 s or more after V is ignored. The window keeps its last desired time,
// even across swapchains and surfaces: 0 leaves it unchanged, and 2^63 clears it.
//
// In FIFO, the oldest frame is shown if it is due. It is dropped if its successor is also due and one of the two has a
// desired time: the older frame up to API level 30, and the successor from 31. In MAILBOX, a new frame replaces the
// queued one when it is ready. An image is free once its frame is dropped or its successor is latched. A lost window
// drops all queued frames.
#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "clock.hpp"
#include "frame_intervals.hpp"

namespace phone {

struct Frame {
  /// At which vsyncs a target time lets the frame be shown.
  enum class Aim { after, not_before, nearest };

  Nanos presented = 0;
  Nanos desired = 0;  ///< What this present asked for.
  Nanos target = 0;   ///< What the compositor goes by, which an earlier present may have asked for.
  Aim aim = Aim::after;
  bool mailbox = false;
  Nanos ready = 0;  ///< When it has been both drawn and queued.

  // The timeline fills in the rest.
  Nanos latched = 0;      ///< When it left the queue, to be shown or dropped.
  Nanos shown = 0;        ///< Stays 0 if it is dropped.
  Nanos passed = never;   ///< When it, or a frame in its place, reaches the screen.
  Nanos period = 0;       ///< Of the display, when it was latched.
  bool released = false;  ///< Its image is free again.
};
using SharedFrame = std::shared_ptr<Frame>;

/// Each call that takes the time first does the latches up to and including that instant.
class Timeline {
 public:
  /// Which of two frames that are due at one vsync must have a time, for the older to be dropped.
  enum class Dropping { older_is_timed, newer_is_timed };
  Dropping dropping = Dropping::newer_is_timed;
  FrameIntervals session;

  /// The first vsync is now. One that is running keeps its phase. With no `latch`, each frame is chosen as in AOSP's
  /// default configuration: 1 ms after the vsync before.
  void start(Nanos now, std::optional<Nanos> latch);
  /// Shows what is queued, and from now on each frame at once.
  void stop(Nanos now);
  [[nodiscard]] bool running() const { return running_; }

  /// For the refresh that begins at the next vsync, and those after it.
  void set_period(Nanos now, Nanos period);
  [[nodiscard]] Nanos period(Nanos now) const { return now >= changes_at_ ? period_ : old_period_; }
  /// Goes up whenever `period` changes.
  [[nodiscard]] std::uint64_t revision(Nanos now) const { return revision_ - (now >= changes_at_ ? 0 : 1); }

  /// From now on only every so many vsyncs take a frame. `period` does not tell of it.
  void set_stride(Nanos now, Nanos stride);

  /// The period at which frames are taken.
  [[nodiscard]] Nanos usable_period() const { return period_ * stride_; }
  /// The first vsync after this time that takes a frame. With no timeline, they are the multiples of the period.
  [[nodiscard]] Nanos vsync_after(Nanos time) const;
  /// How long before its vsync a frame is chosen.
  [[nodiscard]] Nanos lead() const { return latch_.value_or(period_ - one_second / 1000); }

  void queue(Nanos now, const SharedFrame& frame);
  /// For a window that goes.
  void drop_queue(Nanos now);
  void run_until(Nanos now);
  /// `never` while nothing is queued.
  [[nodiscard]] Nanos next_latch() const { return queue_.empty() ? never : next_ - margin(); }

  /// The frames that have left the queue since the last call, oldest first.
  [[nodiscard]] std::vector<Frame> take_history(Nanos now);

 private:
  static constexpr std::size_t most_kept = 20'000;

  [[nodiscard]] Nanos margin() const { return latch_.value_or(next_ - last_ - one_second / 1000); }
  [[nodiscard]] bool due(const Frame& frame) const;
  [[nodiscard]] bool displaces(const Frame& newer, const Frame& older) const;
  void latch();
  SharedFrame dequeue(Nanos when);
  void drop_oldest(Nanos when);
  void show_oldest(Nanos when, Nanos vsync);

  bool running_ = false;
  std::optional<Nanos> latch_;
  Nanos stride_ = 1;
  Nanos count_ = 0;  ///< Of the vsync at `next_`, since the start.
  Nanos last_ = 0;   ///< The latest vsync that has been latched for. It may be still to come.
  Nanos next_ = 0;
  Nanos period_ = 16'666'667;
  Nanos old_period_ = 0;
  Nanos changes_at_ = 0;
  std::uint64_t revision_ = 1;
  SharedFrame on_screen_;
  std::deque<SharedFrame> queue_;
  std::deque<SharedFrame> dropped_;  ///< Since the last frame shown.
  std::deque<SharedFrame> history_;
};

}  // namespace phone
