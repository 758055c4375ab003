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
#include <memory>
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

/// A fence of the layer's own. It is used again only once it has signalled, and while nobody shares it.
struct OwnFence {
  VkFence handle = VK_NULL_HANDLE;
  std::uint64_t uses = 0;
};

/// Of one use of such a fence. It does not hold the fence back, so the layer needs only a few.
struct Receipt {
  std::weak_ptr<const OwnFence> fence;
  std::uint64_t use = 0;

  /// Null once that use is known to have signalled.
  [[nodiscard]] std::shared_ptr<const OwnFence> outstanding() const {
    auto shared = fence.lock();
    return shared != nullptr && shared->uses == use ? shared : nullptr;
  }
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

  /// A present's fence stands for the layer's own until it is reset. Android signals it with no submit, and so does
  /// this.
  void signals(const Work& work, VkFence fence, std::optional<Receipt> present = {}) {
    if (fence != VK_NULL_HANDLE) fences_[fence] = {work, std::move(present)};
  }
  /// A binary semaphore has the value 0.
  void signals(const Work& work, VkSemaphore semaphore, std::uint64_t value) {
    auto& values = semaphores_[semaphore];
    if (values.size() < most_values || value <= values.rbegin()->first) {
      values[value] = work;
      return;
    }
    auto oldest = values.extract(values.begin());
    oldest.key() = value;
    oldest.mapped() = work;
    values.insert(values.end(), std::move(oldest));
  }

  /// Nothing if none has been submitted since the fence was made or reset.
  [[nodiscard]] std::optional<Work> signaller(VkFence fence) const { return use_of(fence).work; }
  /// Nothing unless it is a present's.
  [[nodiscard]] const std::optional<Receipt>& receipt(VkFence fence) const { return use_of(fence).present; }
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

  void reset(VkFence fence) { fences_[fence] = {}; }
  void forget(VkFence fence) { fences_.erase(fence); }
  void forget(VkSemaphore semaphore) { semaphores_.erase(semaphore); }

 private:
  using Values = std::map<std::uint64_t, Work>;
  static constexpr std::size_t most_values = 64;

  struct FenceUse {
    std::optional<Work> work;
    std::optional<Receipt> present;
  };

  [[nodiscard]] const FenceUse& use_of(VkFence fence) const {
    const auto found = fences_.find(fence);
    return found != fences_.end() ? found->second : no_use_;
  }
  [[nodiscard]] const Values& values_of(VkSemaphore semaphore) const {
    const auto found = semaphores_.find(semaphore);
    return found != semaphores_.end() ? found->second : no_values_;
  }

  Work last_;
  std::uint64_t seen_ = 0;
  std::map<VkFence, FenceUse> fences_;
  FenceUse no_use_;
  std::map<VkSemaphore, Values> semaphores_;
  Values no_values_;
};

}  // namespace phone
