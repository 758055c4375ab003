// A device's submits: when each ends on the virtual clock, and which the program has waited for.
//
// Judging by its waits, and not by what the GPU happens to have finished, finds a missing wait on every run. With
// several queues it errs on the program's side: seeing one submit end covers all earlier.
#pragma once

#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>

#include "../model/clock.hpp"

namespace phone {

/// One batch. The GPU does them in order, whatever their queue. The default stands for none, and has always ended.
struct Work {
  std::uint64_t serial = 0;
  Nanos start = 0;  ///< These two are on the virtual clock.
  Nanos end = 0;

  friend auto operator<=>(const Work&, const Work&) = default;
};

class Submissions {
 public:
  Work add(Nanos now, Nanos duration) {
    const Nanos start = std::max(now, last_.end);
    return last_ = {last_.serial + 1, start, start + duration};
  }
  [[nodiscard]] Work last() const { return last_; }
  [[nodiscard]] bool waited_for(const Work& work) const { return work.serial <= seen_; }
  void saw(const Work& work) { seen_ = std::max(seen_, work.serial); }

  void signals(const Work& work, VkFence fence) {
    if (fence != VK_NULL_HANDLE) fences_[fence] = work;
  }
  /// A binary semaphore has the value 0.
  void signals(const Work& work, VkSemaphore semaphore, std::uint64_t value) {
    auto& values = semaphores_[semaphore];
    values[value] = work;
    if (values.size() > most_values) values.erase(values.begin());
  }

  /// Nothing if none has been submitted since the fence was made or reset.
  [[nodiscard]] std::optional<Work> signaller(VkFence fence) const {
    return fences_.contains(fence) ? std::optional{fences_.at(fence)} : std::nullopt;
  }
  /// The first to signal at least this value, if there is one yet.
  [[nodiscard]] std::optional<Work> signaller(VkSemaphore semaphore, std::uint64_t value) const {
    const Values& values = values_of(semaphore);
    const auto found = values.lower_bound(value);
    return found != values.end() ? std::optional{found->second} : std::nullopt;
  }
  [[nodiscard]] Work last_signaller(VkSemaphore semaphore) const {
    const Values& values = values_of(semaphore);
    return values.empty() ? Work{} : values.rbegin()->second;
  }
  /// What a timeline reads at that time, if that is still known.
  [[nodiscard]] std::optional<std::uint64_t> value_at(VkSemaphore semaphore, Nanos time) const {
    std::optional<std::uint64_t> reached;
    for (const auto& [value, work] : values_of(semaphore)) {
      if (work.end <= time) reached = value;
    }
    return reached;
  }

  void forget(VkFence fence) { fences_.erase(fence); }
  void forget(VkSemaphore semaphore) { semaphores_.erase(semaphore); }

 private:
  using Values = std::map<std::uint64_t, Work>;
  static constexpr std::size_t most_values = 64;

  [[nodiscard]] const Values& values_of(VkSemaphore semaphore) const {
    const auto found = semaphores_.find(semaphore);
    return found != semaphores_.end() ? found->second : no_values_;
  }

  Work last_;
  std::uint64_t seen_ = 0;
  std::map<VkFence, Work> fences_;
  std::map<VkSemaphore, Values> semaphores_;
  Values no_values_;
};

}  // namespace phone
