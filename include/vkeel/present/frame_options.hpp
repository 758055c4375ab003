// The settings of a `FrameLoop`, and the extras of one submit.
#pragma once

#include <chrono>
#include <cstdint>

#include "../sync/progress.hpp"
#include "pacing_options.hpp"
#include "swapchain_options.hpp"

namespace vkeel {

/// How a `FrameLoop` paces, and what it wishes of its swapchain.
struct FrameLoopOptions {
  /// Above 0, frames are paced: held for whole refreshes, at this rate or the next below, and started as late as is
  /// safe. `match_display` follows the refresh rate.
  double target_fps = 0;
  /// How many frames the CPU may be ahead of the GPU, from 1 to 8. Keep as many copies of what each frame overwrites.
  std::uint32_t frames_in_flight = 2;
  /// Calls that give no frame return at least this far apart, so that the caller's loop does not spin. They do not
  /// sleep while the thread draws to another window.
  Duration idle_sleep = std::chrono::milliseconds{10};
  SwapchainOptions swapchain{};  ///< They can be changed later.
  PacingOptions pacing{};        ///< These count only with a `target_fps`, or with `measure_uncapped`.
};

/// What goes into a frame's submit beside its own command buffer. Its lists own nothing, so write it in the call.
struct FrameSubmit {
  detail::List<vk::CommandBuffer> before{};    ///< Run before the frame's own.
  detail::List<vk::CommandBuffer> after{};     ///< Run after it, and before the barrier for present.
  detail::List<SemaphoreUse> waits{};          ///< Beside the image's.
  detail::List<SemaphoreUse> signals{};        ///< Beside the one for present.
  const void* next = nullptr;                  ///< Appended to the `pNext` of `VkSubmitInfo2` or `VkSubmitInfo`.
  detail::List<detail::TicketWait> tickets{};  ///< Other queues' tickets to wait for, from `Progress::wait_for`.
};

}  // namespace vkeel
