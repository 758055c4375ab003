// `Enabled` lists what is enabled on the instance and the device. Query it instead of the dispatcher, because a
// function pointer can be non-null even when its extension is disabled.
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

/// The enabled layers, extensions and features. Queries search by name, so run them at start-up and not in each frame.
struct Enabled {
  std::vector<std::string> layers{};               ///< The names of the enabled layers.
  std::vector<std::string> instance_extensions{};  ///< The instance extensions, with their dependencies.
  std::vector<std::string> device_extensions{};    ///< The device extensions, with their dependencies.
  Features features{};                             ///< The required, optional and vkeel's own features.
  std::vector<std::string> groups{};               ///< The names of the optional groups that were enabled in full.
  std::optional<std::size_t> tier{};  ///< The index of the tier in `Requirements::tiers` that the device meets.
  /// The official names of the met tier, the Android profile, and every profile that they inherit.
  std::vector<std::string> profiles{};

  /// Returns whether the layer is enabled.
  [[nodiscard]] bool has_layer(std::string_view name) const { return detail::contains(layers, name); }
  /// Returns whether the instance extension or device extension is enabled.
  [[nodiscard]] bool has_extension(std::string_view name) const {
    return detail::contains(device_extensions, name) || detail::contains(instance_extensions, name);
  }
  /// Returns whether the feature is enabled. A query such as
  /// `has_feature(&vk::PhysicalDeviceVulkan12Features::timelineSemaphore)` also works on Vulkan 1.1.
  [[nodiscard]] bool has_feature(detail::Feature feature) const { return features.has(feature); }
  /// Returns whether the `OptionalGroup` with this name is enabled.
  [[nodiscard]] bool has_group(std::string_view name) const { return detail::contains(groups, name); }
};

}  // namespace vkeel
