// The record of what was enabled. Ask it, not the dispatcher: a function pointer that is not null proves nothing.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "features.hpp"
#include "text.hpp"

namespace vkeel {

/// Queries search by name, so make them at start-up rather than in each frame.
struct Enabled {
  std::vector<std::string> layers{};
  std::vector<std::string> instance_extensions{};
  std::vector<std::string> device_extensions{};
  Features features{};
  std::vector<std::string> groups{};  ///< The names of the optional groups that the device could give in full.
  std::optional<std::size_t> tier{};  ///< Which of `Requirements::tiers` the device met.
  std::vector<std::string>
      profiles{};  ///< The names of that tier, of the Android profile, and of all that they inherit.

  [[nodiscard]] bool has_layer(std::string_view name) const { return detail::contains(layers, name); }
  /// An instance or a device extension.
  [[nodiscard]] bool has_extension(std::string_view name) const {
    return detail::contains(device_extensions, name) || detail::contains(instance_extensions, name);
  }
  /// For example `has_feature(&vk::PhysicalDeviceVulkan12Features::timelineSemaphore)`, also on Vulkan 1.1.
  [[nodiscard]] bool has_feature(Feature feature) const { return features.has(feature); }
  [[nodiscard]] bool has_group(std::string_view name) const { return detail::contains(groups, name); }
  [[nodiscard]] bool has_profile(std::string_view name) const { return detail::contains(profiles, name); }
};

namespace detail {

// The features that vkeel itself uses, spelled without Vulkan-Hpp.
constexpr Feature member_at(VkStructureType structure, std::size_t offset) {
  return {static_cast<std::uint32_t>(structure),
          static_cast<std::uint32_t>((offset - first_feature_offset) / sizeof(VkBool32))};
}
constexpr Feature first_member(VkStructureType structure) { return member_at(structure, first_feature_offset); }

inline constexpr Feature timeline_feature = first_member(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TIMELINE_SEMAPHORE_FEATURES);
inline constexpr Feature synchronization2_feature =
    first_member(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SYNCHRONIZATION_2_FEATURES);
inline constexpr Feature present_fence_feature =
    first_member(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SWAPCHAIN_MAINTENANCE_1_FEATURES_EXT);
inline constexpr Feature device_fault_feature = first_member(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FAULT_FEATURES_EXT);

inline constexpr const char* display_timing_extension = "VK_GOOGLE_display_timing";
inline constexpr Feature present_id_feature = first_member(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_ID_FEATURES_KHR);
inline constexpr Feature present_wait_feature =
    first_member(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_WAIT_FEATURES_KHR);
#ifdef VK_KHR_present_wait2
inline constexpr Feature present_id2_feature =
    first_member(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_ID_2_FEATURES_KHR);
inline constexpr Feature present_wait2_feature =
    first_member(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_WAIT_2_FEATURES_KHR);
#endif
#ifdef VK_EXT_present_timing
inline constexpr Feature present_timing_feature =
    first_member(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_TIMING_FEATURES_EXT);
inline constexpr Feature present_at_time_feature{present_timing_feature.structure(), 1};
#endif
/// Those that the Vulkan headers in use can call.
inline constexpr Feature present_feedback_features[] = {
    present_id_feature,     present_wait_feature,
#ifdef VK_KHR_present_wait2
    present_id2_feature,    present_wait2_feature,
#endif
#ifdef VK_EXT_present_timing
    present_timing_feature, present_at_time_feature,
#endif
};

}  // namespace detail
}  // namespace vkeel
