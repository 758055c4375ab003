// What a shader must write to an image of a given format and colour space.
#pragma once

#include <vulkan/vulkan_core.h>

namespace vkeel {

/// What a shader must write for a swapchain to show the right light.
enum class Encoding : unsigned char {
  linear,  ///< Linear light from 0 to 1. An sRGB format encodes it.
  srgb,    ///< Values that the shader has put through the sRGB curve.
  hdr10,   ///< BT.2020 primaries through the PQ curve, where 1 is 10,000 nits.
  scrgb,   ///< Linear light that may pass 1. That is 80 nits on desktops, and ordinary white on Android.
  other,   ///< The curve of some other colour space that was wished for.
};

/// Whether it is HDR10 or scRGB.
[[nodiscard]] constexpr bool is_hdr(Encoding encoding) {
  return encoding == Encoding::hdr10 || encoding == Encoding::scrgb;
}

/// That of a swapchain with this format and colour space.
[[nodiscard]] constexpr Encoding encoding_of(VkFormat format, VkColorSpaceKHR space) {
  const bool encodes = format == VK_FORMAT_R8G8B8A8_SRGB || format == VK_FORMAT_B8G8R8A8_SRGB ||
                       format == VK_FORMAT_A8B8G8R8_SRGB_PACK32 || format == VK_FORMAT_R8G8B8_SRGB ||
                       format == VK_FORMAT_B8G8R8_SRGB;
  switch (space) {
    case VK_COLOR_SPACE_SRGB_NONLINEAR_KHR:
    case VK_COLOR_SPACE_EXTENDED_SRGB_NONLINEAR_EXT:
    case VK_COLOR_SPACE_DISPLAY_P3_NONLINEAR_EXT: return encodes ? Encoding::linear : Encoding::srgb;
    case VK_COLOR_SPACE_DISPLAY_P3_LINEAR_EXT:
    case VK_COLOR_SPACE_BT709_LINEAR_EXT:
    case VK_COLOR_SPACE_BT2020_LINEAR_EXT:
    case VK_COLOR_SPACE_ADOBERGB_LINEAR_EXT: return Encoding::linear;
    case VK_COLOR_SPACE_HDR10_ST2084_EXT: return Encoding::hdr10;
    case VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT: return Encoding::scrgb;
    default: return Encoding::other;
  }
}

}  // namespace vkeel
