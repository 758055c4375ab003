// Feedback from VK_GOOGLE_display_timing.
#pragma once

#include "source.hpp"

namespace vkeel::detail {

/// Only the refresh period, which can be asked even where the rest of the extension is not safe.
class RefreshCycleSource : public Source {
 public:
  using Source::Source;

  [[nodiscard]] bool tells_period() const override { return true; }
  void presented(std::uint64_t /*id*/) override { has_news_ = true; }

  void poll(Scheduler& pacer) override {
    if (!std::exchange(has_news_, false)) return;
    VkRefreshCycleDurationGOOGLE cycle{};
    if (polls_++ % frames_between_periods == 0 &&
        table().vkGetRefreshCycleDurationGOOGLE(device(), swapchain(), &cycle) >= 0) {
      pacer.set_refresh_period(plausible_nanoseconds(cycle.refreshDuration).value_or(Duration{0}), time());
    }
  }

 protected:
  [[nodiscard]] bool has_news() const { return has_news_; }

 private:
  std::uint32_t polls_ = 0;
  bool has_news_ = true;
};

class DisplayTimingSource final : public RefreshCycleSource {
 public:
  using RefreshCycleSource::RefreshCycleSource;

  [[nodiscard]] bool times_presents() const override { return clocks_agree(); }

  /// Android records only the presents that carry this struct, so one that needs no time has it too.
  [[nodiscard]] const void* link(std::uint64_t id, const std::optional<Time>& desired, const void* next) override {
    const std::optional<Time> safe = checked(id, desired);
    time_ = {static_cast<std::uint32_t>(id), safe ? raw_time(safe) : no_desired_time(quirks())};
    info_ = {VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE, next, 1, &time_};
    return &info_;
  }

  void presented(std::uint64_t id) override {
    RefreshCycleSource::presented(id);
    last_presented_ = id;
  }

  void poll(Scheduler& pacer) override {
    if (!has_news()) return;
    RefreshCycleSource::poll(pacer);
    std::uint32_t count = 0;
    const auto ask = table().vkGetPastPresentationTimingGOOGLE;
    if (quirks().has(Quirk::timings_need_count_query) && ask(device(), swapchain(), &count, nullptr) < 0) return;
    VkPastPresentationTimingGOOGLE past[16];
    count = 16;
    if (ask(device(), swapchain(), &count, past) < 0) return;
    for (std::uint32_t i = 0; i < std::min<std::uint32_t>(count, 16U); ++i) take(past[i], pacer);
  }

 private:
  void take(const VkPastPresentationTimingGOOGLE& past, Scheduler& pacer) {
    const std::uint64_t age = static_cast<std::uint32_t>(last_presented_) - past.presentID;
    if (age >= last_presented_ || last_presented_ - age <= last_reported_) return;
    const std::uint64_t id = last_presented_ - age;
    last_reported_ = id;
    tell_shown(pacer, id, past.actualPresentTime);
  }

  VkPresentTimeGOOGLE time_{};
  VkPresentTimesInfoGOOGLE info_{};
  std::uint64_t last_presented_ = 0;
  std::uint64_t last_reported_ = 0;
};

}  // namespace vkeel::detail
