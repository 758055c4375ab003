// Look-ups in the generated tables: what an extension needs, what provides a feature, and what a feature is called.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "../core/enabled.hpp"
#include "../core/text.hpp"
#include "registry_table.hpp"

namespace vkeel {
namespace detail {

inline constexpr const char* properties2_extension = "VK_KHR_get_physical_device_properties2";

struct ExtensionRow {
  bool is_instance = false;
  std::string_view needs;
};

/// An extension that the table lacks counts as a device extension that needs nothing.
[[nodiscard]] inline ExtensionRow extension_row(std::string_view name) {
  for (std::string_view rest{extension_rows, sizeof extension_rows - 1}; !rest.empty();) {
    std::string_view row = take(rest, '\n');
    if (take(row, ' ') != name) continue;
    const bool is_instance = take(row, ' ') == "i";
    return {is_instance, row};
  }
  return {};
}

struct FeatureRow {
  std::string_view name;       ///< Without "VkPhysicalDevice". Empty for a struct that the table lacks.
  std::string_view providers;  ///< A core version and extensions, with | between them.
  std::string_view members;
};

[[nodiscard]] inline FeatureRow feature_row(std::uint32_t structure) {
  std::string_view rest{feature_rows, sizeof feature_rows - 1};
  for (const FeatureStruct& known : feature_structs) {
    std::string_view row = take(rest, '\n');
    if (known.structure != structure) continue;
    const std::string_view name = take(row, ' ');
    const std::string_view providers = take(row, ' ');
    return {name, providers, row};
  }
  return {};
}

/// The version from which a `VkPhysicalDeviceVulkan1xFeatures` struct exists; nothing for any other struct.
[[nodiscard]] constexpr std::optional<Version> summary_version(std::uint32_t structure) {
  switch (structure) {
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES:
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES: return Version{1, 2};
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES: return Version{1, 3};
    case 55: return Version{1, 4};
    default: return std::nullopt;
  }
}

/// A feature that was an extension with no feature struct before it became core. On an older device the extension
/// stands in for it; on a newer one, whoever enables the extension must also enable the feature (VUID 02831 and on).
struct StandIn {
  std::uint32_t structure;
  std::uint32_t index;
  const char* extension;
};
inline constexpr StandIn stand_ins[] = {
    {49, 11, "VK_KHR_shader_draw_parameters"},      {51, 0, "VK_KHR_sampler_mirror_clamp_to_edge"},
    {51, 1, "VK_KHR_draw_indirect_count"},          {51, 9, "VK_EXT_descriptor_indexing"},
    {51, 30, "VK_EXT_sampler_filter_minmax"},       {51, 44, "VK_EXT_shader_viewport_index_layer"},
    {51, 45, "VK_EXT_shader_viewport_index_layer"}, {55, 20, "VK_KHR_push_descriptor"},
};

/// Where a feature is stated at a given Vulkan version, so that no two structs in one chain can overlap.
struct Spelling {
  std::uint32_t structure = 0;  ///< 0 where no struct has it at this version.
  std::uint32_t index = 0;
  const char* stand_in = nullptr;  ///< With no struct: the extension that does the same, if any.
};

[[nodiscard]] constexpr Spelling spell(Feature feature, Version version) {
  const std::optional<Version> since = summary_version(feature.structure());
  if (!since || version >= *since) return {feature.structure(), feature.index()};
  const char* extension = nullptr;
  for (const StandIn& each : stand_ins) {
    if (each.structure == feature.structure() && each.index == feature.index()) extension = each.extension;
  }
  // shaderDrawParameters alone has both: a struct from 1.1, and only the extension before.
  if (extension == nullptr || version >= Version{1, 1}) {
    for (const FeatureTwin& twin : feature_twins) {
      if (twin.core_structure == feature.structure() && twin.core_index == feature.index()) {
        return {twin.structure, twin.index};
      }
    }
  }
  return {0, 0, extension};
}

}  // namespace detail

/// The member's name, such as "samplerAnisotropy".
[[nodiscard]] inline std::string to_string(Feature feature) {
  std::string_view members = detail::feature_row(feature.structure()).members;
  for (std::uint32_t i = 0; i < feature.index(); ++i) detail::take(members, ',');
  if (!members.empty()) return std::string{detail::take(members, ',')};
  return detail::text({"member ", feature.index(), " of the struct with sType ", feature.structure()});
}

}  // namespace vkeel
