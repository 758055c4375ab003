// The frame rates by which Google Play judges a game, as one plain value of about 1 kB.
//
//   const vkeel::SessionStatistics& session = loop.statistics().session;
//   send(session.mean_fps(), session.percentile_fps(90), session.percentile_fps(99), session.is_slow());
#pragma once

#include <array>
#include <cstdint>

#include "../core/time.hpp"
#include "detail/arithmetic.hpp"

namespace vkeel {

/// Counts the intervals between frames. It holds only numbers, so it can be sent to a server and summed there.
struct SessionStatistics {
  std::uint64_t frames = 0;                        ///< How many intervals it has counted.
  Duration duration{};                             ///< Their sum.
  std::uint64_t frames_after_first_minute = 0;     ///< Play leaves the first minute out when it judges a session.
  std::uint64_t over_34_ms = 0;                    ///< Of those frames, how many took 34 ms or more.
  std::uint64_t over_50_ms = 0;                    ///< Of those frames, how many took 50 ms or more.
  std::array<std::uint32_t, 256> frames_by_fps{};  ///< A count for each whole rate. The last has all from 255 up.

  /// Counts the time from one frame to the next. A longer time counts as one second, so a pause changes little.
  constexpr void add(Duration interval) {
    constexpr std::uint32_t second = 1'000'000'000;
    const auto time = static_cast<std::uint32_t>(
        detail::smaller<Duration::rep>(detail::larger<Duration::rep>(interval.count(), 1), second));
    if (duration >= std::chrono::minutes{1}) {
      ++frames_after_first_minute;
      over_34_ms += time >= 34'000'000 ? 1U : 0U;
      over_50_ms += time >= 50'000'000 ? 1U : 0U;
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

  /// Frames per second of play, or 0 with no frames.
  [[nodiscard]] constexpr double mean_fps() const {
    return frames == 0 ? 0 : static_cast<double>(frames) * 1e9 / static_cast<double>(duration.count());
  }
  /// The highest whole rate that this percentage of frames reach: 90 gives P90. It is 0 with no frames.
  [[nodiscard]] constexpr std::uint32_t percentile_fps(double percent) const {
    double reached = 0;
    for (std::uint32_t fps = 255; fps > 0; --fps) {
      reached += frames_by_fps[fps];
      if (reached > 0 && 100 * reached >= percent * static_cast<double>(frames)) return fps;
    }
    return 0;
  }
  /// Whether this is a slow session: over 25% of its frames after the first minute took 50 ms or more.
  [[nodiscard]] constexpr bool is_slow() const { return 4 * over_50_ms > frames_after_first_minute; }
  /// Play's stricter measure, with 34 ms in place of 50.
  [[nodiscard]] constexpr bool is_slow_at_30_fps() const { return 4 * over_34_ms > frames_after_first_minute; }
};

}  // namespace vkeel
