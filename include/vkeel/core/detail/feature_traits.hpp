// How feature structs are laid out.
#pragma once

#include <vulkan/vulkan_core.h>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <utility>

#include "feature_table.hpp"

namespace vkeel::detail {

/// Vulkan 1.0's features count as members of `VkPhysicalDeviceFeatures2`, which has the layout of every other struct.
inline constexpr std::uint32_t base_features = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
inline constexpr std::size_t first_feature_offset = sizeof(VkBaseInStructure);

template <class T>
struct CType {
  using type = T;
};
template <class T>
  requires requires { typename T::NativeType; }
struct CType<T> {
  using type = typename T::NativeType;
};

template <class T>
concept BaseFeatureStruct = std::same_as<typename CType<T>::type, VkPhysicalDeviceFeatures>;

template <class T>
concept ChainedStruct = requires(T value) {
  value.sType;
  value.pNext;
};

template <class T, std::size_t... Index>
constexpr bool has_members(std::index_sequence<Index...> /*indices*/) {
  return requires { T{VkStructureType{}, nullptr, static_cast<VkBool32>(Index)...}; };
}

/// Works for structs newer than the table. The last four bytes may be padding, which must not be read as a feature.
template <class T>
constexpr std::size_t feature_count() {
  constexpr std::size_t room = (sizeof(T) - first_feature_offset) / sizeof(VkBool32);
  if constexpr (std::same_as<T, VkPhysicalDeviceFeatures2>) {
    return sizeof(VkPhysicalDeviceFeatures) / sizeof(VkBool32);
  } else {
    return has_members<T>(std::make_index_sequence<room>{}) ? room : room - 1;
  }
}

/// How many features a struct has; 0 for one that is not a known feature struct.
constexpr std::size_t feature_count(std::uint32_t structure) {
  for (const FeatureStruct& known : feature_structs) {
    if (known.structure == structure) return known.count;
  }
  return 0;
}

}  // namespace vkeel::detail
