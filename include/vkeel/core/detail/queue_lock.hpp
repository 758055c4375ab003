// Any mutex, behind one type.
#pragma once

#include <memory>
#include <utility>

#include "needs_cpp20.hpp"

namespace vkeel::detail {

/// The mutex of a queue: vkeel's own, or one of the application's, which must outlive every use of the queue.
/// It is itself lockable. An empty one locks nothing.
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

}  // namespace vkeel::detail
