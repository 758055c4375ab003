// Keeps the program's uses of a queue apart from the layer's, and notes what it submits and what that signals.
#include "back.hpp"

namespace phone {
namespace {

template <auto Next, class Handle, class... Rest>
VKAPI_ATTR auto VKAPI_CALL exclusively(Handle handle, Rest... rest) {
  Device& device = Registry<Device>::of(handle);
  const std::scoped_lock guard{device.queue_mutex};
  return (device.*Next)(device.real(handle), rest...);
}

/// Either kind of submit info.
struct Batch {
  std::vector<VkSemaphore> waits;
  std::vector<VkCommandBuffer> commands;
  std::vector<std::pair<VkSemaphore, std::uint64_t>> signals;

  explicit Batch(const VkSubmitInfo& info)
      : waits(info.pWaitSemaphores, info.pWaitSemaphores + info.waitSemaphoreCount),
        commands(info.pCommandBuffers, info.pCommandBuffers + info.commandBufferCount) {
    const auto* timeline =
        find_in_chain<VkTimelineSemaphoreSubmitInfo>(info.pNext, VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO);
    signals.reserve(info.signalSemaphoreCount);
    for (std::uint32_t i = 0; i < info.signalSemaphoreCount; ++i) {
      const bool has_value = timeline != nullptr && i < timeline->signalSemaphoreValueCount;
      signals.emplace_back(info.pSignalSemaphores[i], has_value ? timeline->pSignalSemaphoreValues[i] : 0);
    }
  }

  explicit Batch(const VkSubmitInfo2& info) {
    for (const auto& each : std::span{info.pWaitSemaphoreInfos, info.waitSemaphoreInfoCount})
      waits.push_back(each.semaphore);
    for (const auto& each : std::span{info.pCommandBufferInfos, info.commandBufferInfoCount})
      commands.push_back(each.commandBuffer);
    signals.reserve(info.signalSemaphoreInfoCount);
    for (const auto& each : std::span{info.pSignalSemaphoreInfos, info.signalSemaphoreInfoCount})
      signals.emplace_back(each.semaphore, each.value);
  }
};

/// A frame's time goes to the first batch with commands once its acquire has been waited for.
Nanos duration_of(const Batch& batch, Phone& phone, Device& device) {
  for (VkSemaphore each : batch.waits)
    device.frame_is_open = device.acquire_signals.erase(each) != 0 || device.frame_is_open;
  if (batch.commands.empty() || !std::exchange(device.frame_is_open, false)) return 0;
  return phone.take_gpu_time();
}

template <auto Next, class Info>
VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, std::uint32_t count, const Info* infos, VkFence fence) {
  const VkResult result = exclusively<Next>(queue, count, infos, fence);
  if (result != VK_SUCCESS) return result;
  const Locked phone;
  Device& device = Registry<Device>::of(queue);
  for (const Info& info : std::span{infos, count}) {
    const Batch batch{info};
    const Nanos duration = duration_of(batch, *phone, device);
    const Work work =
        phone->clock.is_virtual ? device.submissions.add(phone->clock.now(), duration) : device.submissions.add(0, 0);
    device.timestamps.run(batch.commands, work);
    for (const auto& [semaphore, value] : batch.signals) device.submissions.signals(work, semaphore, value);
  }
  device.submissions.signals(device.submissions.last(), fence);
  return result;
}

// What the host signals has no work behind it.

VKAPI_ATTR VkResult VKAPI_CALL create_fence(VkDevice handle, const VkFenceCreateInfo* info,
                                            const VkAllocationCallbacks* allocator, VkFence* fence) {
  const Locked phone;
  Device& device = Registry<Device>::of(handle);
  const VkResult result = device.vkCreateFence(handle, info, allocator, fence);
  if (result == VK_SUCCESS && (info->flags & VK_FENCE_CREATE_SIGNALED_BIT) != 0) device.submissions.signals({}, *fence);
  return result;
}

VKAPI_ATTR VkResult VKAPI_CALL create_semaphore(VkDevice handle, const VkSemaphoreCreateInfo* info,
                                                const VkAllocationCallbacks* allocator, VkSemaphore* semaphore) {
  const Locked phone;
  Device& device = Registry<Device>::of(handle);
  const VkResult result = device.vkCreateSemaphore(handle, info, allocator, semaphore);
  const auto* type =
      find_in_chain<VkSemaphoreTypeCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO);
  if (result == VK_SUCCESS && type != nullptr) device.submissions.signals({}, *semaphore, type->initialValue);
  return result;
}

