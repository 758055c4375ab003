// Counts and distributions of paced frames, in fixed memory.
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

/// Durations, to a quarter of a millisecond. The last bucket holds all from 127.75 ms on.
class Histogram {
 public:
  static constexpr Duration bucket_width = std::chrono::microseconds{250};  ///< Of each bucket but the last.

  /// A negative value counts as 0.
  constexpr void add(Duration value) {
    value = detail::larger(value, Duration{0});
    ++buckets_[static_cast<std::size_t>(detail::smaller<Duration::rep>(value / bucket_width, last))];
    ++count_;
    total_ += value;
    longest_ = detail::larger(longest_, value);
  }

  /// A count for each bucket, from 0 ms up.
  [[nodiscard]] constexpr const std::array<std::uint32_t, 512>& buckets() const { return buckets_; }
  /// How many values it has.
  [[nodiscard]] constexpr std::uint64_t count() const { return count_; }
  /// Their exact sum.
  [[nodiscard]] constexpr Duration total() const { return total_; }
  /// It is 0 while there is no value, as are `longest` and `percentile`.
  [[nodiscard]] constexpr Duration mean() const {
    return total_ / detail::larger<Duration::rep>(static_cast<Duration::rep>(count_), 1);
  }
  /// The exact maximum.
  [[nodiscard]] constexpr Duration longest() const { return longest_; }
  /// At least this share of the values, from 0 to 100, are no longer than the result.
  [[nodiscard]] constexpr Duration percentile(double percent) const {
    double seen = 0;
    for (Duration::rep bucket = 0; bucket < last; ++bucket) {
      seen += buckets_[static_cast<std::size_t>(bucket)];
      if (seen > 0 && 100 * seen >= percent * static_cast<double>(count_))
        return detail::smaller((bucket + 1) * bucket_width, longest_);
    }
    return longest_;
  }

  /// How many values are nearest to 0, 1, 2... refreshes. The last also has all that are longer.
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

/// Counts and histograms of paced frames. A loop's are read on the loop's thread; copy them for another.
class FrameStatistics {
 public:
  std::uint64_t frames = 0;    ///< Shown or dropped.
  std::uint64_t measured = 0;  ///< Those whose time on screen the display told. For the rest it is an estimate.
  std::uint64_t late = 0;      ///< Shown a refresh or more after they were due.
  std::uint64_t dropped = 0;   ///< Never shown.
  std::uint64_t uneven = 0;    ///< Dropped, or shown after another number of refreshes than the one before.

  Histogram cpu{};         ///< `FrameRecord::cpu`.
  Histogram gpu{};         ///< `FrameRecord::gpu`.
  Histogram latency{};     ///< From the frame's start to the screen.
  Histogram frame_time{};  ///< From one frame on screen to the next. A loop leaves out time with no window.
  Histogram lateness{};    ///< From the planned time on screen to the real one.
  Histogram queued{};      ///< From ready to the screen.
  /// Google Play's figures. A loop also keeps these for frames that it does not pace, by the times of their presents.
  SessionStatistics session{};

  /// The rate that was achieved.
  [[nodiscard]] constexpr double fps() const {
    if (frame_time.total() == Duration{0}) return 0;
    return static_cast<double>(frame_time.count()) * 1e9 / static_cast<double>(frame_time.total().count());
  }

  /// Give it each `Pacer::take_record`.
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
  }

 private:
  friend class detail::FramePacing;

  constexpr void add_frame_time(Duration time, Duration refresh_period) {
    uneven += frame_time.count() > 0 && detail::magnitude(time - last_time_) > refresh_period / 2 ? 1U : 0U;
    frame_time.add(last_time_ = time);
    session.add(time);
  }

  std::optional<Time> last_shown_;
  Duration last_time_{};
};

}  // namespace vkeel
