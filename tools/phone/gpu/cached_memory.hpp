// Memory that is not coherent, as if behind a CPU cache that never writes back or fetches a line by itself.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <vector>

namespace phone::stand_in {

class CachedMemory {
 public:
  /// `real` is the host's coherent mapping of all of it. `line` is the size of a cache line.
  CachedMemory(void* real, std::size_t size, std::size_t line)
      : real_(static_cast<std::byte*>(real)), size_(size), line_(line), storage_(size + page), clean_(size) {
    std::memset(real_, 0, size);
    void* start = storage_.data();
    std::size_t room = storage_.size();
    cache_ = static_cast<std::byte*>(std::align(page, size, start, room));
  }

  /// What the program gets. Sizes here and below may be `VK_WHOLE_SIZE`.
  void* map(std::size_t offset, std::size_t size) {
    mapped_end_ = offset + std::min(size, size_ - std::min(offset, size_));
    return cache_ + offset;
  }

  /// Writes back the lines that the program changed, so that what the GPU wrote beside them survives. If none
  /// changed, the program wrote the same values again, and all go.
  void flush(std::size_t offset, std::size_t size) {
    const std::size_t end = end_of(offset, size);
    if (offset >= end) return;
    const bool any_changed = has_changed(offset, end - offset);
    for (std::size_t at = offset; at < end; at += line_) {
      const std::size_t bytes = std::min(line_, end - at);
      if (any_changed && !has_changed(at, bytes)) continue;
      std::memcpy(real_ + at, cache_ + at, bytes);
      std::memcpy(&clean_[at], cache_ + at, bytes);
    }
  }

  void invalidate(std::size_t offset, std::size_t size) {
    const std::size_t end = end_of(offset, size);
    if (offset >= end) return;
    std::memcpy(cache_ + offset, real_ + offset, end - offset);
    std::memcpy(&clean_[offset], cache_ + offset, end - offset);
  }

 private:
  static constexpr std::size_t page = 4096;

  [[nodiscard]] std::size_t end_of(std::size_t offset, std::size_t size) const {
    return std::min(size > size_ ? mapped_end_ : offset + size, size_);
  }
  [[nodiscard]] bool has_changed(std::size_t offset, std::size_t size) const {
    return std::memcmp(cache_ + offset, &clean_[offset], size) != 0;
  }

  std::byte* real_;
  std::size_t size_;
  std::size_t line_;
  std::vector<std::byte> storage_;
  std::vector<std::byte> clean_;  ///< The cache as it was at the last flush or invalidation.
  std::byte* cache_ = nullptr;
  std::size_t mapped_end_ = 0;
};

}  // namespace phone::stand_in
