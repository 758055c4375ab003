// A binary semaphore: one queue operation waits for another. Acquire and present take only this kind.
#pragma once

#include "../core/detail/failure.hpp"
#include "../core/detail/owned.hpp"
#include "../core/result.hpp"

namespace vkeel {

/// How a `Semaphore` is made.
struct SemaphoreOptions {
  const void* next = nullptr;  ///< `VkSemaphoreCreateInfo::pNext`.
};

/// A binary semaphore, by which one queue operation waits for another.
/// Destroying it does not wait.
/// Any thread may read its handle.
template <class Dispatch>
class BasicSemaphore {
 public:
  BasicSemaphore() = default;

  /// It takes a `Gpu` too.
  [[nodiscard]] static Result<BasicSemaphore> create(const DeviceRef<Dispatch>& device,
                                                     const SemaphoreOptions& options = {}) {
    const auto info = detail::make<VkSemaphoreCreateInfo>(VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, options.next);
    BasicSemaphore semaphore;
    const VkResult result = semaphore.owned_.create(device, device.dispatch().vkCreateSemaphore, info);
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
