#pragma once

#include <algorithm>
#include <cstring>

#include "../features.hpp"
#include "begin.ipp"
#include "feature_traits.hpp"

namespace vkeel {

VKEEL_INLINE Features detail::features_enabled_by(const VkDeviceCreateInfo& info) {
  Features features;
  if (info.pEnabledFeatures != nullptr) features.add(*info.pEnabledFeatures);
  features.add_chain(info.pNext);
  return features;
}

VKEEL_INLINE bool Features::has(detail::Feature feature) const {
  return std::ranges::find(items_, feature) != items_.end();
}

VKEEL_INLINE void Features::add_members(std::uint32_t structure, const void* members, std::size_t count) {
  for (std::uint32_t index = 0; index < count; ++index) {
    VkBool32 value = VK_FALSE;
    std::memcpy(&value, static_cast<const char*>(members) + index * sizeof value, sizeof value);
    if (value != VK_FALSE) add(detail::Feature{structure, index});
  }
}

VKEEL_INLINE void Features::add_chain(const void* next) {
  while (next != nullptr) {
    VkBaseInStructure head;
    std::memcpy(&head, next, sizeof head);
    const auto structure = static_cast<std::uint32_t>(head.sType);
    add_members(structure, static_cast<const char*>(next) + detail::first_feature_offset,
                detail::feature_count(structure));
    next = head.pNext;
  }
}

}  // namespace vkeel

#include "end.ipp"
