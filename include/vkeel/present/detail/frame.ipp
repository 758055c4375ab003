#pragma once

#include <utility>

#include "../../core/detail/begin.ipp"
#include "../frame.hpp"

namespace vkeel {

VKEEL_INLINE void detail::record_transition(FrameState& frame, vk::CommandBuffer commands, const Use& to) {
  const Dependency needed = frame.image_state->advance(image_access(to));
  if (needed)
    record_one(*frame.gpu, commands, barrier_for(needed, frame.target->image.image, raw_struct(whole_image())));
}

VKEEL_INLINE void Frame::transition(const Use& to) const {
  const SwapchainImage held = acquired();
  if (!held.image) return;
  // The last stage follows a render pass's change to its final layout, which has made its writes available.
  const Use first{held.wait.stages | vk::PipelineStageFlagBits2::eBottomOfPipe, {}, use::present.layout};
  if (!state_->image_state) state_->image_state.emplace(detail::image_access(first));
  detail::record_transition(*state_, state_->commands, to);
}

VKEEL_INLINE const detail::FrameState& Frame::stale() const {
  static const detail::FrameState none{.is_detached = true};
  if (gpu().log && !std::exchange(state_->has_logged_stale, true)) {
    gpu().log({Severity::error, LogSource::vkeel, "stale_frame", "a Frame was used after the next one had begun"});
  }
  return none;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
