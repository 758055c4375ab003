#pragma once

#include "../frame.hpp"

// Last.
#include "../../core/detail/begin.ipp"

namespace vkeel {

VKEEL_INLINE void Frame::transition(const Use& to) const {
  const Use from = state_->image_use.value_or(Use{wait_stages()});
  pipeline_barrier(gpu(), commands(), image_barrier(image(), from, to));
  state_->image_use = to;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
