// The record of what was enabled. Ask it, not the dispatcher: a function pointer that is not null proves nothing.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "detail/strings.hpp"
#include "features.hpp"
#include "version.hpp"

namespace vkeel {

/// The layers, extensions and features that were enabled.
/// Queries search by name, so make them at start-up rather than in each frame.
struct Enabled {
  std::vector<std::string> layers{};               ///< By name.
  std::vector<std::string> instance_extensions{};  ///< With their dependencies.
  std::vector<std::string> device_extensions{};    ///< With their dependencies.
  Features features{};                             ///< Required and optional ones, and vkeel's own.
  std::vector<std::string> groups{};  ///< The names of the optional groups that the device could give in full.
  std::optional<std::size_t> tier{};  ///< Which of `Requirements::tiers` the device met.
  /// The official names of that tier, of the Android profile, and of all that they inherit.
  std::vector<std::string> profiles{};

  /// Whether that layer is enabled.
  [[nodiscard]] bool has_layer(std::string_view name) const { return detail::contains(layers, name); }
  /// An instance or a device extension.
  [[nodiscard]] bool has_extension(std::string_view name) const {
    return detail::contains(device_extensions, name) || detail::contains(instance_extensions, name);
  }
  /// For example `has_feature(&vk::PhysicalDeviceVulkan12Features::timelineSemaphore)`, also on Vulkan 1.1.
  [[nodiscard]] bool has_feature(detail::Feature feature) const { return features.has(feature); }
  /// Whether the `OptionalGroup` of that name was granted.
  [[nodiscard]] bool has_group(std::string_view name) const { return detail::contains(groups, name); }
};

}  // namespace vkeel
