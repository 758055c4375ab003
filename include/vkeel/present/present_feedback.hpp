// Tells a `Pacer` when frames were shown, and times presents, by the best extension at hand. `FrameLoop` has one; this
// is for an engine with its own swapchain. docs/pacing.md has a whole loop.
#pragma once

#include <memory>

#include "feedback/display_timing.hpp"
#include "feedback/present_timing.hpp"
#include "feedback/present_wait.hpp"
#include "pacing_options.hpp"

namespace vkeel {

/// Its calls never fail: feedback that does is simply missing. Use it on the thread that presents.
class PresentFeedback {
 public:
  /// The `Gpu` must outlive it, and its `enabled` record decides what can be used.
  explicit PresentFeedback(const Gpu& gpu, FeedbackSources allowed = {}) : gpu_(&gpu), allowed_(allowed) {}

  /// Chooses the source for the next swapchain of this surface, and gives the flags that it must be made with.
  [[nodiscard]] vk::SwapchainCreateFlagsKHR choose([[maybe_unused]] vk::SurfaceKHR surface) {
    const Enabled& enabled = gpu_->enabled;
    // From the worst to the best.
    VkSwapchainCreateFlagsKHR flags = 0;
    const bool waits =
        enabled.has_feature(detail::present_id_feature) && enabled.has_feature(detail::present_wait_feature);
    fallback_ = allowed_.present_wait && waits ? FeedbackSource::present_wait : FeedbackSource::clock;
    const bool display_timing = allowed_.display_timing && detail::can_use_display_timing(*gpu_);
#ifdef VK_KHR_present_wait2
    const SurfaceSupport support = ask(surface);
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
  /// `attach` may go on to the next best, if the one that was chosen turns out not to work.
  [[nodiscard]] FeedbackSource source() const { return chosen_; }
  /// After `attach`: whether `poll` gives the pacer the refresh period. If not, the application should.
  [[nodiscard]] bool tells_refresh_period() const { return source_ && source_->tells_period(); }

  /// After `choose`, once the swapchain is made. Call `Pacer::restart` too.
  void attach(vk::SwapchainKHR swapchain, [[maybe_unused]] vk::PresentModeKHR mode = vk::PresentModeKHR::eFifo) {
    source_.reset();
#ifdef VK_EXT_present_timing
    if (chosen_ == FeedbackSource::present_timing) {
      const bool is_fifo = mode == vk::PresentModeKHR::eFifo || mode == vk::PresentModeKHR::eFifoRelaxed;
      // A time that sticks is given only where a later present can clear it.
      const bool is_safe = !gpu_->quirks().has(Quirk::desired_time_sticks) || detail::can_use_display_timing(*gpu_);
      auto timing =
          std::make_unique<detail::PresentTimingSource>(*gpu_, swapchain, stage_, timed_ && is_fifo && is_safe);
      if (timing->works()) {
        source_ = std::move(timing);
        return;
      }
      chosen_ = fallback_;
    }
#endif
    if (chosen_ == FeedbackSource::display_timing) {
      source_ = std::make_unique<detail::DisplayTimingSource>(*gpu_, swapchain);
    } else if (chosen_ != FeedbackSource::clock) {
      source_ = std::make_unique<detail::PresentWaitSource>(*gpu_, swapchain, chosen_ == FeedbackSource::present_wait2);
    } else if (allowed_.display_timing && gpu_->enabled.has_extension(detail::display_timing_extension)) {
      source_ = std::make_unique<detail::RefreshCycleSource>(*gpu_, swapchain);
    }
  }
  /// Before the swapchain is retired or destroyed, and after a present to it has failed.
  void detach() { source_.reset(); }

  /// Gives the `pNext` for the frame's `VkPresentInfoKHR`, with `next` after it, for one swapchain.
  /// Where presents cannot be timed, it first sleeps until the frame may be presented.
  [[nodiscard]] const void* before_present(Pacer& pacer, std::uint64_t id, const PresentAdvice& advice,
                                           const void* next = nullptr) {
    if (!source_ || !source_->times_presents()) {
      // A clock of the application's own may wake early, so the rounds are counted.
      for (int round = 0; round < 16 && time() < advice.not_before; ++round) wait(pacer, advice.not_before);
    }
    pacer.presented(id, time());
    return source_ ? source_->chain(id, advice.desired, next) : next;
  }
  /// After a present that succeeded.
  void presented(std::uint64_t id) {
    if (source_) source_->presented(id);
  }

  /// Gives the pacer whatever is new. It does not block.
  void poll(Pacer& pacer) {
    if (source_) source_->poll(pacer);
  }
  /// Sleeps until then, or until there is news. With present wait it may take 70 ms even if that time has passed, while
  /// the pacer needs the exact time of a refresh.
  void wait(Pacer& pacer, Time until) {
    if (source_ && source_->watch_until(pacer, until)) return;
    if (time() < until) detail::sleep_until(gpu_->system.clock, until);
  }

 private:
  [[nodiscard]] Time time() const { return detail::now(gpu_->system.clock); }

#ifdef VK_KHR_present_wait2
  struct SurfaceSupport {
    bool ids = false;
    bool waits = false;
  };

  SurfaceSupport ask(vk::SurfaceKHR surface) {
    const Enabled& enabled = gpu_->enabled;
    if (!enabled.has_feature(detail::present_id2_feature)) return {};
    auto ids =
        detail::make<VkSurfaceCapabilitiesPresentId2KHR>(VK_STRUCTURE_TYPE_SURFACE_CAPABILITIES_PRESENT_ID_2_KHR);
    auto all = detail::make<VkSurfaceCapabilities2KHR>(VK_STRUCTURE_TYPE_SURFACE_CAPABILITIES_2_KHR, &ids);
    auto waits = detail::make<VkSurfaceCapabilitiesPresentWait2KHR>(
        VK_STRUCTURE_TYPE_SURFACE_CAPABILITIES_PRESENT_WAIT_2_KHR, all.pNext);
    if (enabled.has_feature(detail::present_wait2_feature)) all.pNext = &waits;
#ifdef VK_EXT_present_timing
    auto timing = detail::make<VkPresentTimingSurfaceCapabilitiesEXT>(
        VK_STRUCTURE_TYPE_PRESENT_TIMING_SURFACE_CAPABILITIES_EXT, all.pNext);
    if (enabled.has_feature(detail::present_timing_feature)) all.pNext = &timing;
#endif
    const VkPhysicalDeviceSurfaceInfo2KHR info{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SURFACE_INFO_2_KHR, nullptr,
                                               detail::raw(surface)};
    if (gpu_->dispatch().vkGetPhysicalDeviceSurfaceCapabilities2KHR(detail::raw(gpu_->physical_device), &info, &all) <
        0)
      return {};
#ifdef VK_EXT_present_timing
    stage_ = timing.presentTimingSupported != VK_FALSE
                 ? detail::PresentTimingSource::stage_among(timing.presentStageQueries)
                 : 0;
    timed_ = timing.presentAtAbsoluteTimeSupported != VK_FALSE && enabled.has_feature(detail::present_at_time_feature);
#endif
    return {ids.presentId2Supported != VK_FALSE, waits.presentWait2Supported != VK_FALSE};
  }
#endif

  const Gpu* gpu_;
  FeedbackSources allowed_;
  FeedbackSource chosen_ = FeedbackSource::clock;
  FeedbackSource fallback_ = FeedbackSource::clock;  ///< The best but for present timing.
  [[maybe_unused]] VkFlags stage_ = 0;
  [[maybe_unused]] bool timed_ = false;
  std::unique_ptr<detail::Source> source_;
};

}  // namespace vkeel
