// A binary semaphore, which makes one queue operation wait for another. Acquire and present accept only this kind.
#pragma once

#include "../core/detail/failure.hpp"
#include "../core/detail/owned.hpp"
#include "../core/result.hpp"

namespace vkeel {

/// An owned binary `VkSemaphore`. The destructor does not wait for the GPU. Any thread may read the handle.
template <class Dispatch>
class BasicSemaphore {
 public:
  /// Creates a binary semaphore. `device` may also be a `Gpu`.
  [[nodiscard]] static Result<BasicSemaphore> create(const DeviceRef<Dispatch>& device,
                                                     const vk::SemaphoreCreateInfo& info = {}) {
    BasicSemaphore semaphore;
    const VkResult result =
        semaphore.owned_.create(device, device.dispatch().vkCreateSemaphore, detail::raw_struct(info));
    if (result < 0) return detail::call_failed("vkCreateSemaphore", result);
    return semaphore;
  }

  /// Returns the semaphore's handle, or null if this object is empty.
  [[nodiscard]] vk::Semaphore handle() const { return owned_.handle(); }

 private:
  detail::Owned<vk::Semaphore, Dispatch> owned_;
};

/// A `BasicSemaphore` that uses vkeel's dispatcher.
using Semaphore = BasicSemaphore<Dispatcher>;

}  // namespace vkeel
