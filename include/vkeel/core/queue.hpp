// A queue, and the lock that guards it when several threads use it.
#pragma once

#include <cstdint>

#include "detail/queue_lock.hpp"
#include "hpp.hpp"

namespace vkeel {

/// A queue with its family and its lock.
/// Empty for a role that the device has no queue for. It owns nothing.
struct Queue {
  vk::Queue handle{};                              ///< Null for a role that no queue fills.
  std::uint32_t family = VK_QUEUE_FAMILY_IGNORED;  ///< Its family's index.
  /// vkeel holds it for the length of each call that it makes on the queue. Its own locks are recursive, so you may
  /// hold them while calling vkeel: `std::scoped_lock guard{gpu.graphics.lock};`. To give it a mutex of yours, assign a
  /// pointer or a `std::shared_ptr` to anything with `lock()` and `unlock()`. An empty one locks nothing.
  detail::QueueLock lock{};

  /// Whether it has a handle.
  explicit operator bool() const { return static_cast<bool>(handle); }
};

}  // namespace vkeel
