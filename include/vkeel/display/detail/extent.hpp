// Special values of a surface's extent.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>

namespace vkeel::detail {

inline constexpr std::uint32_t size_is_open = 0xFFFFFFFFU;

constexpr bool is_empty(VkExtent2D size) { return size.width == 0 || size.height == 0; }

}  // namespace vkeel::detail
