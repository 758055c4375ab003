// A fence: the GPU tells the CPU that one submit is done.
//
//   auto fence = vkeel::Fence::create(gpu);
//   if (vkeel::submit(gpu, gpu.graphics, {.commands = commands}, fence->handle())) done = fence->wait(1s);
#pragma once

#include "../core/detail/failure.hpp"
#include "../core/detail/owned.hpp"
#include "../core/result.hpp"
#include "detail/wait.hpp"

namespace vkeel {

/// A fence, by which the CPU waits for one submit.
/// Destroying it does not wait. Any thread may wait; resetting and submitting need it to themselves.
template <class Dispatch>
class BasicFence {
 public:
  /// It takes a `Gpu` too.
  [[nodiscard]] static Result<BasicFence> create(const DeviceRef<Dispatch>& device,
                                                 const vk::FenceCreateInfo& info = {}) {
    BasicFence fence;
    const VkResult result = fence.owned_.create(device, device.dispatch().vkCreateFence, detail::raw_struct(info));
    if (result < 0) return detail::call_failed("vkCreateFence", result);
    return fence;
  }

  /// Null for an empty one.
  [[nodiscard]] vk::Fence handle() const { return owned_.handle(); }

  /// True once it is signalled; otherwise `Skip::timeout` or an error. A timeout of zero only asks.
  [[nodiscard]] Outcome<> wait(Duration timeout = forever) const {
    VkFence fence = detail::raw(handle());
    return detail::check_wait("vkWaitForFences",
                              owned_.watched(owned_.dispatch().vkWaitForFences(owned_.raw_device(), 1, &fence, VK_TRUE,
                                                                               detail::raw_timeout(timeout))));
  }

  /// Reset only when a submit is certain to follow, or the next wait never ends.
  [[nodiscard]] Result<> reset() {
    VkFence fence = detail::raw(handle());
    return detail::check("vkResetFences", owned_.dispatch().vkResetFences(owned_.raw_device(), 1, &fence));
  }

 private:
  detail::Owned<vk::Fence, Dispatch> owned_;
};

/// On vkeel's own dispatcher.
using Fence = BasicFence<Dispatcher>;

}  // namespace vkeel
