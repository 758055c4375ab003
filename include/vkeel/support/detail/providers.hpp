// Look-ups in the generated table: what an extension needs, and what provides a feature.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "../../core/detail/strings.hpp"
#include "../../core/features.hpp"
#include "provider_table.hpp"

namespace vkeel::detail {

inline constexpr const char* properties2_extension = "VK_KHR_get_physical_device_properties2";

/// The text at a place in `packed_texts`. tools/tables/packing.py has the format.
[[nodiscard]] inline std::string unpack(std::uint16_t place) {
  constexpr unsigned first_word = 128;
  constexpr unsigned first_rare_word = 252;
  std::string text;
  for (const char* at = packed_texts + place; *at != '\0'; ++at) {
    unsigned code = static_cast<unsigned char>(*at);
    if (code >= first_rare_word)
      code = first_rare_word + 256 * (code - first_rare_word) + static_cast<unsigned char>(*++at);
    if (code < first_word) {
      text += *at;
    } else {
      const std::uint16_t* start = packed_word_starts + (code - first_word);
      text.append(packed_words + start[0], packed_words + start[1]);
    }
  }
  return text;
}

struct ExtensionNeeds {
  bool is_instance = false;
  std::string needs{};
};

/// An extension that the table lacks counts as a device extension that needs nothing.
[[nodiscard]] inline ExtensionNeeds needs_of(std::string_view extension) {
  std::uint32_t hash = 0x811C9DC5;
  for (const char letter : extension) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x01000193U;
  for (const ExtensionRow& row : extension_rows) {
    if (row.name_hash == hash) return {row.is_instance, unpack(row.needs)};
  }
  return {};
}

/// One of the texts of a feature struct's row. Empty for a struct that the table lacks.
[[nodiscard]] inline std::string feature_text(std::uint32_t structure, std::uint16_t FeatureRow::* which) {
  for (std::size_t i = 0; i < std::size(feature_structs); ++i) {
    if (feature_structs[i].structure == structure) return unpack(feature_rows[i].*which);
  }
  return {};
}

/// The member's name, such as "samplerAnisotropy".
[[nodiscard]] inline std::string to_string(Feature feature) {
  const std::string all = feature_text(feature.structure(), &FeatureRow::members);
  std::string_view members = all;
  for (std::uint32_t i = 0; i < feature.index(); ++i) take(members, ',');
  if (!members.empty()) return std::string{take(members, ',')};
  return text({"member ", feature.index(), " of the struct with sType ", feature.structure()});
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

}  // namespace vkeel::detail
