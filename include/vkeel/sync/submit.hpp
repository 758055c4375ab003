// A submit written once. It goes to vkQueueSubmit2 where synchronization2 is enabled, and to vkQueueSubmit where not.
//
//   vkeel::submit(gpu, gpu.compute, {.commands = commands, .signals = {{timeline.handle(), stages, 7}}});
#pragma once

#include <cstdint>

#include "../core/device_ref.hpp"
#include "../core/list.hpp"
#include "../core/queue.hpp"
#include "../core/result.hpp"
#include "translate.hpp"

namespace vkeel {

/// A semaphore to wait for or to signal.
struct SemaphoreUse {
  vk::Semaphore semaphore{};
  /// The stages that wait, or that the signal follows. Without synchronization2 a signal follows all of them.
  vk::PipelineStageFlags2 stages = vk::PipelineStageFlagBits2::eAllCommands;
  std::uint64_t value = 0;  ///< For a timeline.
};

/// One batch. Its lists own nothing, so write it in the call.
struct Submit {
  List<vk::CommandBuffer> commands{};
  List<SemaphoreUse> waits{};
  List<SemaphoreUse> signals{};
  const void* next = nullptr;  ///< Appended to the `pNext` of `VkSubmitInfo2` or `VkSubmitInfo`.
};

namespace detail {

/// Several `Submit`s that go out, in order, as one batch. At most one has a `next`.
struct JoinedSubmit {
  List<Submit> parts;
  List<SemaphoreUse> last_signals;
  std::size_t commands = 0;
  std::size_t waits = 0;
  std::size_t signals = 0;
  const void* next = nullptr;

  explicit JoinedSubmit(List<Submit> all, List<SemaphoreUse> then = {})
      : parts(all), last_signals(then), signals(then.size()) {
    for (const Submit& part : parts) {
      commands += part.commands.size();
      waits += part.waits.size();
      signals += part.signals.size();
      if (part.next != nullptr) next = part.next;
    }
  }
};

inline VkResult submit2(PFN_vkQueueSubmit2 function, const Queue& queue, const JoinedSubmit& batch, VkFence fence) {
  Scratch<VkCommandBufferSubmitInfo> commands{batch.commands};
  Scratch<VkSemaphoreSubmitInfo> waits{batch.waits};
  Scratch<VkSemaphoreSubmitInfo> signals{batch.signals};
  const auto info_of = [](const SemaphoreUse& use) -> VkSemaphoreSubmitInfo {
    return {VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, nullptr, raw(use.semaphore), use.value, raw(use.stages), 0};
  };
  for (const Submit& part : batch.parts) {
    for (const vk::CommandBuffer each : part.commands) {
      commands.push({VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr, raw(each), 0});
    }
    for (const SemaphoreUse& each : part.waits) waits.push(info_of(each));
    for (const SemaphoreUse& each : part.signals) signals.push(info_of(each));
  }
  for (const SemaphoreUse& each : batch.last_signals) signals.push(info_of(each));
  const VkSubmitInfo2 info{VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                           batch.next,
                           0,
                           waits.size(),
                           waits.data(),
                           commands.size(),
                           commands.data(),
                           signals.size(),
                           signals.data()};
  return on_queue(queue, function, 1U, &info, fence);
}

inline VkResult submit1(PFN_vkQueueSubmit function, const SyncSupport& sync, const Queue& queue,
                        const JoinedSubmit& batch, VkFence fence) {
  Scratch<VkCommandBuffer> commands{batch.commands};
  Scratch<VkSemaphore> waits{batch.waits};
  Scratch<VkPipelineStageFlags> stages{batch.waits};
  Scratch<std::uint64_t> wait_values{batch.waits};
  Scratch<VkSemaphore> signals{batch.signals};
  Scratch<std::uint64_t> signal_values{batch.signals};
  const auto add_signals = [&](List<SemaphoreUse> more) {
    for (const SemaphoreUse& each : more) {
      signals.push(raw(each.semaphore));
      signal_values.push(each.value);
    }
  };
  for (const Submit& part : batch.parts) {
    for (const vk::CommandBuffer each : part.commands) commands.push(raw(each));
    for (const SemaphoreUse& each : part.waits) {
      waits.push(raw(each.semaphore));
      stages.push(legacy_stages(raw(each.stages), SyncScope::destination, sync.pre_rasterization_stages));
      wait_values.push(each.value);
    }
    add_signals(part.signals);
  }
  add_signals(batch.last_signals);
  const VkTimelineSemaphoreSubmitInfo values{VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                             batch.next,
                                             wait_values.size(),
                                             wait_values.data(),
                                             signal_values.size(),
                                             signal_values.data()};
  const VkSubmitInfo info{VK_STRUCTURE_TYPE_SUBMIT_INFO,
                          sync.timeline == Provided::no ? batch.next : &values,
                          waits.size(),
                          waits.data(),
                          stages.data(),
                          commands.size(),
                          commands.data(),
                          signals.size(),
                          signals.data()};
  return on_queue(queue, function, 1U, &info, fence);
}

template <class Device>
[[nodiscard]] VkResult submit_joined(const Device& device, const Queue& queue, const JoinedSubmit& batch,
                                     vk::Fence fence) {
  const auto& table = device.dispatch();
  switch (device.sync.synchronization2) {
    case Provided::core: return submit2(table.vkQueueSubmit2, queue, batch, raw(fence));
    case Provided::extension: return submit2(table.vkQueueSubmit2KHR, queue, batch, raw(fence));
    default: return submit1(table.vkQueueSubmit, device.sync, queue, batch, raw(fence));
  }
}

}  // namespace detail

/// `device` is a `Gpu` or a `DeviceRef`. It takes the queue's lock, and allocates nothing for up to 32 items a list.
template <class Device>
[[nodiscard]] Result<> submit(const Device& device, const Queue& queue, const Submit& batch, vk::Fence fence = {}) {
  return detail::check("vkQueueSubmit", detail::submit_joined(device, queue, detail::JoinedSubmit{batch}, fence));
}

}  // namespace vkeel
