// Turns waits for other queues' tickets into waits for semaphores.
//
// With no timeline, a binary semaphore is signalled on the other queue only when the waiting batch is submitted. So
// work that is never submitted leaves none signalled.
#pragma once

#include <algorithm>
#include <vector>

#include "../../core/detail/on_queue.hpp"
#include "../semaphore.hpp"
#include "../submit.hpp"
#include "wait.hpp"

namespace vkeel::detail {

/// What `BasicProgress::wait_for` gives.
struct TicketWait {
  Queue queue{};
  SemaphoreUse timeline{};  ///< Its semaphore is null where fences count the tickets.
  bool is_submitted = false;
  bool is_passed = false;
};

template <class Dispatch>
class TicketWaits {
 public:
  /// The list lasts until the next call. `completed` is the waiting queue's.
  [[nodiscard]] Result<List<SemaphoreUse>> resolve(const DeviceRef<Dispatch>& device, List<TicketWait> tickets,
                                                   std::uint64_t completed) {
    waits_.clear();
    for (const TicketWait& each : tickets) {
      if (!each.is_submitted) {
        return refusal(ErrorCode::invalid_argument,
                       {"cannot submit: the batch waits for ticket ", each.timeline.value, ", which is not submitted"});
      }
      if (each.timeline.semaphore) waits_.push_back(each.timeline);
      if (each.timeline.semaphore || each.is_passed) continue;
      if (const Result<> signalled = signal(device, each, completed); !signalled) return signalled.error();
    }
    for (const Link& link : links_) {
      if (link.waiter == unwaited) waits_.push_back({link.semaphore.handle(), link.stages});
    }
    return List<SemaphoreUse>{waits_};
  }

  /// After the waits were submitted. If that failed, the next submit that waits for a ticket takes them too.
  void commit(std::uint64_t ticket) {
    for (Link& link : links_) link.waiter = std::min<std::uint64_t>(link.waiter, ticket);
  }

  /// Waits for the signals that nothing took, so that they can be destroyed.
  void finish(const DeviceRef<Dispatch>& device) const {
    for (const Link& link : links_) {
      if (link.waiter != unwaited) continue;
      insist([&] { return watch_for_loss(device, on_queue(link.queue, device.dispatch().vkQueueWaitIdle)); });
    }
  }

 private:
  static constexpr std::uint64_t unwaited = UINT64_MAX;

  struct Link {
    Queue queue;
    BasicSemaphore<Dispatch> semaphore{};
    Owned<vk::CommandPool, Dispatch> pool{};
    VkCommandBuffer filler = nullptr;  ///< Some drivers mishandle a batch with no commands.
    vk::PipelineStageFlags2 stages{};
    std::uint64_t waiter = 0;  ///< The ticket of the batch that waits for it.
  };

  Result<> signal(const DeviceRef<Dispatch>& device, const TicketWait& wait, std::uint64_t completed) {
    auto link = std::ranges::find_if(
        links_, [&](const Link& each) { return each.waiter <= completed && each.queue.handle == wait.queue.handle; });
    if (link == links_.end()) {
      if (Result<> added = add_link(device, wait.queue); !added) return added;
      link = links_.end() - 1;
    }
    Result<> sent = submit(device, wait.queue,
                           {.commands = vk::CommandBuffer{link->filler}, .signals = {{link->semaphore.handle()}}});
    if (!sent) return sent;
    link->stages = wait.timeline.stages;
    link->waiter = unwaited;
    return {};
  }

  Result<> add_link(const DeviceRef<Dispatch>& device, const Queue& queue) {
    auto semaphore = BasicSemaphore<Dispatch>::create(device);
    if (!semaphore) return semaphore.error();
    Link link{queue, std::move(*semaphore)};
    const Dispatch& table = device.dispatch();
    const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, queue.family};
    VkResult result = link.pool.create(device, table.vkCreateCommandPool, pool);
    const VkCommandBufferAllocateInfo one{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
                                          raw(link.pool.handle()), VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                         VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT, nullptr};
    if (result >= 0) result = table.vkAllocateCommandBuffers(raw(device.device), &one, &link.filler);
    result = made(result, link.filler);
    if (result >= 0) result = table.vkBeginCommandBuffer(link.filler, &begin);
    if (result >= 0) result = table.vkEndCommandBuffer(link.filler);
    if (result < 0) return call_failed("creating an empty command buffer", result);
    links_.push_back(std::move(link));
    return {};
  }

  std::vector<Link> links_;
  std::vector<SemaphoreUse> waits_;
};

}  // namespace vkeel::detail
