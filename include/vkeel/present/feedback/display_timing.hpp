// Feedback from VK_GOOGLE_display_timing.
#pragma once

#include "source.hpp"

namespace vkeel::detail {

class DisplayTimingSource final : public Source {
 public:
  using Source::Source;

  [[nodiscard]] bool times_presents() const override { return true; }

  /// Android records only the presents that carry a time, so one that needs none carries 0.
  [[nodiscard]] const void* chain(std::uint64_t id, const std::optional<Time>& desired, const void* next) override {
    time_ = {static_cast<std::uint32_t>(id), raw_time(desired)};
    info_ = {VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE, next, 1, &time_};
    return &info_;
  }

  void presented(std::uint64_t id) override {
    last_presented_ = id;
    has_news_ = true;
  }

  void poll(Pacer& pacer) override {
    if (!std::exchange(has_news_, false)) return;
    VkRefreshCycleDurationGOOGLE cycle{};
    if (polls_++ % frames_between_periods == 0 &&
        table().vkGetRefreshCycleDurationGOOGLE(device(), swapchain(), &cycle) >= 0) {
      pacer.set_refresh_period(plausible_nanoseconds(cycle.refreshDuration).value_or(Duration{0}), time());
    }
    VkPastPresentationTimingGOOGLE past[16];
    std::uint32_t count = 16;
    if (table().vkGetPastPresentationTimingGOOGLE(device(), swapchain(), &count, past) < 0) return;
    for (std::uint32_t i = 0; i < smaller(count, 16U); ++i) take(past[i], pacer);
  }

 private:
  void take(const VkPastPresentationTimingGOOGLE& past, Pacer& pacer) {
    const std::uint64_t age = static_cast<std::uint32_t>(last_presented_) - past.presentID;
    if (age >= last_presented_ || last_presented_ - age <= last_reported_) return;
    const std::uint64_t id = last_presented_ - age;
    // A frame that was never shown is passed over. A long gap means that results were lost instead.
    for (std::uint64_t skipped = last_reported_ + 1; last_reported_ != 0 && id - last_reported_ < 4 && skipped < id;
         ++skipped) {
      pacer.dropped(skipped);
    }
    last_reported_ = id;
    if (const auto shown = plausible_nanoseconds(past.actualPresentTime)) pacer.shown(id, Time{*shown});
  }

  VkPresentTimeGOOGLE time_{};
  VkPresentTimesInfoGOOGLE info_{};
  std::uint64_t last_presented_ = 0;
  std::uint64_t last_reported_ = 0;
  std::uint32_t polls_ = 0;
  bool has_news_ = true;
};

}  // namespace vkeel::detail
