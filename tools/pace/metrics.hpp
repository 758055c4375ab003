// How well a run was paced.
#pragma once

#include <numeric>

#include "display.hpp"

namespace pace {

inline constexpr std::size_t warm_up = 300;
inline constexpr std::size_t fewest_frames = warm_up + 10;

struct Metrics {
  double fps = 0;
  /// Frames that are dropped, or whose time on screen is over 1 ms from that of the one before.
  double jank_percent = 0;
  double mean_ms = 0;  ///< From a frame's start to the screen.
  double p99_ms = 0;
};

/// At least two frames after the warm-up must have been shown.
inline Metrics measure(const std::vector<Frame>& frames, std::size_t skipped = warm_up) {
  std::vector<Time> shown;
  std::vector<Duration> latencies;
  std::size_t janks = 0;
  for (std::size_t i = skipped; i < frames.size(); ++i) {
    if (frames[i].dropped) {
      ++janks;
      continue;
    }
    shown.push_back(*frames[i].shown);
    latencies.push_back(shown.back() - frames[i].start);
    const std::size_t n = shown.size();
    if (n >= 3 &&
        std::chrono::abs((shown[n - 1] - shown[n - 2]) - (shown[n - 2] - shown[n - 3])) > std::chrono::milliseconds{1})
      ++janks;
  }
  std::ranges::sort(latencies);
  const auto count = static_cast<double>(shown.size());
  const auto nanoseconds = [](Duration time) { return static_cast<double>(time.count()); };
  return {(count - 1) * 1e9 / nanoseconds(shown.back() - shown.front()),
          100 * static_cast<double>(janks) / static_cast<double>(frames.size() - skipped),
          nanoseconds(std::accumulate(latencies.begin(), latencies.end(), Duration{})) / count / 1e6,
          nanoseconds(latencies[(99 * latencies.size() + 99) / 100 - 1]) / 1e6};
}

}  // namespace pace
