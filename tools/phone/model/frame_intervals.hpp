// The figures by which Google Play judges a game's session, from the times at which frames reached the screen.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "clock.hpp"

namespace phone {

class FrameIntervals {
 public:
  std::uint64_t intervals = 0;
  Nanos length = 0;  ///< Their sum.
  // Of the intervals that start after the first minute.
  std::uint64_t judged = 0;
  std::uint64_t from_50_ms = 0;
  std::uint64_t from_34_ms = 0;

  void show(Nanos time) {
    const std::optional<Nanos> before = std::exchange(last_, time);
    if (!before) return;
    const Nanos interval = std::clamp<Nanos>(time - *before, 1, one_second);
    if (length >= 60 * one_second) {
      // To the microsecond, since six periods of 120 Hz are 2 ns short of 50 ms.
      const Nanos microseconds = (interval + 500) / 1000;
      ++judged;
      from_50_ms += microseconds >= 50'000 ? 1 : 0;
      from_34_ms += microseconds >= 34'000 ? 1 : 0;
    }
    ++intervals;
    length += interval;
    ++counts_[interval];
  }
  /// The next frame has none before it.
  void interrupt() { last_.reset(); }

  /// The shortest interval that so many percent of them do not exceed, or 0 if there are none.
  [[nodiscard]] Nanos percentile(std::uint64_t percent) const {
    const std::uint64_t may_exceed = intervals * (100 - percent) / 100;
    std::uint64_t seen = 0;
    for (const auto& [interval, count] : counts_) {
      seen += count;
      if (seen > may_exceed) return interval;
    }
    return 0;
  }

 private:
  std::optional<Nanos> last_;
  std::map<Nanos, std::uint64_t, std::greater<>> counts_;  ///< The longest first.
};

}  // namespace phone
