#pragma once

#include <utility>

#include "../../core/detail/begin.ipp"
#include "../present_feedback.hpp"
#include "feedback/display_timing.hpp"
#include "feedback/present_timing.hpp"
#include "feedback/present_wait.hpp"

namespace vkeel {

namespace detail {
#ifdef VK_KHR_present_wait2
struct FeedbackSupport {
  bool ids = false;
  bool waits = false;
  VkFlags stage = 0;  ///< For present timing; 0 without it.
  bool timed = false;
};

inline FeedbackSupport feedback_support(const Gpu& gpu, vk::SurfaceKHR surface) {
  const Enabled& enabled = gpu.enabled;
  const Dispatcher& table = gpu.dispatch();
  if (!enabled.has_feature(present_id2_feature) || !enabled.has_extension("VK_KHR_get_surface_capabilities2") ||
      table.vkGetPhysicalDeviceSurfaceCapabilities2KHR == nullptr)
    return {};
  auto ids = make<VkSurfaceCapabilitiesPresentId2KHR>(VK_STRUCTURE_TYPE_SURFACE_CAPABILITIES_PRESENT_ID_2_KHR);
  auto all = make<VkSurfaceCapabilities2KHR>(VK_STRUCTURE_TYPE_SURFACE_CAPABILITIES_2_KHR, &ids);
  auto waits =
      make<VkSurfaceCapabilitiesPresentWait2KHR>(VK_STRUCTURE_TYPE_SURFACE_CAPABILITIES_PRESENT_WAIT_2_KHR, all.pNext);
  if (enabled.has_feature(present_wait2_feature) && table.vkWaitForPresent2KHR != nullptr) all.pNext = &waits;
#ifdef VK_EXT_present_timing
  auto timing =
      make<VkPresentTimingSurfaceCapabilitiesEXT>(VK_STRUCTURE_TYPE_PRESENT_TIMING_SURFACE_CAPABILITIES_EXT, all.pNext);
  if (enabled.has_feature(present_timing_feature) && PresentTimingSource::has_functions(table)) all.pNext = &timing;
#endif
  const VkPhysicalDeviceSurfaceInfo2KHR info{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SURFACE_INFO_2_KHR, nullptr,
                                             raw(surface)};
  if (table.vkGetPhysicalDeviceSurfaceCapabilities2KHR(raw(gpu.physical_device), &info, &all) < 0) return {};
  FeedbackSupport support{ids.presentId2Supported != VK_FALSE, waits.presentWait2Supported != VK_FALSE};
#ifdef VK_EXT_present_timing
  support.stage =
      timing.presentTimingSupported != VK_FALSE ? PresentTimingSource::stage_among(timing.presentStageQueries) : 0;
  support.timed = timing.presentAtAbsoluteTimeSupported != VK_FALSE && enabled.has_feature(present_at_time_feature);
#endif
  return support;
}
#endif

}  // namespace detail

VKEEL_INLINE PresentFeedback::PresentFeedback(const Gpu& gpu, FeedbackSources allowed)
    : gpu_(std::make_shared<const Gpu>(gpu)), allowed_(allowed) {}

VKEEL_INLINE vk::SwapchainCreateFlagsKHR PresentFeedback::choose([[maybe_unused]] vk::SurfaceKHR surface) {
  const Enabled& enabled = gpu_->enabled;
  // From the worst to the best.
  VkSwapchainCreateFlagsKHR flags = 0;  // NOLINT(misc-const-correctness): newer headers have flags for it.
  const bool waits = enabled.has_feature(detail::present_id_feature) &&
                     enabled.has_feature(detail::present_wait_feature) &&
                     gpu_->dispatch().vkWaitForPresentKHR != nullptr;
  fallback_ = allowed_.present_wait && waits ? FeedbackSource::present_wait : FeedbackSource::clock;
  const bool display_timing = allowed_.display_timing && detail::can_use_display_timing(*gpu_);
#ifdef VK_KHR_present_wait2
  const detail::FeedbackSupport support = detail::feedback_support(*gpu_, surface);
  stage_ = support.stage;
  timed_ = support.timed;
  if (allowed_.present_wait && support.ids && support.waits && !display_timing) {
    fallback_ = FeedbackSource::present_wait2;
    flags = VK_SWAPCHAIN_CREATE_PRESENT_ID_2_BIT_KHR | VK_SWAPCHAIN_CREATE_PRESENT_WAIT_2_BIT_KHR;
  }
#endif
  if (display_timing) fallback_ = FeedbackSource::display_timing;
  chosen_ = fallback_;
#ifdef VK_EXT_present_timing
  if (allowed_.present_timing && support.ids && stage_ != 0) {
    chosen_ = FeedbackSource::present_timing;
    flags |= VK_SWAPCHAIN_CREATE_PRESENT_ID_2_BIT_KHR | VK_SWAPCHAIN_CREATE_PRESENT_TIMING_BIT_EXT;
  }
#endif
  return vk::SwapchainCreateFlagsKHR{flags};
}

VKEEL_INLINE bool PresentFeedback::tells_refresh_period() const { return source_ && source_->tells_period(); }

VKEEL_INLINE bool PresentFeedback::has_variable_refresh() const { return source_ && source_->has_variable_refresh(); }

VKEEL_INLINE void PresentFeedback::attach(vk::SwapchainKHR swapchain, [[maybe_unused]] vk::PresentModeKHR mode) {
  source_.reset();
#ifdef VK_EXT_present_timing
  if (chosen_ == FeedbackSource::present_timing) {
    const bool is_fifo = mode == vk::PresentModeKHR::eFifo || mode == vk::PresentModeKHR::eFifoRelaxed;
    // A time that sticks is given only where a later present can clear it.
    const bool is_safe = !gpu_->quirks().has(Quirk::desired_time_sticks) || detail::can_use_display_timing(*gpu_);
    source_ = detail::make_opaque<detail::Source, detail::PresentTimingSource>(*gpu_, swapchain, stage_,
                                                                               timed_ && is_fifo && is_safe);
    if (source_->works()) return;
    source_.reset();
    chosen_ = fallback_;
  }
#endif
  if (chosen_ == FeedbackSource::display_timing) {
    source_ = detail::make_opaque<detail::Source, detail::DisplayTimingSource>(*gpu_, swapchain);
  } else if (chosen_ != FeedbackSource::clock) {
    source_ = detail::make_opaque<detail::Source, detail::PresentWaitSource>(*gpu_, swapchain,
                                                                             chosen_ == FeedbackSource::present_wait2);
  } else if (allowed_.display_timing && detail::can_ask_refresh_cycle(*gpu_)) {
    source_ = detail::make_opaque<detail::Source, detail::RefreshCycleSource>(*gpu_, swapchain);
  }
}

VKEEL_INLINE void PresentFeedback::detach() { source_.reset(); }

VKEEL_INLINE Time PresentFeedback::earliest_present(const PresentAdvice& advice) const {
  return advice.desired && source_ && source_->times_presents() ? Time{} : advice.not_before;
}

VKEEL_INLINE const void* PresentFeedback::before_present(Pacer& pacer, std::uint64_t id, const PresentAdvice& advice,
                                                         const void* next) {
  const Time earliest = earliest_present(advice);
  // A clock of the application's own may wake early, so the rounds are counted.
  for (int round = 0; round < 16 && time() < earliest; ++round) wait(pacer, earliest);
  detail::scheduler_of(pacer).set_times_presents(source_ && source_->times_presents());
  pacer.presented(id, time());
  return source_ ? source_->link(id, advice.desired, next) : next;
}

VKEEL_INLINE void PresentFeedback::presented(std::uint64_t id) {
  if (source_) source_->presented(id);
}

VKEEL_INLINE void PresentFeedback::poll(Pacer& pacer) {
  if (source_) source_->poll(detail::scheduler_of(pacer));
}

VKEEL_INLINE void PresentFeedback::wait(Pacer& pacer, Time until) {
  if (source_ && source_->watch_until(detail::scheduler_of(pacer), until)) return;
  if (time() < until) detail::sleep_until(gpu_->system.clock, until);
}

VKEEL_INLINE Time PresentFeedback::time() const { return detail::now(gpu_->system.clock); }

}  // namespace vkeel

#include "../../core/detail/end.ipp"
