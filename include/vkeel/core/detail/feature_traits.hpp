// One feature, and how feature structs are laid out.
#pragma once

#include <vulkan/vulkan_core.h>

#include <concepts>
#include <cstddef>
#include <cstdint>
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

/// One feature, in its `VkPhysicalDeviceVulkan1xFeatures` spelling if it has one.
class Feature {
 public:
  /// The `index`-th `VkBool32` of the struct with that `sType`. It need not be known to the Vulkan headers in use.
  constexpr Feature(std::uint32_t structure, std::uint32_t index) : structure_(structure), index_(index) {
    for (const FeatureTwin& twin : feature_twins) {
      if (twin.structure == structure && twin.index == index) {
        structure_ = twin.core_structure;
        index_ = twin.core_index;
        break;
      }
    }
  }

  /// A member of a `vk::` feature struct or of `VkPhysicalDeviceFeatures`. Other C structs do not know their `sType`.
  template <class Struct>
    requires BaseFeatureStruct<Struct> || requires { Struct::structureType; }
  Feature(VkBool32 Struct::* member) : Feature(locate(member)) {}

  /// The `sType` of its struct, in the core spelling if it has one.
  [[nodiscard]] constexpr std::uint32_t structure() const { return structure_; }
  /// Its place among that struct's `VkBool32`s.
  [[nodiscard]] constexpr std::uint32_t index() const { return index_; }

  friend constexpr bool operator==(const Feature&, const Feature&) = default;

 private:
  template <class Struct>
  static Feature locate(VkBool32 Struct::* member) {
    const Struct probe{};
    const auto offset = static_cast<std::uint32_t>(reinterpret_cast<const char*>(&(probe.*member)) -
                                                   reinterpret_cast<const char*>(&probe));
    constexpr std::uint32_t size = sizeof(VkBool32);
    if constexpr (BaseFeatureStruct<Struct>) {
      return {base_features, offset / size};
    } else {
      return {static_cast<std::uint32_t>(Struct::structureType), (offset - std::uint32_t{first_feature_offset}) / size};
    }
  }

  std::uint32_t structure_;
  std::uint32_t index_;
};

template <class T>
concept FeaturePart = std::convertible_to<T, Feature> || BaseFeatureStruct<T> || ChainedStruct<T>;

}  // namespace vkeel::detail
