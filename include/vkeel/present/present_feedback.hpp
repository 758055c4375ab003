// `PresentFeedback` reports to a `Pacer` when frames were shown, and times presents with the best available extension.
// Use it with your own swapchain: `FrameLoop` and `Swapchain` already contain one. docs/pacing.md shows a whole loop.
#pragma once

#include <cstdint>
#include <memory>

#include "../core/detail/opaque.hpp"
#include "../core/gpu.hpp"
#include "../display/pacer.hpp"
#include "pacing_options.hpp"

namespace vkeel {
namespace detail {
class FramePacing;
class Source;
}  // namespace detail

/// Reports to a `Pacer` when the frames of your own swapchain were shown.
/// Its functions never fail: after a Vulkan error, the feedback is missing. Use it on the thread that presents.
class PresentFeedback {
 public:
  /// Creates the feedback with a copy of `gpu`, whose `enabled` record decides which sources are available.
  explicit PresentFeedback(const Gpu& gpu, FeedbackSources allowed = {});

  /// Chooses the source for this surface's next swapchain, and returns the flags to create that swapchain with.
  [[nodiscard]] vk::SwapchainCreateFlagsKHR choose(vk::SurfaceKHR surface);
  /// Returns the chosen source. `attach` falls back to the next best source if the chosen one does not work.
  [[nodiscard]] FeedbackSource source() const { return chosen_; }
  /// Returns whether `poll` sets the pacer's refresh period. If not, set the period yourself. Call it after `attach`.
  [[nodiscard]] bool tells_refresh_period() const;

  /// Starts feedback for a swapchain that was created after `choose`. Also call `Pacer::restart`.
  void attach(vk::SwapchainKHR swapchain, vk::PresentModeKHR mode = vk::PresentModeKHR::eFifo);
  /// Stops feedback. Call it before the swapchain is retired or destroyed, and after a present to it has failed.
  void detach();

  /// Returns the `pNext` chain for the frame's `VkPresentInfoKHR`, which must have one swapchain. The chain ends with
  /// `next`. If the present cannot be given a time, this function first sleeps until the present is due.
  [[nodiscard]] const void* before_present(Pacer& pacer, std::uint64_t id, const PresentAdvice& advice,
                                           const void* next = nullptr);
  /// Reports a present. Call it after each present that succeeded.
  void presented(std::uint64_t id);

  /// Passes any new feedback to the pacer, without blocking.
  void poll(Pacer& pacer);
  /// Sleeps until `until`, or until feedback arrives. With present wait, it may block for 70 ms even if `until` has
  /// passed, when the pacer needs the exact time of a refresh.
  void wait(Pacer& pacer, Time until);

 private:
  friend class detail::FramePacing;

  /// Returns whether the display reported a variable refresh rate at the last `poll`.
  [[nodiscard]] bool has_variable_refresh() const;
  /// Returns the earliest time to present, which is in the past if the present can be given a time instead.
  [[nodiscard]] Time earliest_present(const PresentAdvice& advice) const;
  [[nodiscard]] Time time() const;

  std::shared_ptr<const Gpu> gpu_;
  FeedbackSources allowed_;
  FeedbackSource chosen_ = FeedbackSource::clock;
  FeedbackSource fallback_ = FeedbackSource::clock;  ///< The best source other than present timing.
  [[maybe_unused]] VkFlags stage_ = 0;
  [[maybe_unused]] bool timed_ = false;
  detail::Opaque<detail::Source> source_{nullptr, nullptr};
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/present_feedback.ipp"
#endif
