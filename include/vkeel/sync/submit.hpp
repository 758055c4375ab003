// A submit written once. It goes to vkQueueSubmit2 where synchronization2 is enabled, and to vkQueueSubmit where not.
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
  vk::Semaphore semaphore{};  ///< Binary, or a timeline.
  /// The stages that wait, or that the signal follows. Without synchronization2 a signal follows all of them.
  vk::PipelineStageFlags2 stages = vk::PipelineStageFlagBits2::eAllCommands;
  std::uint64_t value = 0;  ///< For a timeline.
};

/// One batch. Each list takes one item, a braced list or a contiguous container. It owns nothing, so write the batch in
/// the call.
struct Submit {
  detail::List<vk::CommandBuffer> commands{};  ///< In order.
  detail::List<SemaphoreUse> waits{};          ///< Before the stages that each names.
  detail::List<SemaphoreUse> signals{};        ///< After the commands.
  const void* next = nullptr;                  ///< Appended to the `pNext` of `VkSubmitInfo2` or `VkSubmitInfo`.
};

/// `device` is a `Gpu` or a `DeviceRef`. It takes the queue's lock, and allocates nothing for up to 32 items a list.
/// An empty queue or a null handle gives `ErrorCode::invalid_argument`.
template <class Device>
[[nodiscard]] Result<> submit(const Device& device, const Queue& queue, const Submit& batch, vk::Fence fence = {}) {
  const VkResult result = detail::submit_joined(device, queue, {batch}, fence);
  return result < 0 ? detail::submit_failed(queue, batch, detail::watch_for_loss(device, result)) : Result<>{};
}

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/submit.ipp"
#endif
