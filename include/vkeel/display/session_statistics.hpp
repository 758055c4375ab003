// The frame rate metrics by which Google Play judges a game, as one plain value of about 1 kB.
//
//   const vkeel::SessionStatistics& session = loop.statistics().session;
//   send(session.mean_fps(), session.percentile_fps(90), session.percentile_fps(99), session.is_slow());
#pragma once

#include <array>
#include <cstdint>

#include "../core/time.hpp"
#include "detail/arithmetic.hpp"

namespace vkeel {

/// Statistics of the intervals between frames. The struct holds only numbers, so a server can receive and sum it.
/// Slow sessions follow Google Play's documentation, and percentiles follow Android's documentation on frame rates.
struct SessionStatistics {
  std::uint64_t frames = 0;                        ///< The number of intervals counted.
  Duration duration{};                             ///< The sum of the intervals.
  std::uint64_t frames_after_first_minute = 0;     ///< The frames after the first minute, which Play judges.
  std::uint64_t over_34_ms = 0;                    ///< The frames after the first minute that took 34 ms or more.
  std::uint64_t over_50_ms = 0;                    ///< The frames after the first minute that took 50 ms or more.
  std::array<std::uint32_t, 256> frames_by_fps{};  ///< The frames at each whole rate. The last is for 255 and up.

  /// Adds the time between two frames. An interval counts as at most one second, so a pause changes little.
  constexpr void add(Duration interval) {
    constexpr std::uint32_t second = 1'000'000'000;
    const auto time = static_cast<std::uint32_t>(
        detail::smaller<Duration::rep>(detail::larger<Duration::rep>(interval.count(), 1), second));
    if (duration >= std::chrono::minutes{1}) {
      ++frames_after_first_minute;
      // To the nearest microsecond, because six periods of 120 Hz are 2 ns short of 50 ms.
      over_34_ms += time >= 33'999'500 ? 1U : 0U;
      over_50_ms += time >= 49'999'500 ? 1U : 0U;
    }
    ++frames;
    duration += Duration{time};
    ++frames_by_fps[detail::smaller<std::uint32_t>((second + time / 2) / time, 255)];
  }

  /// Adds another session's counts.
  constexpr SessionStatistics& operator+=(const SessionStatistics& other) {
    frames += other.frames;
    duration += other.duration;
    frames_after_first_minute += other.frames_after_first_minute;
    over_34_ms += other.over_34_ms;
    over_50_ms += other.over_50_ms;
    for (std::size_t fps = 0; fps < frames_by_fps.size(); ++fps) frames_by_fps[fps] += other.frames_by_fps[fps];
    return *this;
  }

  /// Returns the mean frame rate, or 0 if there are no frames.
  [[nodiscard]] constexpr double mean_fps() const {
    return frames == 0 ? 0 : static_cast<double>(frames) * 1e9 / static_cast<double>(duration.count());
  }
  /// Returns the highest whole rate that `percent` of the frames reach, or 0 if there are no frames. Pass 90 for P90.
  [[nodiscard]] constexpr std::uint32_t percentile_fps(double percent) const {
    double reached = 0;
    for (std::uint32_t fps = 255; fps > 0; --fps) {
      reached += frames_by_fps[fps];
      if (reached > 0 && 100 * reached >= percent * static_cast<double>(frames)) return fps;
    }
    return 0;
  }
  /// Returns whether this is a slow session: over 25% of its frames after the first minute took 50 ms or more.
  [[nodiscard]] constexpr bool is_slow() const { return 4 * over_50_ms > frames_after_first_minute; }
  /// Returns whether over 25% of the frames after the first minute took 34 ms or more. This is Play's stricter metric.
  [[nodiscard]] constexpr bool is_slow_at_30_fps() const { return 4 * over_34_ms > frames_after_first_minute; }
};

}  // namespace vkeel
