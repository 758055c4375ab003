// What is behind `Frame`: plain values, so that a file that only records commands needs none of the loop.
#pragma once

#include <cstdint>
#include <optional>

#include "../../core/gpu.hpp"
#include "../../display/render_scale.hpp"
#include "../../sync/use.hpp"
#include "dependents.hpp"

namespace vkeel::detail {

struct FrameState {
  enum class Stage : unsigned char { none, recording, submitted };

  const Gpu* gpu = nullptr;
  const SwapchainInfo* swapchain = nullptr;
  Dependents* dependents = nullptr;
  bool rebuilt = false;

  Stage stage = Stage::none;
  std::uint64_t serial = 0;  ///< Tells a `Frame` that was dropped from the present one.
  std::uint64_t number = 0;
  std::uint32_t slot = 0;
  vk::CommandBuffer commands{};
  Time on_screen{};
  Duration step{};
  RenderScale render_scale{};

  bool is_cut_short = false;  ///< Its window was taken away under it.
  bool told_of_stale = false;

  bool has_image = false;
  vk::Image image{};
  vk::ImageView view{};
  std::uint32_t image_index = 0;
  vk::PipelineStageFlags2 wait_stages{};
  std::optional<Use> image_use{};  ///< Once `Frame::transition` has been called.
};

}  // namespace vkeel::detail
