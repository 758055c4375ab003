// A binary semaphore: one queue operation waits for another. Acquire and present take only this kind.
#pragma once

#include "../core/detail/failure.hpp"
#include "../core/detail/owned.hpp"
#include "../core/result.hpp"

namespace vkeel {

/// A binary semaphore, by which one queue operation waits for another.
/// Destroying it does not wait.
/// Any thread may read its handle.
template <class Dispatch>
class BasicSemaphore {
 public:
  /// It takes a `Gpu` too.
  [[nodiscard]] static Result<BasicSemaphore> create(const DeviceRef<Dispatch>& device,
                                                     const vk::SemaphoreCreateInfo& info = {}) {
    BasicSemaphore semaphore;
    const VkResult result =
        semaphore.owned_.create(device, device.dispatch().vkCreateSemaphore, detail::raw_struct(info));
    if (result < 0) return detail::call_failed("vkCreateSemaphore", result);
    return semaphore;
  }

  /// Null for an empty one.
  [[nodiscard]] vk::Semaphore handle() const { return owned_.handle(); }

 private:
  detail::Owned<vk::Semaphore, Dispatch> owned_;
};

/// On vkeel's own dispatcher.
using Semaphore = BasicSemaphore<Dispatcher>;

}  // namespace vkeel
