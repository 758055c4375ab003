// Asking a driver for its queue families.
#pragma once

#include <cstdint>
#include <vector>

#include "raw.hpp"

namespace vkeel::detail {

[[nodiscard]] inline std::vector<VkQueueFamilyProperties> queue_families_of(const Dispatcher& table,
                                                                            VkPhysicalDevice gpu) {
  std::vector<VkQueueFamilyProperties> families;
  static_cast<void>(enumerate(families, [&](std::uint32_t* count, VkQueueFamilyProperties* data) {
    table.vkGetPhysicalDeviceQueueFamilyProperties(gpu, count, data);
    return VK_SUCCESS;
  }));
  return families;
}

}  // namespace vkeel::detail
