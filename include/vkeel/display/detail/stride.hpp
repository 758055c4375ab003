// Notices that only every n-th refresh takes a frame, as on Android after a vote or under a cap. The refresh period
// that Vulkan reports does not tell.
#pragma once

#include <cstdint>

namespace vkeel::detail {

class StrideWatch {
 public:
  /// A frame came so many refreshes after the last. It `was_refused` if it was ready for the one before, and free to
  /// take it. Gives n, which is nearly always 1.
  [[nodiscard]] constexpr std::int64_t add(std::int64_t gap, bool was_refused) {
    while (gap != 0) {
      const std::int64_t rest = common_ % gap;
      common_ = gap;
      gap = rest;
    }
    was_refused_ = was_refused_ || was_refused;
    ++gaps_;
    if (common_ <= 1) *this = {};
    // Frames that are held for n refreshes have such gaps too, but nothing is refused to them.
    if (!was_refused_ || gaps_ < gaps_to_be_sure) return 1;
    // The least that explains it. If that is too little, more will be refused.
    std::int64_t factor = 2;
    while (common_ % factor != 0) ++factor;
    *this = {};
    return factor;
  }

 private:
  /// More than are under way before the first is heard of, since one late frame moves all of those.
  static constexpr std::int64_t gaps_to_be_sure = 10;

  std::int64_t common_ = 0;  ///< The greatest divisor of the gaps.
  std::int64_t gaps_ = 0;
  bool was_refused_ = false;
};

}  // namespace vkeel::detail
