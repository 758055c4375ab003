// A set of device features, named by member or taken from any feature struct:
//
//   vkeel::Features features{&vk::PhysicalDeviceFeatures::samplerAnisotropy,
//                            &vk::PhysicalDeviceVulkan13Features::dynamicRendering, my_filled_in_struct};
//
// A member of `VkPhysicalDeviceVulkan1xFeatures` and its twin in an extension's struct are the same feature, so either
// spelling asks for it, and either finds it.
#pragma once

#include <vulkan/vulkan_core.h>

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

#include "detail/feature_table.hpp"
#include "detail/feature_traits.hpp"

namespace vkeel {

/// One feature, in its `VkPhysicalDeviceVulkan1xFeatures` spelling if it has one.
class Feature {
 public:
  /// The `index`-th `VkBool32` of the struct with that `sType`. It need not be known to the Vulkan headers in use.
  constexpr Feature(std::uint32_t structure, std::uint32_t index) : structure_(structure), index_(index) {
    for (const detail::FeatureTwin& twin : detail::feature_twins) {
      if (twin.structure == structure && twin.index == index) {
        structure_ = twin.core_structure;
        index_ = twin.core_index;
        break;
      }
    }
  }

  /// A member of a `vk::` feature struct or of `VkPhysicalDeviceFeatures`. Other C structs do not know their `sType`.
  template <class Struct>
    requires detail::BaseFeatureStruct<Struct> || requires { Struct::structureType; }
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
    if constexpr (detail::BaseFeatureStruct<Struct>) {
      return {detail::base_features, offset / size};
    } else {
      return {static_cast<std::uint32_t>(Struct::structureType),
              (offset - std::uint32_t{detail::first_feature_offset}) / size};
    }
  }

  std::uint32_t structure_;
  std::uint32_t index_;
};

/// A set of features. It copies what it is given.
class Features {
 public:
  Features() = default;

  /// Any mix of members, `Feature`s, and C or `vk::` feature structs.
  template <class... Parts>
    requires(sizeof...(Parts) > 0 && ((std::convertible_to<Parts, Feature> || detail::BaseFeatureStruct<Parts> ||
                                       detail::ChainedStruct<Parts>) &&
                                      ...))
  Features(const Parts&... parts) {
    (add(parts), ...);
  }

  /// What a `VkDeviceCreateInfo` enables, through `pEnabledFeatures` and `pNext`.
  [[nodiscard]] static Features enabled_by(const VkDeviceCreateInfo& info);

  /// One that is there already is not added again.
  void add(Feature feature);
  /// Adds one by its member.
  template <class Struct>
  void add(VkBool32 Struct::* member) {
    add(Feature{member});
  }
  /// Adds them all.
  void add(const Features& others);
  /// Adds the members that are true.
  template <detail::BaseFeatureStruct Struct>
  void add(const Struct& features) {
    add_members(detail::base_features, &features, sizeof(Struct) / sizeof(VkBool32));
  }
  /// Adds the members that are true, and those of the feature structs on its `pNext` chain. Set a C struct's `sType`.
  template <detail::ChainedStruct Struct>
  void add(const Struct& features) {
    add_members(static_cast<std::uint32_t>(features.sType),
                reinterpret_cast<const char*>(&features) + detail::first_feature_offset,
                detail::feature_count<typename detail::CType<Struct>::type>());
    add_chain(features.pNext);
  }

  /// Under either of its spellings.
  [[nodiscard]] bool has(Feature feature) const;
  /// Whether it has none.
  [[nodiscard]] bool empty() const { return items_.empty(); }
  /// How many it has.
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  /// For a range-based loop.
  [[nodiscard]] const Feature* begin() const { return items_.data(); }
  /// For a range-based loop.
  [[nodiscard]] const Feature* end() const { return items_.data() + items_.size(); }

 private:
  void add_members(std::uint32_t structure, const void* members, std::size_t count);

  void add_chain(const void* next);

  std::vector<Feature> items_;
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/features.ipp"
#endif
