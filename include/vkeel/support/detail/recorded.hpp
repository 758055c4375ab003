// The features, properties and formats in a `Capabilities`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

#include "fact.hpp"

namespace vkeel::detail {

/// Values by number, kept in order.
class ValueTable {
 public:
  struct Entry {
    std::uint64_t key;
    Value value;
  };

  [[nodiscard]] const Value* find(std::uint64_t key) const {
    const std::size_t at = position(key);
    return at < entries_.size() && entries_[at].key == key ? &entries_[at].value : nullptr;
  }
  /// Adds zeros if there is no such entry yet.
  Value& operator[](std::uint64_t key) {
    const std::size_t at = position(key);
    if (at == entries_.size() || entries_[at].key != key) {
      entries_.insert(entries_.begin() + static_cast<std::ptrdiff_t>(at), {key, {}});
    }
    return entries_[at].value;
  }
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

 private:
  [[nodiscard]] std::size_t position(std::uint64_t key) const {
    std::size_t low = 0;
    for (std::size_t high = entries_.size(); low < high;) {
      const std::size_t middle = (low + high) / 2;
      if (entries_[middle].key < key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  std::vector<Entry> entries_;
};

/// The features that `VkFormatProperties` has room for. The rest need `VkFormatProperties3`.
inline constexpr std::uint64_t narrow_format_features = 0x7FFFFFFF;
inline constexpr const char* wide_format_providers = "1.3|VK_KHR_format_feature_flags2";

struct Recorded {
  ValueTable facts{};    ///< By `Place::key`.
  ValueTable formats{};  ///< By `VkFormat`: linear, optimal and buffer features.
  bool wide_formats = false;
  /// Exporters leave out the Vulkan 1.0 formats that a device lacks, so their silence is an answer.
  bool all_base_formats = false;
};

}  // namespace vkeel::detail
