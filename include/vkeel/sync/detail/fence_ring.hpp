// Fences for operations that finish in the order they were started, reused so that a steady frame makes none.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "../fence.hpp"

namespace vkeel::detail {

template <class Dispatch>
class FenceRing {
 public:
  [[nodiscard]] std::size_t pending() const { return pending_; }

  /// An unsignalled fence. It counts as pending only after `commit`, so a failed submit leaves nothing to wait for.
  template <class Device>
  [[nodiscard]] Result<vk::Fence> next(const Device& device) {
    if (pending_ == fences_.size() && pending_ != 0) {
      if (const Outcome<> done = wait_oldest(Duration{0}); done.failed()) return done.error();
    }
    if (pending_ == fences_.size()) {
      auto fence = BasicFence<Dispatch>::create(device);
      if (!fence) return fence.error();
      fences_.push_back(std::move(*fence));
    } else if (const Result<> reset = fences_[pending_].reset(); !reset) {
      return reset.error();
    }
    return fences_[pending_].handle();
  }
  void commit() { ++pending_; }

  /// Waits until no more than `count` are pending.
  [[nodiscard]] Outcome<> wait_until_pending(std::size_t count, Duration timeout) {
    if (pending_ > count + 1 && timeout > Duration{0}) {
      // The last of them takes the whole timeout. If it is signalled, so are those before it.
      Outcome<> last = fences_[pending_ - count - 1].wait(timeout);
      if (last.failed()) return last;
      if (!last) timeout = Duration{0};
    }
    while (pending_ > count) {
      if (Outcome<> done = wait_oldest(timeout); !done) return done;
    }
    return {};
  }

 private:
  Outcome<> wait_oldest(Duration timeout) {
    Outcome<> done = fences_.front().wait(timeout);
    if (!done) return done;
    std::rotate(fences_.data(), fences_.data() + 1, fences_.data() + pending_);
    --pending_;
    return done;
  }

  std::vector<BasicFence<Dispatch>> fences_;  ///< The pending ones, oldest first, and then the free ones.
  std::size_t pending_ = 0;
};

}  // namespace vkeel::detail
