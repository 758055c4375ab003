// How the windows of one thread take turns, so that none waits through another's start or takes another's sleep for its
// own work.
#pragma once

#include <algorithm>
#include <span>
#include <utility>

#include "../../platform/detail/clock.hpp"

namespace vkeel::detail {

/// The thread keeps only values, so a window may be destroyed on another, or move to one.
class ThreadShare {
 public:
  explicit ThreadShare(const Clock& clock) : clock_(clock) {}
  ThreadShare(const ThreadShare&) = delete;
  ThreadShare& operator=(const ThreadShare&) = delete;
  ~ThreadShare() { withdraw(); }

  /// A running total of the time that the thread's windows have spent waiting.
  static Duration& waited() { return thread().waited; }

  /// Takes note of the other windows, before each frame. True if the last frame was on another thread.
  bool look_around() {
    constexpr Duration longest_absence = std::chrono::milliseconds{100};  // After that, a window is not being drawn.
    others_ = {};
    for (const Turn& turn : turns()) {
      const Time time = turn.owner != this ? now(clock_) : (Time::max)();
      if (time >= turn.start + longest_absence) continue;
      others_.first_middle = std::min<Time>(others_.first_middle, std::max<Time>(turn.start, time) + turn.work / 2);
      others_.shortest_period = std::min<Duration>(others_.shortest_period, turn.frame_period);
      if (turn.frame_period > Duration{0}) others_.first_start = std::min<Time>(others_.first_start, turn.start);
    }
    is_ignored_ = has_company() && (is_ignored_ || (has_yielded_ && thread().last_asked == this));
    has_yielded_ = false;
    thread().last_asked = this;
    return std::exchange(home_, &thread()) != &thread();
  }

  [[nodiscard]] bool has_company() const { return others_.shortest_period != forever; }
  /// Of the others that are paced.
  [[nodiscard]] Time first_start() const { return others_.first_start; }
  /// No sleep should last longer. Others must not wait for the later refresh of a window that has missed its start.
  [[nodiscard]] Time latest_start() const {
    return has_company() ? std::min<Time>(start_, first_start()) : (Time::max)();
  }
  /// If the application does not go on to another window after a skip, this one must keep up with the fastest.
  [[nodiscard]] Duration longest_period() const { return is_ignored_ ? others_.shortest_period : forever; }

  /// Whether another window's frame comes first by more than `slack`.
  [[nodiscard]] bool yields(Duration slack) {
    return has_yielded_ = !is_ignored_ && others_.first_middle < start_ - slack;
  }

  /// For a wait that may be long, such as a covered window's for an image.
  [[nodiscard]] Duration bounded(Duration timeout, bool is_timing_out) const {
    if (is_timing_out && others_.shortest_period == Duration{0}) return Duration{0};
    return has_company() ? std::min<Duration>(timeout, std::max<Duration>(first_start() - now(clock_), Duration{0}))
                         : timeout;
  }

  /// After a present. A window that is not paced has no frame period.
  void announce(Time start, Duration work = {}, Duration frame_period = {}) {
    if (turns().empty() || turns().back().owner != this) {
      withdraw();
      if (thread().count < std::size(thread().turns)) ++thread().count;
    }
    turns().back() = {this, start_ = start, work, frame_period};
  }
  void withdraw() {
    const auto own = std::ranges::find(turns(), this, &Turn::owner);
    if (own != turns().end()) *own = thread().turns[--thread().count];
  }

 private:
  struct Turn {
    const void* owner;
    Time start;
    Duration work;
    Duration frame_period;
  };
  struct Thread {
    const void* last_asked;
    Duration waited;
    std::size_t count;
    Turn turns[16];
  };
  struct Others {
    Time first_start = (Time::max)();
    Time first_middle = (Time::max)();  ///< When the first of their frames will be half done.
    Duration shortest_period = forever;
  };

  static Thread& thread() {
    thread_local Thread only{};
    return only;
  }
  static std::span<Turn> turns() { return {thread().turns, thread().count}; }

  const Clock& clock_;
  const Thread* home_ = nullptr;
  Others others_;
  Time start_{};
  bool has_yielded_ = false;
  bool is_ignored_ = false;
};

}  // namespace vkeel::detail
