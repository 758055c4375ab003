// Frame statistics: counts and histograms of paced frames, in a fixed amount of memory.
//
//   const vkeel::FrameStatistics& stats = loop.statistics();
//   show(stats.fps(), stats.late, stats.latency.percentile(99));
#pragma once

#include <array>
#include <optional>

#include "detail/arithmetic.hpp"
#include "pacing.hpp"
#include "session_statistics.hpp"

namespace vkeel {
namespace detail {
class FramePacing;
}

/// A histogram of durations, in buckets of 0.25 ms. The last bucket holds all values from 127.75 ms up.
class Histogram {
 public:
  static constexpr Duration bucket_width = std::chrono::microseconds{250};  ///< The width of each bucket but the last.

  /// Adds a value. A negative value counts as 0.
  constexpr void add(Duration value) {
    value = detail::larger(value, Duration{0});
    ++buckets_[static_cast<std::size_t>(detail::smaller<Duration::rep>(value / bucket_width, last))];
    ++count_;
    total_ += value;
    longest_ = detail::larger(longest_, value);
  }

  /// Returns the count in each bucket, from 0 ms up.
  [[nodiscard]] constexpr const std::array<std::uint32_t, 512>& buckets() const { return buckets_; }
  /// Returns the number of values.
  [[nodiscard]] constexpr std::uint64_t count() const { return count_; }
  /// Returns the exact sum of the values.
  [[nodiscard]] constexpr Duration total() const { return total_; }
  /// Returns the mean, or 0 if the histogram is empty.
  [[nodiscard]] constexpr Duration mean() const {
    return total_ / detail::larger<Duration::rep>(static_cast<Duration::rep>(count_), 1);
  }
  /// Returns the exact maximum, or 0 if the histogram is empty.
  [[nodiscard]] constexpr Duration longest() const { return longest_; }
  /// Returns a duration that at least `percent` (0 to 100) of the values do not exceed, or 0 if there are no values.
  [[nodiscard]] constexpr Duration percentile(double percent) const {
    double seen = 0;
    for (Duration::rep bucket = 0; bucket < last; ++bucket) {
      seen += buckets_[static_cast<std::size_t>(bucket)];
      if (seen > 0 && 100 * seen >= percent * static_cast<double>(count_))
        return detail::smaller((bucket + 1) * bucket_width, longest_);
    }
    return longest_;
  }

  /// Returns how many values round to 0, 1, 2 and more refreshes. The last element also counts all longer values.
  template <std::size_t Size = 6>
  [[nodiscard]] constexpr std::array<std::uint64_t, Size> in_refreshes(Duration period) const {
    std::array<std::uint64_t, Size> counts{};
    for (Duration::rep bucket = 0; bucket <= last && period > Duration{0}; ++bucket) {
      const auto refreshes = static_cast<std::size_t>((bucket * bucket_width + (bucket_width + period) / 2) / period);
      counts[detail::smaller(refreshes, Size - 1)] += buckets_[static_cast<std::size_t>(bucket)];
    }
    return counts;
  }

 private:
  static constexpr Duration::rep last = 511;

  std::array<std::uint32_t, last + 1> buckets_{};
  std::uint64_t count_ = 0;
  Duration total_{};
  Duration longest_{};
};

/// Counts and histograms of paced frames. Read a loop's statistics on the loop's thread, and copy them for other
/// threads.
class FrameStatistics {
 public:
  std::uint64_t frames = 0;    ///< The number of frames that were shown or dropped.
  std::uint64_t measured = 0;  ///< The frames whose time on screen the display reported. Other times are estimates.
  std::uint64_t late = 0;      ///< The frames shown at least one refresh after they were due, for any reason.
  std::uint64_t dropped = 0;   ///< The frames that were never shown.
  std::uint64_t uneven = 0;    ///< The frames dropped, or held for a different number of refreshes than the previous.

  Histogram cpu{};      ///< The CPU time of each frame, from `FrameRecord::cpu`.
  Histogram gpu{};      ///< The GPU time of each frame, from `FrameRecord::gpu`.
  Histogram latency{};  ///< The time from each frame's start to the screen.
  /// The time between frames on screen. A freeze counts as one long frame. A loop excludes time without a window.
  Histogram frame_time{};
  Histogram lateness{};  ///< The delay from each frame's planned time on screen to the actual time.
  Histogram queued{};    ///< The time from `FrameRecord::ready` to the screen.
  /// Google Play's frame rate metrics. A loop counts unmeasured frames by the times of their presents.
  SessionStatistics session{};

  /// Returns the achieved frame rate.
  [[nodiscard]] constexpr double fps() const {
    if (frame_time.total() == Duration{0}) return 0;
    return static_cast<double>(frame_time.count()) * 1e9 / static_cast<double>(frame_time.total().count());
  }

  /// Adds a frame. Call it with each result of `Pacer::take_record`.
  constexpr void add(const FrameRecord& frame) {
    ++frames;
    cpu.add(frame.cpu);
    gpu.add(frame.gpu);
    if (frame.dropped) {
      ++dropped;
      ++uneven;
      return;
    }
    measured += frame.measured ? 1U : 0U;
    late += frame.late() ? 1U : 0U;
    latency.add(frame.latency());
    lateness.add(frame.shown - frame.target);
    queued.add(frame.shown - frame.ready);
    if (last_shown_) add_frame_time(frame.shown - *last_shown_, frame.refresh_period);
    last_shown_ = frame.shown;
    add_to_session(frame.shown);
  }

 private:
  friend class detail::FramePacing;

  constexpr void add_frame_time(Duration time, Duration refresh_period) {
    uneven += frame_time.count() > 0 && detail::magnitude(time - last_time_) > refresh_period / 2 ? 1U : 0U;
    frame_time.add(last_time_ = time);
  }

  constexpr void add_to_session(Time time) {
    if (last_in_session_) session.add(time - *last_in_session_);
    last_in_session_ = time;
  }

  std::optional<Time> last_shown_;
  std::optional<Time> last_in_session_;  ///< Unlike `last_shown_`, it outlasts `reset_statistics`.
  Duration last_time_{};
};

}  // namespace vkeel
