// The phone's clock: the steady clock, or a virtual one that moves only when it is told to.
//
// The virtual clock starts at 10^15 ns. On it, the GPU runs one batch after another, whatever their queues. A frame's
// `gpu-time` is charged to the first batch with commands that waits for its acquire, or that follows that wait. A wait
// for a fence, a timeline semaphore or idle ends with its batch or times out. It also waits for the real driver, whose
// speed changes no result. A status query returns the state at the current virtual time, and a loop that only polls is
// released after 1,000 polls. A batch's timestamps are spread evenly from its start to its end. Present waits until the
// previous frame is drawn, so CPU and GPU work overlap.
//
// Work that waits for the host, through an event or a timeline semaphore, is not predicted. The first wait for it takes
// 5 s of real time, and later waits follow the driver until one succeeds.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace phone {

/// Nanoseconds: a time on the phone's clock, or a duration.
using Nanos = std::int64_t;

inline constexpr Nanos one_second = 1'000'000'000;
/// Later than any time, and low enough to add to.
inline constexpr Nanos never = INT64_MAX / 4;

/// A time or a timeout that a program gave.
constexpr Nanos bounded(std::uint64_t given) { return static_cast<Nanos>(std::min<std::uint64_t>(given, never)); }

class Clock {
 public:
  bool is_virtual = false;

  [[nodiscard]] Nanos now() const {
    if (is_virtual) return virtual_now_;
    return std::chrono::nanoseconds{std::chrono::steady_clock::now().time_since_epoch()}.count();
  }
  /// Moves the virtual clock, never backwards.
  void skip_to(Nanos time) { virtual_now_ = std::max(virtual_now_, std::min(time, never / 2)); }

 private:
  Nanos virtual_now_ = 1'000'000 * one_second;
};

}  // namespace phone
