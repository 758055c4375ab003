// The features and extensions that vkeel itself uses, spelled without Vulkan-Hpp.
#pragma once

#include <cstddef>
#include <cstdint>

#include "../features.hpp"

namespace vkeel::detail {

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
#ifdef VK_KHR_device_fault
inline constexpr Feature khr_device_fault_feature = first_member(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FAULT_FEATURES_KHR);
#endif
inline constexpr const char* buffer_marker_extension = "VK_AMD_buffer_marker";

inline constexpr const char* hdr_metadata_extension = "VK_EXT_hdr_metadata";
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

}  // namespace vkeel::detail
