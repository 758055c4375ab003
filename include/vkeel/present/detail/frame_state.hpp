// What is behind `Frame`: plain values, so that a file that only records commands needs none of the loop.
#pragma once

#include <cstdint>
#include <optional>

#include "../../core/gpu.hpp"
#include "../../display/pacing.hpp"
#include "../../display/render_scale.hpp"
#include "../../sync/detail/dependency.hpp"
#include "dependents.hpp"

namespace vkeel::detail {

/// What the application sees of one swapchain. If it outlives that swapchain, its handles are taken away.
struct RenderTarget {
  SwapchainInfo info;
  SwapchainImage image;  ///< The last that was acquired.
  Dependents dependents;
  std::uint64_t presents = 0;
};

struct FrameState {
  const Gpu* gpu = nullptr;
  RenderTarget* target = nullptr;
  std::uint64_t serial = 0;  ///< Tells a `Frame` that was dropped from the present one.
  std::uint64_t number = 0;
  std::uint32_t slot = 0;
  vk::CommandBuffer commands{};
  FramePlan plan{};
  RenderScale render_scale{};
  std::optional<AccessState> image_state{};  ///< Once `Frame::transition` has been called.
  bool is_acquired = false;
  bool is_detached = false;  ///< Its window was taken away under it.
  bool has_logged_stale = false;
};

/// Of the frame's image, which must have a state.
void record_transition(FrameState& frame, vk::CommandBuffer commands, const Use& to);

}  // namespace vkeel::detail
