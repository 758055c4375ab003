// Calls that need a queue's lock.
#pragma once

#include "../queue.hpp"
#include "raw.hpp"

namespace vkeel::detail {

/// Calls `function(queue, arguments...)` under the queue's lock.
template <class Function, class... Arguments>
auto on_queue(const Queue& queue, Function function, Arguments... arguments) {
  struct Unlock {
    const QueueLock& lock;
    ~Unlock() { lock.unlock(); }
  };
  queue.lock.lock();
  const Unlock unlock{queue.lock};
  return function(raw(queue.handle), arguments...);
}

}  // namespace vkeel::detail
