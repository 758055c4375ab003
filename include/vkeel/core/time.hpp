// Times and durations.
#pragma once

#include <chrono>

#include "detail/needs_cpp20.hpp"

namespace vkeel {

/// The type of every duration in vkeel.
using Duration = std::chrono::nanoseconds;
/// A time on the steady clock, which on Android and Linux is `CLOCK_MONOTONIC`.
using Time = std::chrono::time_point<std::chrono::steady_clock, Duration>;

/// A timeout that never expires.
inline constexpr Duration forever = (Duration::max)();

/// The vsyncs that an application may use, as reported by a source such as Android's Choreographer.
struct DisplayTimeline {
  Time vsync{};         ///< The time of any one vsync.
  Duration period{};    ///< The time between usable vsyncs. It may be a multiple of the panel's period.
  Duration deadline{};  ///< How long before a vsync the compositor needs the frame.
};

}  // namespace vkeel
