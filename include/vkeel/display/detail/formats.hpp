// How well a surface's format suits a request, and what a shader must write for it.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstddef>
#include <iterator>
#include <span>

#include "../encoding.hpp"

namespace vkeel::detail {

/// The encoding of a swapchain with this format and colour space.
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

constexpr VkFormat with_red_and_blue_swapped(VkFormat format) {
  constexpr VkFormat pairs[][2] = {{VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_B8G8R8A8_SRGB},
                                   {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_B8G8R8A8_UNORM},
                                   {VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_FORMAT_A2R10G10B10_UNORM_PACK32},
                                   {VK_FORMAT_R5G6B5_UNORM_PACK16, VK_FORMAT_B5G6R5_UNORM_PACK16}};
  for (const auto& pair : pairs) {
    if (format == pair[0]) return pair[1];
    if (format == pair[1]) return pair[0];
  }
  return format;
}

constexpr bool takes_linear_light(VkFormat format, VkColorSpaceKHR space) {
  const Encoding encoding = encoding_of(format, space);
  return encoding == Encoding::linear || encoding == Encoding::scrgb;
}

/// Lower is better: each wish, then its red-blue twin; then any format that encodes like the first wish; then any.
constexpr std::size_t format_rank(const VkSurfaceFormatKHR& offer, std::span<const VkSurfaceFormatKHR> wishes) {
  for (std::size_t i = 0; i < wishes.size(); ++i) {
    if (offer.colorSpace != wishes[i].colorSpace) continue;
    if (offer.format == wishes[i].format) return 2 * i;
    if (offer.format == with_red_and_blue_swapped(wishes[i].format)) return 2 * i + 1;
  }
  const std::size_t unwished = 2 * wishes.size();
  if (offer.colorSpace != VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) return unwished + 2;
  const bool is_alike = takes_linear_light(offer.format, offer.colorSpace) ==
                        takes_linear_light(wishes.front().format, wishes.front().colorSpace);
  return is_alike ? unwished : unwished + 1;
}

/// HDR10 comes first, since it takes half the bandwidth.
inline constexpr VkSurfaceFormatKHR hdr_formats[] = {
    {VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_COLOR_SPACE_HDR10_ST2084_EXT},
    {VK_FORMAT_R16G16B16A16_SFLOAT, VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT}};

/// Android lists HDR10's colour space with 8-bit formats too.
constexpr bool is_hdr_format(const VkSurfaceFormatKHR& offer) {
  return format_rank(offer, hdr_formats) < 2 * std::size(hdr_formats);
}

}  // namespace vkeel::detail
