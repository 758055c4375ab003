// Semaphores for acquire. One may be used again once the submit that waited on it has ended.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "../../debug/detail/own_names.hpp"
#include "../../debug/labels.hpp"
#include "../../sync/semaphore.hpp"
#include "gpu_progress.hpp"

namespace vkeel::detail {

/// Destroying it does not wait.
class AcquireSemaphores {
 public:
  /// Bounds an engine that never waits for the GPU, on a surface whose acquire never blocks.
  static constexpr std::size_t most = 16;

  /// One with nothing pending. It is given again until `used_by` is called, so a failed acquire costs nothing.
  [[nodiscard]] Outcome<vk::Semaphore> next(const Gpu& gpu, GpuProgress& progress, Duration timeout) {
    if (!ring_.empty()) {
      const bool full = ring_.size() >= most;
      const VkResult result = progress.wait(ring_[oldest_].ticket, full ? timeout : Duration{0});
      if (result == VK_SUCCESS) return ring_[oldest_].semaphore.handle();
      if (result < 0) return call_failed("waiting for the GPU", result);
      if (full) return Skip::timeout;
    }
    auto made = Semaphore::create(gpu);
    if (!made) return made.error();
    name_own(gpu, made->handle(), "acquire semaphore", ring_.size());
    ring_.insert(ring_.begin() + static_cast<std::ptrdiff_t>(oldest_), Entry{std::move(*made), 0});
    return ring_[oldest_].semaphore.handle();
  }

  void used_by(Ticket ticket) {
    ring_[oldest_].ticket = ticket;
    if (++oldest_ == ring_.size()) oldest_ = 0;
  }

  void clear() {
    ring_.clear();
    oldest_ = 0;
  }

 private:
  struct Entry {
    Semaphore semaphore;
    Ticket ticket = 0;
  };
  std::vector<Entry> ring_;
  std::size_t oldest_ = 0;
};

}  // namespace vkeel::detail
