// Which submits the program has waited for. Judging by that, and not by what the GPU happens to have finished, finds a
// missing wait on every run. With several queues it errs on the program's side: seeing one submit end covers all
// earlier.
#pragma once

#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <cstdint>
#include <map>

namespace phone {

class Submissions {
 public:
  using Serial = std::uint64_t;

  Serial add() { return ++last_; }
  [[nodiscard]] Serial last() const { return last_; }
  [[nodiscard]] bool waited_for(Serial serial) const { return serial <= seen_; }
  void saw(Serial serial) { seen_ = std::max(seen_, serial); }

  void signals(Serial serial, VkFence fence) {
    if (fence != VK_NULL_HANDLE) fences_[fence] = serial;
  }
  /// A binary semaphore has the value 0.
  void signals(Serial serial, VkSemaphore semaphore, std::uint64_t value) {
    auto& values = semaphores_[semaphore];
    values[value] = serial;
    if (values.size() > most_values) values.erase(values.begin());
  }

  /// The last submit to signal it, or 0.
  [[nodiscard]] Serial signaller(VkFence fence) const { return fences_.contains(fence) ? fences_.at(fence) : 0; }
  /// The last submit to signal no more than this value, or 0.
  [[nodiscard]] Serial signaller(VkSemaphore semaphore, std::uint64_t value) const {
    const auto found = semaphores_.find(semaphore);
    if (found == semaphores_.end()) return 0;
    const auto above = found->second.upper_bound(value);
    return above == found->second.begin() ? 0 : std::prev(above)->second;
  }

  void forget(VkFence fence) { fences_.erase(fence); }
  void forget(VkSemaphore semaphore) { semaphores_.erase(semaphore); }

 private:
  static constexpr std::size_t most_values = 64;

  Serial last_ = 0;
  Serial seen_ = 0;
  std::map<VkFence, Serial> fences_;
  std::map<VkSemaphore, std::map<std::uint64_t, Serial>> semaphores_;
};

}  // namespace phone
