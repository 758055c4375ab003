// Calls that need a queue's lock.
#pragma once

#include <mutex>

#include "../queue.hpp"
#include "raw.hpp"

namespace vkeel::detail {

/// Calls `function(queue, arguments...)` under the queue's lock.
template <class Function, class... Arguments>
auto on_queue(const Queue& queue, Function function, Arguments... arguments) {
  const std::scoped_lock guard{queue.lock};
  return function(raw(queue.handle), arguments...);
}

}  // namespace vkeel::detail
