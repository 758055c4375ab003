// Keeps a loop from spinning while it gets no frames.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "../../core/result.hpp"
#include "../../platform/detail/clock.hpp"
#include "thread_share.hpp"

namespace vkeel::detail {

class IdleSleep {
 public:
  void presented() {
    last_call_.reset();
    seen_ = ++presents();
  }

  /// For a call that gave no frame; `Skip::none` stands for an error. Such calls end at least `interval` apart, unless
  /// the thread has another window to draw. Of those that may succeed when tried again, the first does not sleep.
  void no_frame(const Clock& clock, Skip reason, Duration interval) {
    const Time time = now(clock);
    const bool is_busy = std::exchange(seen_, presents()) != presents() || ThreadShare{}.has_company(time);
    const bool will_last = reason == Skip::no_window || reason == Skip::zero_size;
    const Time until = last_call_ || will_last ? last_call_.value_or(time) + interval : time;
    if (until > time && !is_busy) sleep_until(clock, until);
    last_call_ = now(clock);
  }

 private:
  /// Of all the thread's windows.
  static std::uint64_t& presents() {
    thread_local std::uint64_t count = 0;
    return count;
  }

  std::optional<Time> last_call_;
  std::uint64_t seen_ = presents();
};

}  // namespace vkeel::detail
