// One frame of a `FrameLoop`.
#pragma once

#include <cassert>
#include <cstdint>

#include "../sync/barrier.hpp"
#include "detail/frame_state.hpp"

namespace vkeel {

class FrameLoop;

/// A non-owning view of the current frame. It is valid until `present`, or the next `begin` or `pace`. See also
/// `FrameLoop::detach`. To drop a frame, begin the next one. Any thread may read a frame while the loop's thread waits,
/// but `transition` and `per_swapchain` are writes.
///
/// A `Frame` that is used after the next frame has begun has no commands and no image, and records nothing. The first
/// such use logs an error.
class Frame {
 public:
  /// Returns the frame's command buffer, in the recording state. The loop ends and submits it.
  [[nodiscard]] vk::CommandBuffer commands() const { return state().commands; }
  /// Returns the loop's `Gpu`.
  [[nodiscard]] const Gpu& gpu() const { return *state_->gpu; }
  /// Returns the dispatcher to pass as the last argument of `vk::` calls.
  [[nodiscard]] const Dispatcher& dispatch() const { return gpu().dispatch(); }

  /// Returns the number of frames that were submitted before this one.
  [[nodiscard]] std::uint64_t number() const { return state().number; }
  /// Returns the index for per-frame data, below `frames_in_flight`. The GPU has finished the slot's previous frame.
  [[nodiscard]] std::uint32_t slot() const { return state().slot; }

  /// Returns the time at which the frame is expected on screen. Without frame pacing, returns the time when it began.
  [[nodiscard]] Time on_screen() const { return state().plan.on_screen; }
  /// Returns the time step to animate by. With frame pacing it is a whole number of refreshes, unless the cap is free
  /// or only the clock paces. Without pacing it is the time since the previous frame began.
  /// The step is at most 100 ms, or one interval of a slower cap.
  [[nodiscard]] Duration time_step() const { return state().plan.step; }
  /// Returns the suggested scale for dynamic resolution, within `PacingOptions::render_scale`.
  /// The scale seldom changes, so it can be a key for `per_swapchain`.
  [[nodiscard]] RenderScale render_scale() const { return state().render_scale; }

  /// Returns the swapchain that this frame is drawn for.
  [[nodiscard]] const SwapchainInfo& swapchain() const { return state_->target->info; }
  /// Returns the pre-rotation to apply to everything that is drawn into the swapchain image.
  [[nodiscard]] const Rotation& rotation() const { return swapchain().rotation; }
  /// Returns true until a frame has been presented from this swapchain.
  [[nodiscard]] bool rebuilt() const { return swapchain().generation != 0 && state_->target->presents == 0; }
  /// Returns an object, such as a framebuffer, that `make` creates once per swapchain. See `Swapchain::per_swapchain`.
  template <class Make>
  [[nodiscard]] decltype(auto) per_swapchain(const Make& make) const {
    return per_swapchain(detail::NoKey{}, make);
  }
  /// Returns an object that `make` creates once per swapchain and `key`. A key may be a render pass or a scale.
  template <class Key, class Make>
  [[nodiscard]] decltype(auto) per_swapchain(const Key& key, const Make& make) const {
    return state_->target->dependents.get(key, make, swapchain());
  }

  /// Returns whether the frame has a swapchain image: after `begin`, or after `pace` and a successful `acquire`.
  /// `image`, `view`, `image_index`, `wait_stages` and `transition` need an image.
  [[nodiscard]] bool has_image() const { return state().is_acquired && state_->target->image.image; }
  /// Returns the swapchain image. Its contents are undefined at the start of the frame.
  [[nodiscard]] vk::Image image() const { return acquired().image; }
  /// Returns the swapchain image's view, or null if the image has only transfer usage.
  [[nodiscard]] vk::ImageView view() const { return acquired().view; }
  /// Returns the image's index in `swapchain().images` and `views`. Images may come in any order.
  [[nodiscard]] std::uint32_t image_index() const { return acquired().index; }
  /// Returns the stages that wait for the image. Use them as the source of the first barrier or external dependency.
  [[nodiscard]] vk::PipelineStageFlags2 wait_stages() const { return acquired().wait.stages; }

  /// Records the barrier that this use of the image needs, if any, and keeps the contents. The first call may follow a
  /// render pass whose final layout is `ePresentSrcKHR`. After the last call, the loop adds the barrier for present.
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
