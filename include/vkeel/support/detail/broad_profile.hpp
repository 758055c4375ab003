// The profile of `android_broad`, made from the official one when it is compiled.
#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstddef>
#include <iterator>
#include <string_view>

#include "../profiles/android_2022.hpp"

namespace vkeel::detail {

inline constexpr auto broad_items = [] {
  std::array<Item, std::size(android_2022_items) - 1> items{};
  std::size_t count = 0;
  for (Item item : android_2022_items) {
    if (item.kind == Kind::device_extension && std::string_view{item.name} == "VK_GOOGLE_display_timing") continue;
    const bool is_compressed = item.kind == Kind::format && item.place.structure >= VK_FORMAT_BC1_RGB_UNORM_BLOCK &&
                               item.place.structure <= VK_FORMAT_ASTC_12x12_SRGB_BLOCK;
    if (is_compressed) item.value[0] = 0;  // The features with linear tiling.
    items[count++] = item;
  }
  return items;
}();

inline constexpr Profile broad_profile{"VP_VKEEL_android_broad", profiles::android_2022.api_version, broad_items};

}  // namespace vkeel::detail
