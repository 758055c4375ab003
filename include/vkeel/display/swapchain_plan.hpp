// Which swapchain to make: a pure function from what the surface reports and what the application requests.
// `Swapchain` calls it, and rebuilds when the answer changes. An engine with its own swapchain can call it too.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <optional>
#include <span>

#include "../core/result.hpp"
#include "detail/swapchain_request.hpp"
#include "encoding.hpp"
#include "rotation.hpp"

namespace vkeel {

/// A format on offer.
struct SurfaceFormat {
  VkFormat format = VK_FORMAT_UNDEFINED;                            ///< As the surface lists it.
  VkColorSpaceKHR color_space = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR;  ///< As the surface lists it.
  /// What the device can do with it. Android offers storage usage whatever the format, and sRGB formats rarely have it.
  VkImageUsageFlags usage = ~VkImageUsageFlags{0};
};

/// What a surface reports. It owns nothing.
struct SurfaceFacts {
  VkSurfaceCapabilitiesKHR capabilities{};            ///< As the surface last reported them.
  std::span<const SurfaceFormat> formats{};           ///< Those that may be used.
  std::span<const VkPresentModeKHR> present_modes{};  ///< Those that may be used.
  /// The size that the window library reports, if it was asked.
  std::optional<VkExtent2D> window_size{};
};

/// The members of `VkSwapchainCreateInfoKHR` that depend on the surface.
struct SwapchainPlan {
  VkFormat format = VK_FORMAT_UNDEFINED;                                                ///< For `imageFormat`.
  VkColorSpaceKHR color_space = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR;                      ///< For `imageColorSpace`.
  VkPresentModeKHR present_mode = VK_PRESENT_MODE_FIFO_KHR;                             ///< For `presentMode`.
  VkImageUsageFlags usage = 0;                                                          ///< For `imageUsage`.
  VkCompositeAlphaFlagBitsKHR alpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR;                ///< For `compositeAlpha`.
  std::uint32_t min_image_count = 0;                                                    ///< For `minImageCount`.
  std::uint32_t layers = 1;                                                             ///< For `imageArrayLayers`.
  VkSurfaceTransformFlagBitsKHR pre_transform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;  ///< For `preTransform`.
  Rotation rotation{};  ///< `rotation.image_extent()` is the `imageExtent`.

  friend constexpr bool operator==(const SwapchainPlan&, const SwapchainPlan&) = default;
};

/// The request has the members of `SwapchainOptions` that depend on the surface, in C types, with spans for its lists.
/// Skips with `Skip::zero_size` while there is nothing to draw into, and fails with `ErrorCode::unsupported` when
/// something required is not on offer. It allocates only for an error's message.
[[nodiscard]] Outcome<SwapchainPlan> plan_swapchain(const SurfaceFacts& surface,
                                                    const detail::SwapchainRequest& request);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/swapchain_plan.ipp"
#endif
