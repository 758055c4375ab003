// One frame of a `FrameLoop`.
#pragma once

#include <cassert>
#include <cstdint>

#include "../sync/barrier.hpp"
#include "detail/frame_state.hpp"

namespace vkeel {

class FrameLoop;

/// A view of the frame under way, which owns nothing. It is good until `present`, or the next `begin` or `pace`;
/// for `detach`, see there. To drop a frame, just begin the next. Any thread may read it while the loop's
/// own thread waits; `transition` and `per_swapchain` write.
///
/// One that is used after the next has begun has no commands and no image, and records nothing. The first logs an
/// error.
class Frame {
 public:
  /// Begun, and submitted by the loop.
  [[nodiscard]] vk::CommandBuffer commands() const { return state().commands; }
  /// The loop's.
  [[nodiscard]] const Gpu& gpu() const { return *state_->gpu; }
  /// The last argument of `vk::` calls.
  [[nodiscard]] const Dispatcher& dispatch() const { return gpu().dispatch(); }

  /// The frames submitted before this one.
  [[nodiscard]] std::uint64_t number() const { return state().number; }
  /// Below `frames_in_flight`. The GPU has finished the last frame that had this slot.
  [[nodiscard]] std::uint32_t slot() const { return state().slot; }

  /// When it is expected on screen. Without pacing, when it began.
  [[nodiscard]] Time on_screen() const { return state().plan.on_screen; }
  /// Animate by this. With pacing it is a whole number of refreshes, unless the cap is free or only the clock paces;
  /// without, the time since the frame before began. At most 100 ms, or one interval of a slower cap.
  [[nodiscard]] Duration time_step() const { return state().plan.step; }
  /// A suggestion within `PacingOptions::render_scale`. It changes seldom, so it can be a key for `per_swapchain`.
  [[nodiscard]] RenderScale render_scale() const { return state().render_scale; }

  /// The one that this frame is drawn for.
  [[nodiscard]] const SwapchainInfo& swapchain() const { return state_->target->info; }
  /// How to turn what is drawn.
  [[nodiscard]] const Rotation& rotation() const { return swapchain().rotation; }
  /// True until a frame has been presented from this swapchain.
  [[nodiscard]] bool rebuilt() const { return swapchain().generation != 0 && state_->target->presents == 0; }
  /// Framebuffers, depth images and the like, made again after each rebuild: see `Swapchain::per_swapchain`.
  template <class Make>
  [[nodiscard]] decltype(auto) per_swapchain(const Make& make) const {
    return per_swapchain(detail::NoKey{}, make);
  }
  /// The same, and made again for another `key`, such as a render pass or a scale.
  template <class Key, class Make>
  [[nodiscard]] decltype(auto) per_swapchain(const Key& key, const Make& make) const {
    return state_->target->dependents.get(key, make, swapchain());
  }

  /// Always after `begin`; after `pace`, once `acquire` has succeeded. The rest of this class needs an image.
  [[nodiscard]] bool has_image() const { return state().is_acquired && state_->target->image.image; }
  /// Its contents are undefined at first.
  [[nodiscard]] vk::Image image() const { return acquired().image; }
  /// Of the image. Null if its usage is for transfers only.
  [[nodiscard]] vk::ImageView view() const { return acquired().view; }
  /// Into `swapchain().images` and `views`. Expect no order.
  [[nodiscard]] std::uint32_t image_index() const { return acquired().index; }
  /// The stages that wait for the image. A render pass's external dependency, or the first barrier, starts from them.
  [[nodiscard]] vk::PipelineStageFlags2 wait_stages() const { return acquired().wait.stages; }

  /// Records the barrier that this use of the image needs, if any, and keeps the contents. The first may follow a
  /// render pass whose final layout is `ePresentSrcKHR`. After the last, the loop adds the barrier for present.
  void transition(const Use& to) const;

 private:
  friend class FrameLoop;
  friend class TurnedCopy;
  explicit Frame(detail::FrameState& state) : state_(&state), serial_(state.serial) {}

  [[nodiscard]] const detail::FrameState& state() const { return serial_ == state_->serial ? *state_ : stale(); }
  [[nodiscard]] const detail::FrameState& stale() const;

  [[nodiscard]] SwapchainImage acquired() const {
    assert((state().is_acquired || state().is_detached) && "vkeel: this frame has no image yet");
    return state().is_acquired ? state_->target->image : SwapchainImage{};
  }

  detail::FrameState* state_;
  std::uint64_t serial_;
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/frame.ipp"
#endif
