// Queue submission on any device. vkeel calls vkQueueSubmit2 if synchronization2 is enabled, or else vkQueueSubmit.
//
//   vkeel::submit(gpu, gpu.compute, {.commands = commands, .signals = {{timeline.handle(), stages, 7}}});
#pragma once

#include <cstdint>

#include "../core/detail/failure.hpp"
#include "../core/detail/flight_recorder.hpp"
#include "../core/detail/list.hpp"
#include "../core/device_ref.hpp"
#include "../core/queue.hpp"
#include "../core/result.hpp"
#include "detail/submit_calls.hpp"
#include "translate.hpp"

namespace vkeel {

/// A semaphore to wait for or to signal.
struct SemaphoreUse {
  vk::Semaphore semaphore{};  ///< A binary or timeline semaphore.
  /// The stages that wait, or that complete before the signal. Without synchronization2, a signal follows all stages.
  vk::PipelineStageFlags2 stages = vk::PipelineStageFlagBits2::eAllCommands;
  std::uint64_t value = 0;  ///< The value to wait for or to signal, for a timeline semaphore.
};

/// One batch of work. Each list takes one item, a braced list or a contiguous container. The lists own nothing, so
/// write the batch inside the call.
struct Submit {
  detail::List<vk::CommandBuffer> commands{};  ///< The command buffers, in submission order.
  detail::List<SemaphoreUse> waits{};          ///< The semaphores to wait for, each at its own stages.
  detail::List<SemaphoreUse> signals{};        ///< The semaphores to signal after the commands.
  const void* next = nullptr;                  ///< A chain to append to `VkSubmitInfo2` or `VkSubmitInfo`.
};

/// Submits the batch under the queue's lock. `device` is a `Gpu` or a `DeviceRef`. Lists of up to 32 items need no
/// allocation. Fails with `ErrorCode::invalid_argument` for an empty queue or a null handle.
template <class Device>
[[nodiscard]] Result<> submit(const Device& device, const Queue& queue, const Submit& batch, vk::Fence fence = {}) {
  const VkResult result = detail::submit_joined(device, queue, {batch}, fence);
  return result < 0 ? detail::submit_failed(queue, batch, detail::watch_for_loss(device, result)) : Result<>{};
}

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/submit.ipp"
#endif
