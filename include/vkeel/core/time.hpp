// Times and durations.
#pragma once

#include <chrono>

#include "detail/needs_cpp20.hpp"

namespace vkeel {

/// Every length of time in vkeel.
using Duration = std::chrono::nanoseconds;
/// A time on the steady clock, which on Android and Linux is `CLOCK_MONOTONIC`.
using Time = std::chrono::time_point<std::chrono::steady_clock, Duration>;

/// As a timeout: wait for as long as it takes.
inline constexpr Duration forever = (Duration::max)();

/// The refreshes that an application may use, from a source that knows, such as Android's Choreographer.
struct DisplayTimeline {
  Time vsync{};         ///< Any one of them.
  Duration period{};    ///< From one to the next. It may be a multiple of the panel's.
  Duration deadline{};  ///< How long before one the compositor wants a frame.
};

}  // namespace vkeel
