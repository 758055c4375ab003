// Whether the display's clock is the steady clock, going by when it says that frames were shown.
#pragma once

#include <cstdint>

#include "../../../core/time.hpp"

namespace vkeel::detail {

/// A time that is asked for on another clock could hold a frame back for hours.
class ClockCheck {
 public:
  explicit ClockCheck(bool presumed) : agrees_(presumed) {}

  [[nodiscard]] bool agrees() const { return agrees_; }

  /// Just before the present.
  void presenting(std::uint64_t id, Time time) { presents_[id % kept] = {id, time}; }

  /// A frame is shown between its present and the news of it. A few wrong answers prove nothing.
  void shown(std::uint64_t id, Time shown, Time now) {
    constexpr Duration slack = std::chrono::milliseconds{100};
    const Present& present = presents_[id % kept];
    if (present.id != id) return;
    const bool fits = shown >= present.time - slack && shown <= now + slack;
    misfits_ = fits ? 0 : misfits_ + 1;
    agrees_ = fits || (agrees_ && misfits_ < 3);
  }

 private:
  static constexpr std::uint64_t kept = 32;
  struct Present {
    std::uint64_t id = 0;
    Time time{};
  };

  Present presents_[kept];
  std::uint64_t misfits_ = 0;
  bool agrees_;
};

}  // namespace vkeel::detail
