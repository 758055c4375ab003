// A Vulkan fence, which lets the CPU wait for one submit.
//
//   auto fence = vkeel::Fence::create(gpu);
//   if (vkeel::submit(gpu, gpu.graphics, {.commands = commands}, fence->handle())) done = fence->wait(1s);
#pragma once

#include "../core/detail/failure.hpp"
#include "../core/detail/owned.hpp"
#include "../core/result.hpp"
#include "detail/wait.hpp"

namespace vkeel {

/// An owned `VkFence`, which lets the CPU wait for one submit. The destructor does not wait for the GPU.
/// Any thread may wait for the fence. Resetting it and submitting with it need exclusive access.
template <class Dispatch>
class BasicFence {
 public:
  /// Creates a fence. `device` may also be a `Gpu`.
  [[nodiscard]] static Result<BasicFence> create(const DeviceRef<Dispatch>& device,
                                                 const vk::FenceCreateInfo& info = {}) {
    BasicFence fence;
    const VkResult result = fence.owned_.create(device, device.dispatch().vkCreateFence, detail::raw_struct(info));
    if (result < 0) return detail::call_failed("vkCreateFence", result);
    return fence;
  }

  /// Returns the fence's handle, or null if this object is empty.
  [[nodiscard]] vk::Fence handle() const { return owned_.handle(); }

  /// Waits until the fence is signalled. Returns true, `Skip::timeout` or an error. A timeout of zero only polls.
  [[nodiscard]] Outcome<> wait(Duration timeout = forever) const {
    VkFence fence = detail::raw(handle());
    return detail::check_wait("vkWaitForFences",
                              owned_.watched(owned_.dispatch().vkWaitForFences(owned_.raw_device(), 1, &fence, VK_TRUE,
                                                                               detail::raw_timeout(timeout))));
  }

  /// Resets the fence. Call this only when a submit is certain to follow, or the next wait never ends.
  [[nodiscard]] Result<> reset() {
    VkFence fence = detail::raw(handle());
    return detail::check("vkResetFences", owned_.dispatch().vkResetFences(owned_.raw_device(), 1, &fence));
  }

 private:
  detail::Owned<vk::Fence, Dispatch> owned_;
};

/// A `BasicFence` that uses vkeel's dispatcher.
using Fence = BasicFence<Dispatcher>;

}  // namespace vkeel
