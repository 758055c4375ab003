// What the waiting calls have in common.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>

#include "../../core/system_facts.hpp"

namespace vkeel::detail {

[[nodiscard]] constexpr std::uint64_t raw_timeout(Duration timeout) {
  if (timeout == forever) return UINT64_MAX;
  return timeout.count() < 0 ? 0 : static_cast<std::uint64_t>(timeout.count());
}

[[nodiscard]] constexpr bool out_of_memory(VkResult result) {
  return result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

/// For a call that something is about to be destroyed after. Even an endless wait may run out of memory or time
/// out, and a destructor has nobody to tell, so it tries a few times.
template <class Call>
VkResult insist(const Call& call) {
  VkResult result = call();
  for (int attempt = 0; attempt < 8 && (result > 0 || out_of_memory(result)); ++attempt) result = call();
  return result;
}

}  // namespace vkeel::detail
