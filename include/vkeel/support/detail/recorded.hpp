// What a `Capabilities` records.
#pragma once

#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <cstdint>
#include <string>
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
    const auto at = std::ranges::lower_bound(entries_, key, {}, &Entry::key);
    return at != entries_.end() && at->key == key ? &at->value : nullptr;
  }
  /// Adds zeros if there is no such entry yet.
  Value& operator[](std::uint64_t key) {
    const auto at = std::ranges::lower_bound(entries_, key, {}, &Entry::key);
    return at != entries_.end() && at->key == key ? at->value : entries_.insert(at, {key, {}})->value;
  }
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
};

/// The features that `VkFormatProperties` has room for. The rest need `VkFormatProperties3`.
inline constexpr std::uint64_t narrow_format_features = 0x7FFFFFFF;
inline constexpr const char* wide_format_providers = "1.3|VK_KHR_format_feature_flags2";

struct Recorded {
  std::vector<std::string> device_extensions{};
  std::vector<std::string> instance_extensions{};
  bool lists_instance_extensions = false;                 ///< `vulkaninfo --json` and gpuinfo.org's exports do not.
  std::vector<VkQueueFamilyProperties> queue_families{};  ///< Empty if they are not known.
  ValueTable facts{};                                     ///< By `Place::key`.
  ValueTable formats{};                                   ///< By `VkFormat`: linear, optimal and buffer features.
  bool wide_formats = false;
  /// Exporters leave out the Vulkan 1.0 formats that a device lacks, so their silence is an answer.
  bool all_base_formats = false;
};

}  // namespace vkeel::detail
