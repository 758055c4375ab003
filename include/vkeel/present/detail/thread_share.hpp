// What the paced windows of one thread know of each other. Without it each would take the other's sleep for its own
// work, and sleep through the other's start.
#pragma once

#include "../../display/detail/arithmetic.hpp"
#include "../../display/pacing.hpp"

namespace vkeel::detail {

/// The thread keeps only values, so a window may be destroyed on another, or move to one.
class ThreadShare {
 public:
  ThreadShare() = default;
  ThreadShare(const ThreadShare&) = delete;
  ThreadShare& operator=(const ThreadShare&) = delete;
  ~ThreadShare() { withdraw(); }

  /// A running count of the presents of all the thread's windows, paced or not.
  static std::uint64_t& presents() { return thread().presents; }

  void add_wait(Duration time) {
    catch_up();
    waited_ += time;
    seen_ = thread().waited += time;
  }
  /// A running total of the time that any of the thread's windows has spent waiting.
  [[nodiscard]] Duration waited() {
    catch_up();
    return waited_;
  }

  /// Between this window's frames.
  void announce(const PacerOutlook& next) {
    Turn* place = thread().turns;
    for (Turn& turn : thread().turns) {
      if (place->owner != this && (turn.owner == this || turn.next.start < place->next.start)) place = &turn;
    }
    *place = {this, next};
  }
  void withdraw() {
    for (Turn& turn : thread().turns) {
      if (turn.owner == this) turn = {};
    }
  }

  [[nodiscard]] bool has_company(Time now) const { return latest_start(now, {}) != (Time::max)(); }

  /// A frame that takes `cpu` must start by then, or it holds up another window's.
  [[nodiscard]] Time latest_start(Time now, Duration cpu) const {
    Time latest = (Time::max)();
    for (const Turn& turn : thread().turns) {
      if (is_other(turn, now)) latest = std::min<Time>(latest, turn.next.start - cpu);
    }
    return latest;
  }

  /// Whether a faster window can draw a whole frame before this one has to start.
  [[nodiscard]] bool can_yield(Time now, const PacerOutlook& own) const {
    bool can = false;
    for (const Turn& turn : thread().turns) {
      const bool is_faster = turn.next.frame_period < scaled(own.frame_period, clearly_shorter);
      can = can ||
            (is_other(turn, now) && is_faster && std::max<Time>(turn.next.start, now) + turn.next.cpu <= own.start);
    }
    return can;
  }

 private:
  static constexpr std::size_t most_windows = 8;
  static constexpr double clearly_shorter = 0.98;
  static constexpr Duration longest_absence = ms(100);  ///< A window that misses its start by more is not being drawn.

  struct Turn {
    const void* owner;
    PacerOutlook next;
  };
  struct Thread {
    std::uint64_t presents;
    Duration waited;
    Turn turns[most_windows];
  };

  static Thread& thread() {
    thread_local Thread only{};
    return only;
  }

  [[nodiscard]] bool is_other(const Turn& turn, Time now) const {
    return turn.owner != nullptr && turn.owner != this && now - turn.next.start < longest_absence;
  }

  void catch_up() {
    if (home_ == &thread()) waited_ += thread().waited - seen_;
    home_ = &thread();
    seen_ = thread().waited;
  }

  const Thread* home_ = nullptr;
  Duration seen_{};  ///< Of the thread's total.
  Duration waited_{};
};

}  // namespace vkeel::detail