template <auto Next>
VKAPI_ATTR VkResult VKAPI_CALL signal_semaphore(VkDevice handle, const VkSemaphoreSignalInfo* info) {
  Device& device = Registry<Device>::of(handle);
  const VkResult result = (device.*Next)(handle, info);
  const Locked phone;
  if (result == VK_SUCCESS) device.submissions.signals({}, info->semaphore, info->value);
  return result;
}

VKAPI_ATTR VkResult VKAPI_CALL reset_fences(VkDevice handle, std::uint32_t count, const VkFence* fences) {
  const Locked phone;
  Device& device = Registry<Device>::of(handle);
  for (VkFence fence : std::span{fences, count}) device.submissions.reset(fence);
  return device.vkResetFences(handle, count, fences);
}

template <auto Next, class Object>
VKAPI_ATTR void VKAPI_CALL forget(VkDevice handle, Object object, const VkAllocationCallbacks* allocator) {
  const Locked phone;
  Device& device = Registry<Device>::of(handle);
  device.submissions.forget(object);
  if constexpr (std::is_same_v<Object, VkSemaphore>) device.acquire_signals.erase(object);
  (device.*Next)(handle, object, allocator);
}

}  // namespace

VkResult Device::drain(std::uint64_t timeout) {
  VkResult result = VK_SUCCESS;
  const std::scoped_lock guard{drain_mutex};
  for (auto& [queue, fence] : drain_fences) {
    // A fence whose wait ran out is still in use, and is waited for again.
    if (fence == VK_NULL_HANDLE) {
      const auto info = with_type<VkFenceCreateInfo>(VK_STRUCTURE_TYPE_FENCE_CREATE_INFO);
      result = vkCreateFence(handle, &info, nullptr, &fence);
      if (result == VK_SUCCESS) result = submit(queue, with_type<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO), fence);
    }
    if (result == VK_SUCCESS) result = vkWaitForFences(handle, 1, &fence, VK_TRUE, timeout);
    if (result != VK_TIMEOUT) vkDestroyFence(handle, std::exchange(fence, VK_NULL_HANDLE), nullptr);
    if (result != VK_SUCCESS) break;
  }
  return result;
}

std::span<const Hook> queue_hooks() {
  static const Hook hooks[] = {
      PHONE_WRAP(vkQueueSubmit, submit),
      PHONE_WRAP(vkQueueSubmit2, submit),
      PHONE_WRAP(vkQueueSubmit2KHR, submit),
      PHONE_WRAP(vkQueueBindSparse, exclusively),
      PHONE_WRAP(vkQueueBeginDebugUtilsLabelEXT, exclusively),
      PHONE_WRAP(vkQueueEndDebugUtilsLabelEXT, exclusively),
      PHONE_WRAP(vkQueueInsertDebugUtilsLabelEXT, exclusively),
      PHONE_HOOK(vkCreateFence, create_fence),
      PHONE_HOOK(vkCreateSemaphore, create_semaphore),
      PHONE_WRAP(vkSignalSemaphore, signal_semaphore),
      PHONE_WRAP(vkSignalSemaphoreKHR, signal_semaphore),
      PHONE_HOOK(vkResetFences, reset_fences),
      PHONE_WRAP(vkDestroyFence, forget),
      PHONE_WRAP(vkDestroySemaphore, forget),
  };
  return hooks;
}

}  // namespace phone
