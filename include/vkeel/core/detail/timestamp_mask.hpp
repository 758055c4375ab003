// Which bits of a timestamp count.
#pragma once

#include <cstdint>
#include <vector>

#include "../gpu.hpp"
#include "raw.hpp"

namespace vkeel::detail {

/// The valid bits of a queue family's timestamps; 0 if it has none.
[[nodiscard]] inline std::uint64_t timestamp_mask(const Gpu& gpu, std::uint32_t family) {
  std::uint32_t count = 0;
  gpu.dispatch().vkGetPhysicalDeviceQueueFamilyProperties(raw(gpu.physical_device), &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  gpu.dispatch().vkGetPhysicalDeviceQueueFamilyProperties(raw(gpu.physical_device), &count, families.data());
  const std::uint32_t bits =
      family < count && gpu.properties.limits.timestampPeriod > 0 ? families[family].timestampValidBits : 0;
  return bits >= 64 ? UINT64_MAX : (std::uint64_t{1} << bits) - 1;
}

}  // namespace vkeel::detail
