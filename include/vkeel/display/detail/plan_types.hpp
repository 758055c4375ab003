// What `plan_swapchain` takes and gives.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <optional>
#include <span>

#include "../rotation.hpp"

namespace vkeel::detail {

/// The part of `SwapchainOptions` that depends on the surface, in C types. Its members are explained there.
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

/// A format on offer.
struct SurfaceFormat {
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkColorSpaceKHR color_space = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR;
  /// What the device can do with it. Android offers storage usage whatever the format, and sRGB formats rarely have it.
  VkImageUsageFlags usage = ~VkImageUsageFlags{0};
};

/// What a surface reports. It owns nothing.
struct SurfaceFacts {
  VkSurfaceCapabilitiesKHR capabilities{};
  std::span<const SurfaceFormat> formats{};
  std::span<const VkPresentModeKHR> present_modes{};
  /// The size that the window library reports, if it was asked.
  std::optional<VkExtent2D> window_size{};
};

/// The members of `VkSwapchainCreateInfoKHR` that depend on the surface.
struct SwapchainPlan {
  VkFormat format = VK_FORMAT_UNDEFINED;
  VkColorSpaceKHR color_space = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR;
  VkPresentModeKHR present_mode = VK_PRESENT_MODE_FIFO_KHR;
  VkImageUsageFlags usage = 0;
  VkCompositeAlphaFlagBitsKHR alpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR;
  std::uint32_t min_image_count = 0;
  std::uint32_t layers = 1;
  VkSurfaceTransformFlagBitsKHR pre_transform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
  Rotation rotation{};  ///< `rotation.image_extent()` is the `imageExtent`.

  friend constexpr bool operator==(const SwapchainPlan&, const SwapchainPlan&) = default;
};

}  // namespace vkeel::detail
