// The formats and colour spaces that Android's loader lists, on a wide-gamut panel whose allocator has no R8.
//
// With VK_EXT_swapchain_colorspace there are 5 pairs of format and colour space on API levels 26 to 28, 10 on 29 to 32,
// 11 on 33, 16 on 34 and 67 from 35. Some pairs are listed twice.
#pragma once

#include <vulkan/vulkan_core.h>

#include <initializer_list>
#include <vector>

namespace phone {

/// What `VK_EXT_swapchain_colorspace` adds at an API level.
inline std::vector<VkSurfaceFormatKHR> wide_formats(int level) {
  constexpr VkFormat unorm = VK_FORMAT_R8G8B8A8_UNORM;
  constexpr VkFormat srgb = VK_FORMAT_R8G8B8A8_SRGB;
  constexpr VkFormat small = VK_FORMAT_R5G6B5_UNORM_PACK16;
  constexpr VkFormat half = VK_FORMAT_R16G16B16A16_SFLOAT;
  constexpr VkFormat deep = VK_FORMAT_A2B10G10R10_UNORM_PACK32;
  constexpr VkColorSpaceKHR p3 = VK_COLOR_SPACE_DISPLAY_P3_NONLINEAR_EXT;
  constexpr VkColorSpaceKHR scrgb = VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT;

  if (level <= 26) return {{half, scrgb}, {VK_FORMAT_A2R10G10B10_UNORM_PACK32, p3}};
  std::vector<VkSurfaceFormatKHR> all{{unorm, p3}, {srgb, p3}};
  if (level <= 28) return all;
  all.insert(all.end(), {{half, scrgb}, {half, VK_COLOR_SPACE_EXTENDED_SRGB_NONLINEAR_EXT}, {deep, p3}});
  if (level >= 33) all.push_back({unorm, VK_COLOR_SPACE_BT709_LINEAR_EXT});
  if (level >= 34) {
    for (const VkFormat each : {unorm, srgb, small, half, deep}) all.push_back({each, VK_COLOR_SPACE_PASS_THROUGH_EXT});
  }
  if (level <= 34) return all;

  all.insert(all.end(), {{small, p3}, {half, p3}});
  for (const VkFormat each : {srgb, small, half, deep}) all.push_back({each, VK_COLOR_SPACE_BT709_LINEAR_EXT});
  // Linear P3 is listed twice, because the loader asks for it under both of its names.
  for (const VkColorSpaceKHR space :
       {VK_COLOR_SPACE_DISPLAY_P3_LINEAR_EXT, VK_COLOR_SPACE_DISPLAY_P3_LINEAR_EXT, VK_COLOR_SPACE_DCI_P3_NONLINEAR_EXT,
        VK_COLOR_SPACE_BT709_NONLINEAR_EXT, VK_COLOR_SPACE_BT2020_LINEAR_EXT, VK_COLOR_SPACE_HDR10_ST2084_EXT,
        VK_COLOR_SPACE_HDR10_HLG_EXT, VK_COLOR_SPACE_ADOBERGB_LINEAR_EXT, VK_COLOR_SPACE_ADOBERGB_NONLINEAR_EXT}) {
    for (const VkFormat each : {unorm, srgb, small, half, deep}) all.push_back({each, space});
  }
  return all;
}

/// `wide` is whether `VK_EXT_swapchain_colorspace` is enabled.
inline std::vector<VkSurfaceFormatKHR> formats_at(int level, bool wide) {
  std::vector<VkSurfaceFormatKHR> all;
  const auto add = [&](std::initializer_list<VkFormat> formats) {
    for (const VkFormat each : formats) all.push_back({each, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR});
  };
  add({VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_R5G6B5_UNORM_PACK16});
  if (level >= 29) add({VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_A2B10G10R10_UNORM_PACK32});
  if (!wide || level < 26) return all;
  for (const VkSurfaceFormatKHR& each : wide_formats(level)) all.push_back(each);
  return all;
}

}  // namespace phone
