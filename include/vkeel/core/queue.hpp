// A queue, and the lock that guards it when several threads use it.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <utility>

#include "hpp.hpp"

namespace vkeel {

/// The mutex of a queue: vkeel's own, or one of the application's, which must outlive every use of the queue.
/// It is itself lockable: `std::scoped_lock guard{gpu.graphics.lock};`. An empty one locks nothing.
class QueueLock {
 public:
  QueueLock() = default;

  /// Anything with `lock()` and `unlock()`.
  template <class Mutex>
  QueueLock(Mutex* mutex) : QueueLock(std::shared_ptr<Mutex>{std::shared_ptr<void>{}, mutex}) {}

  /// The same, and copies of the lock keep it alive.
  template <class Mutex>
  QueueLock(std::shared_ptr<Mutex> mutex)
      : mutex_(std::move(mutex)), set_([](void* erased, bool locked) {
          if (locked) {
            static_cast<Mutex*>(erased)->lock();
          } else {
            static_cast<Mutex*>(erased)->unlock();
          }
        }) {}

  /// Whether it has a mutex.
  explicit operator bool() const { return mutex_ != nullptr; }

  /// Does nothing without a mutex.
  void lock() const {
    if (mutex_ != nullptr) set_(mutex_.get(), true);
  }
  /// Does nothing without a mutex.
  void unlock() const {
    if (mutex_ != nullptr) set_(mutex_.get(), false);
  }

 private:
  std::shared_ptr<void> mutex_;
  void (*set_)(void*, bool) = nullptr;
};

/// A queue with its family and its lock.
/// Empty for a role that the device has no queue for. It owns nothing.
struct Queue {
  vk::Queue handle{};                              ///< Null for a role that no queue fills.
  std::uint32_t family = VK_QUEUE_FAMILY_IGNORED;  ///< Its family's index.
  /// vkeel holds it for the length of each call that it makes on the queue. Its own locks are recursive, so you may
  /// hold them while calling vkeel.
  QueueLock lock{};

  /// Whether it has a handle.
  explicit operator bool() const { return static_cast<bool>(handle); }
};

}  // namespace vkeel
