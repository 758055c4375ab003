// A software driver keeps up with a test's tiny frames, which hides a missing wait.
#pragma once

#include "harness.hpp"

namespace test {

/// While it lives, the GPU never seems to be done unless it is waited for.
class SlowGpu {
 public:
  explicit SlowGpu(const vkeel::Gpu& gpu)
      : status_(gpu, [](auto...) { return VK_NOT_READY; }),
        fences_(gpu,
                [](auto real, auto device, auto count, auto fences, auto all, auto timeout) {
                  return timeout == 0 ? VK_TIMEOUT : real(device, count, fences, all, timeout);
                }),
        wait_(gpu, only_with_a_timeout),
        wait_khr_(gpu, only_with_a_timeout),
        value_(gpu, still_zero),
        value_khr_(gpu, still_zero) {}

 private:
  using Table = vkeel::Dispatcher;

  static VkResult only_with_a_timeout(PFN_vkWaitSemaphores real, VkDevice device, const VkSemaphoreWaitInfo* info,
                                      std::uint64_t timeout) {
    return timeout == 0 ? VK_TIMEOUT : real(device, info, timeout);
  }
  static VkResult still_zero(PFN_vkGetSemaphoreCounterValue /*real*/, VkDevice /*device*/, VkSemaphore /*semaphore*/,
                             std::uint64_t* value) {
    *value = 0;
    return VK_SUCCESS;
  }

  Hook<&Table::vkGetFenceStatus> status_;
  Hook<&Table::vkWaitForFences> fences_;
  Hook<&Table::vkWaitSemaphores> wait_;
  Hook<&Table::vkWaitSemaphoresKHR> wait_khr_;
  Hook<&Table::vkGetSemaphoreCounterValue> value_;
  Hook<&Table::vkGetSemaphoreCounterValueKHR> value_khr_;
};

}  // namespace test
