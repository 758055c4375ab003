// The extensions that tell of past frames or of a loss, as far as the Vulkan headers in use have them.
#pragma once

#include <vulkan/vulkan_core.h>

#include <climits>
#include <string_view>

namespace phone {

struct FeedbackExtension {
  std::string_view name;
  int first_level;
  std::string_view needs{};
  VkStructureType features = VK_STRUCTURE_TYPE_MAX_ENUM;
  unsigned supported = 1;  ///< How many of its features, from the first, the phone has.
  unsigned unsupported = 0;
};

inline constexpr FeedbackExtension feedback_extensions[] = {
    {"VK_GOOGLE_display_timing", 26},
    {"VK_KHR_present_id", 37, "", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_ID_FEATURES_KHR},
    {"VK_KHR_present_wait", INT_MAX, "VK_KHR_present_id", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_WAIT_FEATURES_KHR},
#ifdef VK_KHR_present_wait2
    {"VK_KHR_present_id2", 37, "", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_ID_2_FEATURES_KHR},
    {"VK_KHR_present_wait2", 37, "VK_KHR_present_id2", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_WAIT_2_FEATURES_KHR},
#endif
#ifdef VK_EXT_present_timing
    {"VK_EXT_present_timing", 37, "VK_KHR_present_id2", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PRESENT_TIMING_FEATURES_EXT,
     2, 1},
#endif
    {"VK_AMD_buffer_marker", INT_MAX},
    {"VK_EXT_device_fault", INT_MAX, "", VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FAULT_FEATURES_EXT, 1, 1},
};

}  // namespace phone
