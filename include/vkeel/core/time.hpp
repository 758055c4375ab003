// Times and durations.
#pragma once

#include <chrono>

namespace vkeel {

using Duration = std::chrono::nanoseconds;
/// A time on the steady clock, which on Android and Linux is `CLOCK_MONOTONIC`.
using Time = std::chrono::time_point<std::chrono::steady_clock, Duration>;

/// As a timeout: wait for as long as it takes.
inline constexpr Duration forever = (Duration::max)();

}  // namespace vkeel
