// Feedback from VK_EXT_present_timing, where the Vulkan headers have it.
#pragma once

#include "source.hpp"

#ifdef VK_EXT_present_timing
namespace vkeel::detail {

class PresentTimingSource final : public Source {
 public:
  /// The stage that is nearest to "on screen", of those that a surface can report; 0 if none will do.
  [[nodiscard]] static constexpr VkPresentStageFlagsEXT stage_among(VkPresentStageFlagsEXT offered) {
    if ((offered & VK_PRESENT_STAGE_IMAGE_FIRST_PIXEL_OUT_BIT_EXT) != 0)
      return VK_PRESENT_STAGE_IMAGE_FIRST_PIXEL_OUT_BIT_EXT;
    return offered & VK_PRESENT_STAGE_IMAGE_FIRST_PIXEL_VISIBLE_BIT_EXT;
  }

  [[nodiscard]] static bool has_functions(const Dispatcher& table) {
    return table.vkSetSwapchainPresentTimingQueueSizeEXT && table.vkGetPastPresentationTimingEXT &&
           table.vkGetSwapchainTimingPropertiesEXT && table.vkGetSwapchainTimeDomainPropertiesEXT;
  }

  PresentTimingSource(const Gpu& gpu, vk::SwapchainKHR handle, VkPresentStageFlagsEXT stage, bool timed)
      : Source(gpu, handle), stage_(stage), timed_(timed) {
    room_ = table().vkSetSwapchainPresentTimingQueueSizeEXT(device(), swapchain(), queue_size) == VK_SUCCESS
                ? queue_size
                : 0;
    read_domain();
  }

  [[nodiscard]] bool times_presents() const override { return timed_ && works() && clocks_agree(); }
  [[nodiscard]] bool tells_period() const override { return true; }
  [[nodiscard]] bool has_variable_refresh() const override { return is_variable_; }
  /// False if it has no room for results, or no clock that they could be read on.
  [[nodiscard]] bool works() const override { return offset_ && room_ > 0; }

  [[nodiscard]] const void* link(std::uint64_t id, const std::optional<Time>& desired, const void* next) override {
    id_ = id;
    ids_ = {VK_STRUCTURE_TYPE_PRESENT_ID_2_KHR, next, 1, &id_};
    timing_ = make<VkPresentTimingInfoEXT>(VK_STRUCTURE_TYPE_PRESENT_TIMING_INFO_EXT);
    // A query that finds the queue full would fail the present, and Android ignores a time that comes without one.
    if (!works()) return &ids_;
    const std::optional<Time> safe = checked(id, desired);
    if (timed_) timing_.targetTime = safe ? raw_time(safe) - *offset_ : no_desired_time(quirks());
    timing_.timeDomainId = domain_id_;
    timing_.presentStageQueries = stage_;
    timing_.targetTimeDomainPresentStage = stage_;
    timings_ = {VK_STRUCTURE_TYPE_PRESENT_TIMINGS_INFO_EXT, &ids_, 1, &timing_};
    return &timings_;
  }

  void presented(std::uint64_t /*id*/) override {
    room_ -= timing_.presentStageQueries != 0 ? 1U : 0U;
    has_news_ = true;
  }

  void poll(Scheduler& pacer) override {
    if (!std::exchange(has_news_, false)) return;
    VkPresentStageTimeEXT stages[queue_size] = {};
    VkPastPresentationTimingEXT past[queue_size];
    for (std::uint32_t i = 0; i < queue_size; ++i) {
      past[i] = make<VkPastPresentationTimingEXT>(VK_STRUCTURE_TYPE_PAST_PRESENTATION_TIMING_EXT);
      past[i].presentStageCount = 1;
      past[i].pPresentStages = &stages[i];
    }
    const VkPastPresentationTimingInfoEXT info{VK_STRUCTURE_TYPE_PAST_PRESENTATION_TIMING_INFO_EXT, nullptr, 0,
                                               swapchain()};
    VkPastPresentationTimingPropertiesEXT all{
        VK_STRUCTURE_TYPE_PAST_PRESENTATION_TIMING_PROPERTIES_EXT, nullptr, 0, 0, queue_size, past};
    if (table().vkGetPastPresentationTimingEXT(device(), &info, &all) < 0) return;
    if (all.timingPropertiesCounter != properties_seen_ || polls_ % frames_between_periods == 0) read_period(pacer);
    // Two clocks drift apart, so the offset is taken again every few seconds.
    if (all.timeDomainsCounter != domains_seen_ || ++polls_ % 256 == 0) read_domain();
    for (std::uint32_t i = 0; i < std::min<std::uint32_t>(all.presentationTimingCount, queue_size); ++i) {
      if (past[i].reportComplete == VK_FALSE) continue;
      room_ = std::min<std::uint32_t>(room_ + 1, queue_size);
      // A time of 0 is for a frame that was dropped, and also for one that could not be timed.
      if (stages[i].time != 0 && offset_ && past[i].timeDomainId == domain_id_)
        tell_shown(pacer, past[i].presentId, stages[i].time + *offset_);
    }
  }

