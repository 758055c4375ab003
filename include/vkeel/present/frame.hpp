// One frame of a `FrameLoop`.
#pragma once

#include <cstdint>

#include "frame_state.hpp"

namespace vkeel {

class FrameLoop;

/// A view of the frame under way, which owns nothing. It is good until `present`, the next `begin` or `pace`, or
/// `detach`. To drop a frame, just begin the next. Any thread may read it while the loop's own thread waits;
/// `transition` and `per_swapchain` write.
class Frame {
 public:
  /// Begun, and submitted by the loop.
  [[nodiscard]] vk::CommandBuffer commands() const { return state_->commands(); }
  [[nodiscard]] const Gpu& gpu() const { return state_->presenter().gpu(); }
  [[nodiscard]] const Dispatcher& dispatch() const { return gpu().dispatch(); }

  /// The frames submitted before this one.
  [[nodiscard]] std::uint64_t number() const { return state_->current().number; }
  /// Below `frames_in_flight`. The GPU has finished the last frame that had this slot.
  [[nodiscard]] std::uint32_t slot() const { return state_->current().slot; }

  /// When it is expected on screen. Without pacing, when it began.
  [[nodiscard]] Time on_screen() const { return state_->current().plan.on_screen; }
  /// Animate by this. With pacing it is a whole number of refreshes; without, the time since the frame before began.
  /// A pause of over 100 ms does not count.
  [[nodiscard]] Duration time_step() const { return state_->current().plan.step; }

  [[nodiscard]] const SwapchainInfo& swapchain() const { return state_->presenter().info(); }
  [[nodiscard]] const Rotation& rotation() const { return swapchain().rotation; }
  /// True until a frame has been presented from this swapchain.
  [[nodiscard]] bool rebuilt() const { return state_->presenter().is_unused(); }
  /// Framebuffers, depth images and the like, made again after each rebuild: see `Swapchain::per_swapchain`.
  template <class Make>
  [[nodiscard]] decltype(auto) per_swapchain(const Make& make) const {
    return state_->presenter().per_swapchain(make);
  }

  /// Always after `begin`; after `pace`, once `acquire` has succeeded. The rest of this class needs an image.
  [[nodiscard]] bool has_image() const { return state_->current().has_image; }
  [[nodiscard]] vk::Image image() const { return acquired().image; }
  [[nodiscard]] vk::ImageView view() const { return acquired().view; }
  /// Into `swapchain().images` and `views`. Expect no order.
  [[nodiscard]] std::uint32_t image_index() const { return acquired().index; }
  /// The stages that wait for the image. A render pass's external dependency, or the first barrier, starts from them.
  [[nodiscard]] vk::PipelineStageFlags2 wait_stages() const { return acquired().wait.stages; }

  /// Records the barrier from the image's last use to this one; the first discards the contents. After it, the loop
  /// adds the barrier for present. With a render pass whose final layout is `ePresentSrcKHR`, do not call it.
  void transition(const Use& to) const { state_->transition(to); }

 private:
  friend class FrameLoop;
  explicit Frame(detail::FrameState& state) : state_(&state), serial_(state.current().serial) {}

  [[nodiscard]] const SwapchainImage& acquired() const {
    assert(has_image() && "vkeel: this frame has no image yet");
    return state_->current().image;
  }

  detail::FrameState* state_;
  std::uint64_t serial_;
};

}  // namespace vkeel
