// A timeline semaphore: a counter that the CPU and the GPU can each signal and wait for. It is core in Vulkan 1.2 and
// an extension before that. For a counter that works on every device, see progress.hpp.
#pragma once

#include <cstdint>

#include "../core/detail/failure.hpp"
#include "../core/detail/owned.hpp"
#include "../core/result.hpp"
#include "detail/wait.hpp"

namespace vkeel {

/// An owned timeline semaphore. The destructor does not wait for the GPU. Any thread may use it.
template <class Dispatch>
class BasicTimeline {
 public:
  /// Creates a timeline semaphore. Fails with `ErrorCode::unsupported` if `device.sync.timeline` is `Provided::no`.
  /// `next` is appended to `VkSemaphoreCreateInfo::pNext`.
  [[nodiscard]] static Result<BasicTimeline> create(const DeviceRef<Dispatch>& device, std::uint64_t initial_value = 0,
                                                    const void* next = nullptr) {
    if (device.sync.timeline == Provided::no) {
      return detail::refusal(
          ErrorCode::unsupported,
          {"timeline semaphores are not enabled on this device; vkeel::Progress works without them"});
    }
    auto type = detail::make<VkSemaphoreTypeCreateInfo>(VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, next);
    type.semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE;
    type.initialValue = initial_value;
    const auto info = detail::make<VkSemaphoreCreateInfo>(VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type);
    BasicTimeline timeline;
    const VkResult result = timeline.owned_.create(device, device.dispatch().vkCreateSemaphore, info);
    if (result < 0) return detail::call_failed("vkCreateSemaphore", result);
    return timeline;
  }

  /// Returns the semaphore's handle, or null if this object is empty.
  [[nodiscard]] vk::Semaphore handle() const { return owned_.handle(); }

  /// Returns the counter's current value without blocking.
  [[nodiscard]] Result<std::uint64_t> value() const {
    const Dispatch& table = owned_.dispatch();
    const auto get = core() ? table.vkGetSemaphoreCounterValue : table.vkGetSemaphoreCounterValueKHR;
    std::uint64_t value = 0;
    const VkResult result = get(owned_.raw_device(), detail::raw(handle()), &value);
    if (result < 0) return detail::call_failed("vkGetSemaphoreCounterValue", owned_.watched(result));
    return value;
  }

  /// Waits until the counter has reached `value`. Returns true, `Skip::timeout` or an error.
  [[nodiscard]] Outcome<> wait(std::uint64_t value, Duration timeout = forever) const {
    VkSemaphore semaphore = detail::raw(handle());
    const VkSemaphoreWaitInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, nullptr, 0, 1, &semaphore, &value};
    const auto call = core() ? owned_.dispatch().vkWaitSemaphores : owned_.dispatch().vkWaitSemaphoresKHR;
    return detail::check_wait("vkWaitSemaphores",
                              owned_.watched(call(owned_.raw_device(), &info, detail::raw_timeout(timeout))));
  }

  /// Sets the counter to `value` from the CPU.
  [[nodiscard]] Result<> signal(std::uint64_t value) const {
    const VkSemaphoreSignalInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, nullptr, detail::raw(handle()), value};
    const auto call = core() ? owned_.dispatch().vkSignalSemaphore : owned_.dispatch().vkSignalSemaphoreKHR;
    return detail::check("vkSignalSemaphore", call(owned_.raw_device(), &info));
  }

 private:
  [[nodiscard]] bool core() const { return owned_.device().sync.timeline == Provided::core; }

  detail::Owned<vk::Semaphore, Dispatch> owned_;
};

/// A `BasicTimeline` that uses vkeel's dispatcher.
using Timeline = BasicTimeline<Dispatcher>;

}  // namespace vkeel