 private:
  static constexpr std::uint32_t queue_size = 16;

  void read_period(Scheduler& pacer) {
    auto properties = make<VkSwapchainTimingPropertiesEXT>(VK_STRUCTURE_TYPE_SWAPCHAIN_TIMING_PROPERTIES_EXT);
    if (table().vkGetSwapchainTimingPropertiesEXT(device(), swapchain(), &properties, &properties_seen_) != VK_SUCCESS)
      return;
    is_variable_ = properties.refreshInterval == UINT64_MAX;
    pacer.set_refresh_period(plausible_nanoseconds(properties.refreshDuration).value_or(Duration{0}), time());
  }

  /// The steady clock's own domain if it is offered, and otherwise the swapchain's, measured against the clock.
  void read_domain() {
    VkTimeDomainKHR domains[8] = {};
    std::uint64_t ids[8] = {};
    VkSwapchainTimeDomainPropertiesEXT list{VK_STRUCTURE_TYPE_SWAPCHAIN_TIME_DOMAIN_PROPERTIES_EXT, nullptr, 8, domains,
                                            ids};
    offset_.reset();
    if (table().vkGetSwapchainTimeDomainPropertiesEXT(device(), swapchain(), &list, &domains_seen_) < 0) return;
    for (std::uint32_t i = 0; i < std::min<std::uint32_t>(list.timeDomainCount, 8U); ++i) {
      const bool is_steady = domains[i] == VK_TIME_DOMAIN_CLOCK_MONOTONIC_KHR;
      const bool is_local =
          domains[i] == VK_TIME_DOMAIN_PRESENT_STAGE_LOCAL_EXT || domains[i] == VK_TIME_DOMAIN_SWAPCHAIN_LOCAL_EXT;
      if (!is_steady && (!is_local || offset_)) continue;
      domain_id_ = ids[i];
      offset_ = is_steady ? 0 : offset_of(domains[i]);
      if (is_steady) return;
    }
  }

  [[nodiscard]] std::optional<std::uint64_t> offset_of(VkTimeDomainKHR domain) const {
    if (quirks().has(Quirk::present_stages_use_steady_clock)) return 0;
    if (!enabled().has_extension("VK_KHR_calibrated_timestamps") || table().vkGetCalibratedTimestampsKHR == nullptr)
      return std::nullopt;
    const VkSwapchainCalibratedTimestampInfoEXT which{VK_STRUCTURE_TYPE_SWAPCHAIN_CALIBRATED_TIMESTAMP_INFO_EXT,
                                                      nullptr, swapchain(), stage_, domain_id_};
    const VkCalibratedTimestampInfoKHR info{VK_STRUCTURE_TYPE_CALIBRATED_TIMESTAMP_INFO_KHR, &which, domain};
    std::uint64_t theirs = 0;
    std::uint64_t deviation = 0;
    const Time before = time();
    if (table().vkGetCalibratedTimestampsKHR(device(), 1, &info, &theirs, &deviation) < 0) return std::nullopt;
    return raw_time(before + (time() - before) / 2) - theirs;
  }

  VkPresentStageFlagsEXT stage_;
  bool timed_;
  std::uint32_t room_ = 0;  ///< In the swapchain's queue of results.
  std::uint64_t domain_id_ = 0;
  std::optional<std::uint64_t> offset_;  ///< From the domain to the clock, modulo 2^64.
  std::uint64_t domains_seen_ = 0;
  std::uint64_t properties_seen_ = 0;
  std::uint32_t polls_ = 0;
  bool has_news_ = true;
  bool is_variable_ = false;
  std::uint64_t id_ = 0;
  VkPresentId2KHR ids_{};
  VkPresentTimingInfoEXT timing_{};
  VkPresentTimingsInfoEXT timings_{};
};

}  // namespace vkeel::detail
#endif
