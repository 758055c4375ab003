// Keeps a desired time from outlasting its frame: see `Quirk::desired_time_sticks`.
#pragma once

#include <cstdint>

#include "../../core/detail/own_features.hpp"
#include "../../core/gpu.hpp"

namespace vkeel::detail {

/// The time that a present gives when it wants none. Android takes 0 to mean the time before, and this to mean none.
[[nodiscard]] constexpr std::uint64_t no_desired_time(Quirks quirks) {
  return quirks.has(Quirk::desired_time_sticks) ? std::uint64_t{1} << 63U : 0;
}

[[nodiscard]] inline bool can_ask_refresh_cycle(const Gpu& gpu) {
  return gpu.enabled.has_extension(display_timing_extension) &&
         gpu.dispatch().vkGetRefreshCycleDurationGOOGLE != nullptr && !gpu.quirks().has(Quirk::display_timing_blocks);
}

[[nodiscard]] inline bool can_use_display_timing(const Gpu& gpu) {
  return can_ask_refresh_cycle(gpu) && gpu.dispatch().vkGetPastPresentationTimingGOOGLE != nullptr &&
         !gpu.quirks().has(Quirk::display_timing_crashes);
}

/// Clears the window's time in the first present that gives none after one that did, whoever gave it.
class DesiredTimeEraser {
 public:
  explicit DesiredTimeEraser(const Gpu& gpu)
      : time_{0, can_use_display_timing(gpu) ? no_desired_time(gpu.quirks()) : 0} {}

  /// An earlier loop may have left a time on it.
  void window_changed() { is_clear_ = false; }

  /// Gives the `pNext` for a present.
  [[nodiscard]] const void* extend(const void* next) {
    if (time_.desiredPresentTime == 0) return next;
    will_be_clear_ = !gives_time(next);
    if (!will_be_clear_) is_clear_ = false;
    if (is_clear_ || !will_be_clear_) return next;
    info_ = {VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE, next, 1, &time_};
    return &info_;
  }
  /// After a present that succeeded.
  void presented() { is_clear_ = will_be_clear_; }

 private:
  static bool gives_time(const void* next) {
    for (const auto* link = static_cast<const VkBaseInStructure*>(next); link != nullptr; link = link->pNext) {
      if (link->sType == VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE) return true;
#ifdef VK_EXT_present_timing
      if (link->sType == VK_STRUCTURE_TYPE_PRESENT_TIMINGS_INFO_EXT) return true;
#endif
    }
    return false;
  }

  VkPresentTimeGOOGLE time_;  ///< 0 where there is nothing to do.
  VkPresentTimesInfoGOOGLE info_{};
  bool is_clear_ = false;
  bool will_be_clear_ = false;
};

}  // namespace vkeel::detail
