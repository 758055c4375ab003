// Tells a `Pacer` when frames were shown, and times presents, by the best extension at hand. `FrameLoop` and
// `Swapchain` have one; this is for an engine with its own swapchain. docs/pacing.md has a whole loop.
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

/// Tells a `Pacer` when the frames of a swapchain of your own were shown.
/// Its calls never fail: feedback that does is simply missing. Use it on the thread that presents.
class PresentFeedback {
 public:
  /// It copies the `Gpu`, whose `enabled` record decides what can be used.
  explicit PresentFeedback(const Gpu& gpu, FeedbackSources allowed = {});

  /// Chooses the source for the next swapchain of this surface, and gives the flags that it must be made with.
  [[nodiscard]] vk::SwapchainCreateFlagsKHR choose(vk::SurfaceKHR surface);
  /// `attach` may go on to the next best, if the one that was chosen turns out not to work.
  [[nodiscard]] FeedbackSource source() const { return chosen_; }
  /// After `attach`: whether `poll` gives the pacer the refresh period. If not, the application should.
  [[nodiscard]] bool tells_refresh_period() const;

  /// After `choose`, once the swapchain is made. Call `Pacer::restart` too.
  void attach(vk::SwapchainKHR swapchain, vk::PresentModeKHR mode = vk::PresentModeKHR::eFifo);
  /// Before the swapchain is retired or destroyed, and after a present to it has failed.
  void detach();

  /// Sleeps if the present cannot be timed, and gives the `pNext` for the frame's `VkPresentInfoKHR`, with `next` after
  /// it, for one swapchain.
  [[nodiscard]] const void* before_present(Pacer& pacer, std::uint64_t id, const PresentAdvice& advice,
                                           const void* next = nullptr);
  /// After a present that succeeded.
  void presented(std::uint64_t id);

  /// Gives the pacer whatever is new. It does not block.
  void poll(Pacer& pacer);
  /// Sleeps until then, or until there is news. With present wait it may take 70 ms even if that time has passed, while
  /// the pacer needs the exact time of a refresh.
  void wait(Pacer& pacer, Time until);

 private:
  friend class detail::FramePacing;

  /// After `poll`: whether the display says that it refreshes when a frame comes.
  [[nodiscard]] bool has_variable_refresh() const;
  /// It has passed already if the present can be timed instead.
  [[nodiscard]] Time earliest_present(const PresentAdvice& advice) const;
  [[nodiscard]] Time time() const;

  std::shared_ptr<const Gpu> gpu_;
  FeedbackSources allowed_;
  FeedbackSource chosen_ = FeedbackSource::clock;
  FeedbackSource fallback_ = FeedbackSource::clock;  ///< The best but for present timing.
  [[maybe_unused]] VkFlags stage_ = 0;
  [[maybe_unused]] bool timed_ = false;
  detail::Opaque<detail::Source> source_{nullptr, nullptr};
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/present_feedback.ipp"
#endif
