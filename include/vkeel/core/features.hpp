// A set of device features, named by member or taken from any feature struct:
//
//   vkeel::Features features{&vk::PhysicalDeviceFeatures::samplerAnisotropy,
//                            &vk::PhysicalDeviceVulkan13Features::dynamicRendering, my_filled_in_struct};
//
// A member of `VkPhysicalDeviceVulkan1xFeatures` and the matching member of an extension's struct are the same feature.
// You can use either one to request or to query it.
#pragma once

#include <vulkan/vulkan_core.h>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "detail/feature_traits.hpp"

namespace vkeel {
class Features;
namespace detail {
/// Returns the features that `info` enables through `pEnabledFeatures` and `pNext`.
[[nodiscard]] Features features_enabled_by(const VkDeviceCreateInfo& info);
}  // namespace detail

/// A set of device features. The set copies its inputs.
class Features {
 public:
  Features() = default;

  /// Creates a set from any mix of the arguments that `add` accepts.
  template <class... Parts>
    requires(sizeof...(Parts) > 0 && (detail::FeaturePart<Parts> && ...))
  Features(const Parts&... parts) {
    (add(parts), ...);
  }

  /// Adds features to the set. `part` is a member of a `vk::` feature struct or of `VkPhysicalDeviceFeatures`, another
  /// set, or a whole C or `vk::` struct. A struct adds its true members and those of the feature structs on its `pNext`
  /// chain. A C struct must have its `sType` set.
  template <class Part>
    requires detail::FeaturePart<Part> || std::same_as<Part, Features>
  void add(const Part& part) {
    if constexpr (std::same_as<Part, Features>) {
      for (const detail::Feature feature : part.items_) add(feature);
    } else if constexpr (detail::BaseFeatureStruct<Part>) {
      add_members(detail::base_features, &part, sizeof(Part) / sizeof(VkBool32));
    } else if constexpr (detail::ChainedStruct<Part>) {
      add_members(static_cast<std::uint32_t>(part.sType),
                  reinterpret_cast<const char*>(&part) + detail::first_feature_offset,
                  detail::feature_count<typename detail::CType<Part>::type>());
      add_chain(part.pNext);
    } else if (!has(part)) {
      items_.emplace_back(part);
    }
  }

  /// Returns whether the set contains the feature, under its core name or its extension name.
  [[nodiscard]] bool has(detail::Feature feature) const;

  // For vkeel's own loops.
  friend const detail::Feature* begin(const Features& set) { return set.items_.data(); }
  friend const detail::Feature* end(const Features& set) { return set.items_.data() + set.items_.size(); }

 private:
  friend Features detail::features_enabled_by(const VkDeviceCreateInfo& info);

  void add_members(std::uint32_t structure, const void* members, std::size_t count);

  void add_chain(const void* next);

  std::vector<detail::Feature> items_;
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/features.ipp"
#endif
