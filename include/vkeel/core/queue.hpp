// A queue, and the lock that guards it when several threads use it.
#pragma once

#include <cstdint>

#include "detail/queue_lock.hpp"
#include "hpp.hpp"

namespace vkeel {

/// A non-owning queue handle with its family and its lock. The `Queue` is empty if the device has no queue for the
/// role.
struct Queue {
  vk::Queue handle{};                              ///< The queue, or null if no queue fills the role.
  std::uint32_t family = VK_QUEUE_FAMILY_IGNORED;  ///< The index of the queue family.
  /// The lock that vkeel holds during each call on the queue. vkeel's own locks are recursive, so you may hold one
  /// while you call vkeel: `std::scoped_lock guard{gpu.graphics.lock};`. To use your own mutex, assign a pointer or a
  /// `std::shared_ptr` to any object with `lock()` and `unlock()`. An empty lock does nothing.
  detail::QueueLock lock{};

  /// Returns whether `handle` is set.
  explicit operator bool() const { return static_cast<bool>(handle); }
};

}  // namespace vkeel
