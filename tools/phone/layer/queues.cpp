// Keeps the program's uses of a queue apart from the layer's, and notes what it submits and what it waits for.
#include "back.hpp"

namespace phone {
namespace {

template <auto Next, class Handle, class... Rest>
VKAPI_ATTR auto VKAPI_CALL exclusively(Handle handle, Rest... rest) {
  Device& device = Registry<Device>::of(handle);
  const std::scoped_lock guard{device.queue_mutex};
  return (device.*Next)(handle, rest...);
}

void note_signals(Submissions& submissions, Submissions::Serial serial, const VkSubmitInfo& batch) {
  const auto* timeline =
      find_in_chain<VkTimelineSemaphoreSubmitInfo>(batch.pNext, VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO);
  for (std::uint32_t i = 0; i < batch.signalSemaphoreCount; ++i) {
    const bool has_value = timeline != nullptr && i < timeline->signalSemaphoreValueCount;
    submissions.signals(serial, batch.pSignalSemaphores[i], has_value ? timeline->pSignalSemaphoreValues[i] : 0);
  }
}

void note_signals(Submissions& submissions, Submissions::Serial serial, const VkSubmitInfo2& batch) {
  for (const VkSemaphoreSubmitInfo& signal : std::span{batch.pSignalSemaphoreInfos, batch.signalSemaphoreInfoCount}) {
    submissions.signals(serial, signal.semaphore, signal.value);
  }
}

template <auto Next, class Batch>
VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, std::uint32_t count, const Batch* batches, VkFence fence) {
  const VkResult result = exclusively<Next>(queue, count, batches, fence);
  if (result != VK_SUCCESS) return result;
  const Locked phone;
  Submissions& submissions = Registry<Device>::of(queue).submissions;
  for (const Batch& batch : std::span{batches, count}) note_signals(submissions, submissions.add(), batch);
  submissions.signals(submissions.last(), fence);
  return result;
}

/// If the call succeeded, the program now knows that the submit which `which(submissions)` names has ended.
template <class Which>
VkResult seen(const void* handle, VkResult result, const Which& which) {
  if (result != VK_SUCCESS) return result;
  const Locked phone;
  Submissions& submissions = Registry<Device>::of(handle).submissions;
  submissions.saw(which(submissions));
  return result;
}

template <auto Next, class Handle>
VKAPI_ATTR VkResult VKAPI_CALL wait_idle(Handle handle) {
  return seen(handle, exclusively<Next>(handle), [&](const Submissions& submissions) {
    ++Registry<Device>::of(handle).idles;
    return submissions.last();
  });
}

VKAPI_ATTR VkResult VKAPI_CALL wait_for_fences(VkDevice device, std::uint32_t count, const VkFence* fences,
                                               VkBool32 all, std::uint64_t timeout) {
  const VkResult result = Registry<Device>::of(device).vkWaitForFences(device, count, fences, all, timeout);
  return seen(device, result, [&](const Submissions& submissions) {
    Submissions::Serial latest = 0;
    for (VkFence fence : std::span{fences, count}) latest = std::max(latest, submissions.signaller(fence));
    return latest;
  });
}

VKAPI_ATTR VkResult VKAPI_CALL get_fence_status(VkDevice device, VkFence fence) {
  return seen(device, Registry<Device>::of(device).vkGetFenceStatus(device, fence),
              [&](const Submissions& submissions) { return submissions.signaller(fence); });
}

template <auto Next>
VKAPI_ATTR VkResult VKAPI_CALL wait_for_semaphores(VkDevice device, const VkSemaphoreWaitInfo* info,
                                                   std::uint64_t timeout) {
  return seen(device, (Registry<Device>::of(device).*Next)(device, info, timeout), [&](const Submissions& submissions) {
    Submissions::Serial latest = 0;
    for (std::uint32_t i = 0; i < info->semaphoreCount; ++i) {
      latest = std::max(latest, submissions.signaller(info->pSemaphores[i], info->pValues[i]));
    }
    return latest;
  });
}

template <auto Next>
VKAPI_ATTR VkResult VKAPI_CALL get_counter(VkDevice device, VkSemaphore semaphore, std::uint64_t* value) {
  return seen(device, (Registry<Device>::of(device).*Next)(device, semaphore, value),
              [&](const Submissions& submissions) { return submissions.signaller(semaphore, *value); });
}

template <auto Next, class Object>
VKAPI_ATTR void VKAPI_CALL forget(VkDevice handle, Object object, const VkAllocationCallbacks* allocator) {
  const Locked phone;
  Device& device = Registry<Device>::of(handle);
  device.submissions.forget(object);
  (device.*Next)(handle, object, allocator);
}

}  // namespace

std::span<const Hook> queue_hooks() {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the name of a template cannot stand in parentheses.
#define PHONE_WRAP(name, wrapper) PHONE_HOOK(name, wrapper<&Device::name>)
  static const Hook hooks[] = {
      PHONE_WRAP(vkQueueSubmit, submit),
      PHONE_WRAP(vkQueueSubmit2, submit),
      PHONE_WRAP(vkQueueSubmit2KHR, submit),
      PHONE_WRAP(vkQueueBindSparse, exclusively),
      PHONE_WRAP(vkQueueBeginDebugUtilsLabelEXT, exclusively),
      PHONE_WRAP(vkQueueEndDebugUtilsLabelEXT, exclusively),
      PHONE_WRAP(vkQueueInsertDebugUtilsLabelEXT, exclusively),
      PHONE_WRAP(vkQueueWaitIdle, wait_idle),
      PHONE_WRAP(vkDeviceWaitIdle, wait_idle),
      PHONE_HOOK(vkWaitForFences, wait_for_fences),
      PHONE_HOOK(vkGetFenceStatus, get_fence_status),
      PHONE_WRAP(vkWaitSemaphores, wait_for_semaphores),
      PHONE_WRAP(vkWaitSemaphoresKHR, wait_for_semaphores),
      PHONE_WRAP(vkGetSemaphoreCounterValue, get_counter),
      PHONE_WRAP(vkGetSemaphoreCounterValueKHR, get_counter),
      PHONE_WRAP(vkDestroyFence, forget),
      PHONE_WRAP(vkDestroySemaphore, forget),
  };
  return hooks;
}

}  // namespace phone
