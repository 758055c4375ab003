// What to believe and what to use of all that a surface offers.
#pragma once

#include <bit>
#include <string>
#include <vector>

#include "../../core/detail/raw.hpp"
#include "../../core/detail/strings.hpp"
#include "../../core/gpu.hpp"
#include "../../display/detail/extent.hpp"
#include "../swapchain_options.hpp"

namespace vkeel::detail {

/// Replaces what cannot be true with what the specification promises.
constexpr void make_sane(VkSurfaceCapabilitiesKHR& limits) {
  if (limits.maxImageCount != 0 && limits.maxImageCount < limits.minImageCount)
    limits.maxImageCount = limits.minImageCount;
  if (limits.maxImageArrayLayers == 0) limits.maxImageArrayLayers = 1;
  limits.supportedUsageFlags |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
  if (limits.supportedCompositeAlpha == 0) limits.supportedCompositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR;
  if (limits.supportedTransforms == 0) limits.supportedTransforms = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
  if (!std::has_single_bit(static_cast<VkFlags>(limits.currentTransform)))
    limits.currentTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
  if (limits.currentExtent.height == size_is_open) limits.currentExtent.width = size_is_open;
}

/// The shared modes have one image that is never handed back.
[[nodiscard]] constexpr bool is_ordinary(VkPresentModeKHR mode) {
  return mode != VK_PRESENT_MODE_SHARED_DEMAND_REFRESH_KHR && mode != VK_PRESENT_MODE_SHARED_CONTINUOUS_REFRESH_KHR;
}

/// Surfaces list these whether or not their extension is enabled.
[[nodiscard]] inline bool can_use(const Gpu& gpu, VkPresentModeKHR mode) {
  constexpr int fifo_latest_ready = 1000361000;
  if (static_cast<int>(mode) != fifo_latest_ready) return true;
  return gpu.enabled.has_feature({fifo_latest_ready, 0});
}

[[nodiscard]] inline bool can_use(const Gpu& gpu, const VkSurfaceFormatKHR& offer, const SwapchainOptions& options) {
  // A format from an extension is for an application that knows what it needs.
  bool is_known = offer.format <= VK_FORMAT_ASTC_12x12_SRGB_BLOCK;
  for (const vk::SurfaceFormatKHR& wish : options.formats)
    is_known = is_known || raw_struct(wish).format == offer.format;
  if (!is_known || offer.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) return is_known;
  return gpu.enabled.has_extension(offer.colorSpace == VK_COLOR_SPACE_DISPLAY_NATIVE_AMD
                                       ? "VK_AMD_display_native_hdr"
                                       : "VK_EXT_swapchain_colorspace");
}

/// Something that a swapchain can do without, if a driver turns out not to stand it.
struct OptionalPart {
  enum Kind : unsigned char { feedback, optional_usage, spare_images, present_mode, format };

  Kind kind = feedback;
  int value = 0;  ///< The present mode or the format.
  int color_space = 0;

  friend constexpr bool operator==(const OptionalPart&, const OptionalPart&) = default;

  friend std::string to_string(const OptionalPart& part) {
    if (part.kind == format) return text({"format ", part.value, " in color space ", part.color_space});
    if (part.kind == present_mode) return text({"present mode ", part.value});
    constexpr const char* names[] = {"present feedback", "optional usage", "spare images"};
    return names[part.kind];
  }
};
using OptionalParts = std::vector<OptionalPart>;

}  // namespace vkeel::detail
