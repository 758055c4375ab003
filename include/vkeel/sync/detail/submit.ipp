#pragma once

#include <cstddef>

#include "../../core/detail/begin.ipp"
#include "../../core/detail/on_queue.hpp"
#include "../../core/detail/scratch.hpp"
#include "../submit.hpp"

namespace vkeel::detail {

/// The parts, counted.
struct JoinedSubmit : SubmitParts {
  std::size_t commands = 0;
  std::size_t waits = 0;
  std::size_t signals = 0;
  const void* next = nullptr;

  explicit JoinedSubmit(const SubmitParts& all)
      : SubmitParts(all), waits(all.last_waits.size()), signals(all.last_signals.size()) {
    for (const Submit& part : parts) {
      commands += part.commands.size();
      waits += part.waits.size();
      signals += part.signals.size();
      if (part.next != nullptr) next = part.next;
    }
  }
};

VKEEL_INLINE Error submit_failed(const Queue& queue, List<Submit> parts, VkResult result) {
  const auto refuse = [](const char* why) { return refusal(ErrorCode::invalid_argument, {"cannot submit: ", why}); };
  if (!queue) return refuse("the queue is empty; the device may have no queue for this role");
  for (const Submit& part : parts) {
    for (const vk::CommandBuffer each : part.commands) {
      if (!each) return refuse("a command buffer is null");
    }
    for (const List<SemaphoreUse>& uses : {part.waits, part.signals}) {
      for (const SemaphoreUse& each : uses) {
        if (!each.semaphore) return refuse("a semaphore is null, perhaps because a Progress has no timeline");
      }
    }
  }
  return call_failed("vkQueueSubmit", result);
}

VKEEL_INLINE VkResult submit2(PFN_vkQueueSubmit2 function, const Queue& queue, const SubmitParts& parts,
                              VkFence fence) {
  const JoinedSubmit batch{parts};
  Scratch<VkCommandBufferSubmitInfo> commands{batch.commands};
  Scratch<VkSemaphoreSubmitInfo> waits{batch.waits};
  Scratch<VkSemaphoreSubmitInfo> signals{batch.signals};
  bool has_null = !queue.handle;
  const auto info_of = [&](const SemaphoreUse& use) -> VkSemaphoreSubmitInfo {
    has_null |= !use.semaphore;
    return {VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, nullptr, raw(use.semaphore), use.value, raw(use.stages), 0};
  };
  for (const Submit& part : batch.parts) {
    for (const vk::CommandBuffer each : part.commands) {
      has_null |= !each;
      commands.push({VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, nullptr, raw(each), 0});
    }
    for (const SemaphoreUse& each : part.waits) waits.push(info_of(each));
    for (const SemaphoreUse& each : part.signals) signals.push(info_of(each));
  }
  for (const SemaphoreUse& each : batch.last_waits) waits.push(info_of(each));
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
  return has_null ? VK_ERROR_UNKNOWN : on_queue(queue, function, 1U, &info, fence);
}

VKEEL_INLINE VkResult submit1(PFN_vkQueueSubmit function, const SyncSupport& sync, const Queue& queue,
                              const SubmitParts& parts, VkFence fence) {
  const JoinedSubmit batch{parts};
  Scratch<VkCommandBuffer> commands{batch.commands};
  Scratch<VkSemaphore> waits{batch.waits};
  Scratch<VkPipelineStageFlags> stages{batch.waits};
  Scratch<std::uint64_t> wait_values{batch.waits};
  Scratch<VkSemaphore> signals{batch.signals};
  Scratch<std::uint64_t> signal_values{batch.signals};
  bool has_null = !queue.handle;
  const auto add_waits = [&](List<SemaphoreUse> more) {
    for (const SemaphoreUse& each : more) {
      has_null |= !each.semaphore;
      waits.push(raw(each.semaphore));
      stages.push(legacy_stages(raw(each.stages), SyncScope::destination, sync.pre_rasterization_stages));
      wait_values.push(each.value);
    }
  };
  const auto add_signals = [&](List<SemaphoreUse> more) {
    for (const SemaphoreUse& each : more) {
      has_null |= !each.semaphore;
      signals.push(raw(each.semaphore));
      signal_values.push(each.value);
    }
  };
  for (const Submit& part : batch.parts) {
    for (const vk::CommandBuffer each : part.commands) {
      has_null |= !each;
      commands.push(raw(each));
    }
    add_waits(part.waits);
    add_signals(part.signals);
  }
  add_waits(batch.last_waits);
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
  return has_null ? VK_ERROR_UNKNOWN : on_queue(queue, function, 1U, &info, fence);
}

}  // namespace vkeel::detail

#include "../../core/detail/end.ipp"
