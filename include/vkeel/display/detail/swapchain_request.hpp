// The part of `SwapchainOptions` that depends on the surface, in C types. Its members are explained there.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <span>

namespace vkeel::detail {

struct SwapchainRequest {
  std::span<const VkSurfaceFormatKHR> formats{};
  std::span<const VkPresentModeKHR> present_modes{};
  VkImageUsageFlags usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  VkImageUsageFlags optional_usage = 0;
  std::uint32_t image_count = 3;
  std::uint32_t min_image_count = 0;
  std::uint32_t layers = 1;
  VkCompositeAlphaFlagBitsKHR alpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR;
  bool pre_rotate = true;
  float size_scale = 1;
  bool hdr = false;
};

}  // namespace vkeel::detail
