// The options of a `FrameLoop`, and the additions to one frame's submit.
#pragma once

#include <chrono>
#include <cstdint>

#include "../sync/progress.hpp"
#include "pacing_options.hpp"
#include "swapchain_options.hpp"

namespace vkeel {

/// The options of a `FrameLoop`: frames in flight, frame pacing and the requested swapchain.
struct FrameLoopOptions {
  /// The frame rate cap, or 0 for no frame pacing. Paced frames stay on screen for whole refreshes, at this rate or the
  /// next lower one, and start as late as is safe. `match_display` follows the refresh rate.
  double target_fps = 0;
  /// The number of frames that the CPU may be ahead of the GPU, from 1 to 8. Keep that many copies of per-frame data.
  std::uint32_t frames_in_flight = 2;
  /// The minimum time between calls that return no frame, which keeps the caller's loop from spinning.
  /// These calls do not sleep while the thread draws to another window.
  Duration idle_sleep = std::chrono::milliseconds{10};
  SwapchainOptions swapchain{};  ///< The requested swapchain. `set_swapchain_options` changes it later.
  PacingOptions pacing{};        ///< Frame pacing options. They need a `target_fps` or `measure_uncapped`.
};

/// Additions to a frame's submit. The lists own nothing, so write the struct inside the call.
struct FrameSubmit {
  detail::List<vk::CommandBuffer> before{};  ///< Command buffers that run before the frame's own.
  /// Command buffers that run after the frame's own, and before the barrier for present.
  detail::List<vk::CommandBuffer> after{};
  detail::List<SemaphoreUse> waits{};          ///< Semaphores to wait for, besides the acquire semaphore.
  detail::List<SemaphoreUse> signals{};        ///< Semaphores to signal, besides the present semaphore.
  const void* next = nullptr;                  ///< A chain to append to `VkSubmitInfo2` or `VkSubmitInfo`.
  detail::List<detail::TicketWait> tickets{};  ///< Other queues' tickets to wait for, from `Progress::wait_for`.
};

}  // namespace vkeel
