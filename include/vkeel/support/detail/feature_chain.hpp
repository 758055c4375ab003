// A pNext chain of feature structs in which each feature is stated once. It serves for querying and for enabling.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <vector>

#include "../../core/features.hpp"
#include "providers.hpp"

namespace vkeel::detail {

/// Room for the largest feature struct, of 55 members, and for any that is newer than the tables.
inline constexpr std::uint32_t most_features_per_struct = 64;

class FeatureChain {
 public:
  explicit FeatureChain(Version version) : version_(version), nodes_(1) { nodes_[0].structure = base_features; }

  /// Makes sure that the struct which states this feature is in the chain.
  void include(Feature feature) { static_cast<void>(slot(feature)); }

  void enable(Feature feature) {
    if (VkBool32* value = slot(feature)) *value = VK_TRUE;
  }

  /// Links the structs, with `next` after them, and gives the first: a `VkPhysicalDeviceFeatures2`.
  [[nodiscard]] VkPhysicalDeviceFeatures2* link(const void* next = nullptr) {
    for (std::size_t i = 0; i < nodes_.size(); ++i) nodes_[i].next = i + 1 < nodes_.size() ? &nodes_[i + 1] : next;
    return reinterpret_cast<VkPhysicalDeviceFeatures2*>(nodes_.data());
  }

  /// After `link`, what follows the first struct. Reading its `pNext` instead would break the aliasing rules.
  [[nodiscard]] const void* rest() const { return nodes_[0].next; }

  /// Every member that is true.
  [[nodiscard]] Features features() const {
    Features found;
    for (const Node& node : nodes_) {
      for (std::uint32_t index = 0; index < most_features_per_struct; ++index) {
        if (node.values[index] != VK_FALSE) found.add(Feature{node.structure, index});
      }
    }
    return found;
  }

 private:
  struct Node {
    std::uint32_t structure;
    const void* next;
    VkBool32 values[most_features_per_struct];
  };

  VkBool32* slot(Feature feature) {
    const Spelling place = spell(feature, version_);
    if (place.structure == 0 || place.index >= most_features_per_struct) return nullptr;
    for (Node& node : nodes_) {
      if (node.structure == place.structure) return &node.values[place.index];
    }
    nodes_.push_back({place.structure, nullptr, {}});
    return &nodes_.back().values[place.index];
  }

  Version version_;
  std::vector<Node> nodes_;
};

}  // namespace vkeel::detail
