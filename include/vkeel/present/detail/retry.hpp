// When to ask a window that has gone for a surface again. Each try costs Android two errors in its log.
#pragma once

#include <cstdint>

#include "../../core/time.hpp"

namespace vkeel::detail {

/// The gaps double, counted in skipped frames, until they are a quarter of a second long.
class Retry {
 public:
  [[nodiscard]] constexpr bool is_waiting() const { return gap_ != 0; }

  /// Call it once for each frame while it is waiting.
  [[nodiscard]] constexpr bool due(Time now) { return ++skipped_ >= gap_ || now - failed_at_ >= longest_gap; }

  constexpr void failed(Time now) {
    gap_ = skipped_ >= gap_ ? 2 * gap_ + (gap_ == 0 ? 1 : 0) : gap_;
    skipped_ = 0;
    failed_at_ = now;
  }

 private:
  static constexpr Duration longest_gap = std::chrono::milliseconds{250};

  std::uint64_t gap_ = 0;
  std::uint64_t skipped_ = 0;
  Time failed_at_{};
};

}  // namespace vkeel::detail
