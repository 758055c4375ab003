// Which bits of a timestamp count.
#pragma once

#include <cstdint>
#include <vector>

#include "../gpu.hpp"
#include "queries.hpp"
#include "raw.hpp"

namespace vkeel::detail {

/// The valid bits of a queue family's timestamps; 0 if it has none.
[[nodiscard]] inline std::uint64_t timestamp_mask(const Gpu& gpu, std::uint32_t family) {
  const std::vector<VkQueueFamilyProperties> families = queue_families_of(gpu.dispatch(), raw(gpu.physical_device));
  const float period = gpu.properties.limits.timestampPeriod;
  const std::uint32_t bits =
      family < families.size() && period > 0 && period < 1e9F ? families[family].timestampValidBits : 0;
  return bits >= 64 ? UINT64_MAX : (std::uint64_t{1} << bits) - 1;
}

}  // namespace vkeel::detail
