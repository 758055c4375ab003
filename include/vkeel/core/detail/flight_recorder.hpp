// What a device was doing, kept in fixed memory for the day that it is lost. Writing takes no lock.
#pragma once

#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "needs_cpp20.hpp"

namespace vkeel::detail {

struct GpuMarks;

/// The latest names, each under a serial number. Any thread may add or read.
class NameRing {
 public:
  static constexpr std::size_t size = 256;
  using Name = std::array<char, 56>;  ///< At most 48 bytes, and then a zero.

  /// Gives the name's serial number.
  std::uint64_t add(const char* name) {
    const std::size_t length = name != nullptr ? (std::min)(std::strlen(name), sizeof(Name) - 8) : 0;
    const std::uint64_t serial = next_.fetch_add(1, std::memory_order_relaxed);
    Entry& entry = entries_[serial % size];
    entry.stamp.store(0, std::memory_order_relaxed);
    // Whole words, since a report may be reading them. The last has the terminating zero.
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < length / 8; ++i) {
      std::memcpy(&word, name + 8 * i, 8);
      entry.words[i].store(word, std::memory_order_release);
    }
    word = 0;
    if (length % 8 != 0) std::memcpy(&word, name + length - length % 8, length % 8);
    entry.words[length / 8].store(word, std::memory_order_release);
    entry.stamp.store(serial + 1, std::memory_order_release);
    return serial;
  }

  /// False if the name has been overwritten, or is still being written.
  [[nodiscard]] bool read(std::uint64_t serial, Name& name) const {
    const Entry& entry = entries_[serial % size];
    if (entry.stamp.load() != serial + 1) return false;
    std::uint64_t words[7];
    for (std::size_t i = 0; i < 7; ++i) words[i] = entry.words[i].load();
    std::memcpy(name.data(), words, sizeof words);
    return entry.stamp.load() == serial + 1;
  }

  [[nodiscard]] std::uint64_t next() const { return next_.load(std::memory_order_relaxed); }
  /// The serial number of the oldest name that it still has.
  [[nodiscard]] std::uint64_t oldest() const { return next() < size ? 0 : next() - size; }

 private:
  struct Entry {
    std::atomic<std::uint64_t> stamp;
    std::atomic<std::uint64_t> words[7];
  };
  std::atomic<std::uint64_t> next_;
  Entry entries_[size];
};

/// One window's latest frames and tickets. Only the window's thread writes.
struct FrameTrail {
  static constexpr std::size_t size = 16;
  struct Frame {
    std::atomic<std::uint64_t> ticket;
    std::atomic<std::uint64_t> next_label;  ///< The labels before this one belong to this frame or an earlier one.
    std::atomic<VkCommandBuffer> commands;  ///< The loop's own, or null.
  };
  std::atomic<std::uint64_t> count;
  std::atomic<std::uint64_t> submitted;
  std::atomic<std::uint64_t> passed;
  Frame frames[size];
  std::uint64_t passed_at_loss = 0;  ///< Later waits may succeed without the work being done.

  void add(std::uint64_t ticket, const NameRing& labels, VkCommandBuffer commands) {
    const std::uint64_t number = count.load(std::memory_order_relaxed);
    frames[number % size].ticket.store(ticket, std::memory_order_relaxed);
    frames[number % size].next_label.store(labels.next(), std::memory_order_relaxed);
    frames[number % size].commands.store(commands, std::memory_order_relaxed);
    submitted.store(ticket, std::memory_order_relaxed);
    count.store(number + 1, std::memory_order_release);
  }
};

/// All copies of a `Gpu` share one.
struct FlightRecorder : std::enable_shared_from_this<FlightRecorder> {
  NameRing labels;
  bool follows_loss = false;  ///< The crash marker has a loss from this launch or the one before.

  std::recursive_mutex mutex;  ///< For all that follows.
  std::vector<std::shared_ptr<FrameTrail>> trails;
  std::shared_ptr<GpuMarks> marks;
  std::function<void(FlightRecorder&)> on_loss;
  std::string fault_lines;  ///< A driver may give each fault only once.
  bool is_lost = false;

  /// A trail outlasts its window's swapchain, until another is made.
  std::shared_ptr<FrameTrail> new_trail() {
    const std::scoped_lock guard{mutex};
    const auto unused = std::ranges::find_if(trails, [](const auto& trail) { return trail.use_count() == 1; });
    return (unused != trails.end() ? *unused : trails.emplace_back()) = std::make_shared<FrameTrail>();
  }

  /// No thread returns from it before the loss is on disk.
  void note_loss() {
    const std::scoped_lock guard{mutex};
    if (std::exchange(is_lost, true)) return;
    for (const auto& trail : trails) trail->passed_at_loss = trail->passed;
    if (on_loss) on_loss(*this);
  }
};

/// Passes a result through. `device` is a `Gpu` or a `DeviceRef`.
template <class Device>
VkResult watch_for_loss(const Device& device, VkResult result) {
  if (result == VK_ERROR_DEVICE_LOST && device.recorder) device.recorder->note_loss();
  return result;
}

}  // namespace vkeel::detail
