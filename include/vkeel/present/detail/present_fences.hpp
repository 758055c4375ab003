// The fences of one swapchain's presents. They matter only when it is retired, so until then they are looked at and
// reset a batch at a time, which spares most frames two calls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "../../core/detail/failure.hpp"
#include "../../core/gpu.hpp"
#include "../../sync/fence.hpp"

namespace vkeel::detail {

/// Destroying it does not wait.
class PresentFences {
 public:
  [[nodiscard]] std::size_t pending() const { return pending_; }

  /// An unsignalled fence. It counts as pending only after `commit`.
  [[nodiscard]] Result<vk::Fence> next(const Gpu& gpu) {
    if (pending_ == fences_.size() && pending_ >= batch + slack) {
      if (const VkResult result = free_oldest(gpu); result < 0) return call_failed("reusing present fences", result);
    }
    if (pending_ == fences_.size()) {
      auto fence = Fence::create(gpu);
      if (!fence) return fence.error();
      fences_.push_back(std::move(*fence));
    }
    return fences_[pending_].handle();
  }
  void commit() { ++pending_; }

  /// They signal in order, so only the last takes any time.
  [[nodiscard]] bool wait(Duration timeout) const {
    for (std::size_t i = pending_; i > 0; --i) {
      if (!fences_[i - 1].wait(timeout)) return false;
    }
    return true;
  }

 private:
  static constexpr std::uint32_t batch = 8;
  static constexpr std::size_t slack = 4;  ///< The latest presents, which may still be under way.

  VkResult free_oldest(const Gpu& gpu) {
    VkFence oldest[batch];
    for (std::size_t i = 0; i < batch; ++i) oldest[i] = raw(fences_[i].handle());
    // The specification has them signal in order, so the last speaks for all.
    VkResult result = gpu.dispatch().vkWaitForFences(raw(gpu.device), 1, &oldest[batch - 1], VK_TRUE, 0);
    if (result == VK_SUCCESS) result = gpu.dispatch().vkResetFences(raw(gpu.device), batch, oldest);
    if (result != VK_SUCCESS) return result;
    for (std::size_t i = batch; i < pending_; ++i) std::swap(fences_[i - batch], fences_[i]);
    pending_ -= batch;
    return result;
  }

  std::vector<Fence> fences_;  ///< The pending ones, oldest first, and then those that have been reset.
  std::size_t pending_ = 0;
};

}  // namespace vkeel::detail
