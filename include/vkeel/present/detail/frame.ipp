#pragma once

#include <utility>

#include "../../core/detail/begin.ipp"
#include "../frame.hpp"

namespace vkeel {

VKEEL_INLINE void Frame::transition(const Use& to) const {
  const SwapchainImage held = acquired();
  if (!held.image) return;
  // The last stage follows a render pass's change to its final layout, which has made its writes available.
  const Use first{held.wait.stages | vk::PipelineStageFlagBits2::eBottomOfPipe, {}, use::present.layout};
  const Use from = state_->image_use.value_or(first);
  pipeline_barrier(gpu(), state_->commands, image_barrier(held.image, from, to));
  state_->image_use = to;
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
