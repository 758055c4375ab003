// The extensions that tell of past frames or of a loss, as far as the Vulkan headers in use have them.
//
// VK_GOOGLE_display_timing: up to API level 36, the newest result after present n is n - 4. The window remembers 8
// frames, or from 34 two more than its images. A dropped frame has no result. On 26 to 29, only the query for the count
// fetches results.
//
// VK_KHR_present_wait and VK_KHR_present_wait2 return at the frame's vsync, or at its successor's if it was dropped.
// Offering an extension also offers the ID extension that it needs.
//
// VK_EXT_present_timing has absolute target times, with or without NEAREST_REFRESH_CYCLE, and the stages
// QUEUE_OPERATIONS_END, REQUEST_DEQUEUED and IMAGE_FIRST_PIXEL_OUT. A result is complete at the vsync. With vsync off,
// every stage has the time of the present. The extension brings VK_KHR_calibrated_timestamps, whose CLOCK_MONOTONIC is
// the phone's clock. From API level 37 it behaves as Android's: PRESENT_STAGE_LOCAL is that clock too but calibrates as
// 0, the counters never change, and a target time is a desired time that counts only if a stage is queried. Below 37 it
// follows the specification, and PRESENT_STAGE_LOCAL is 7 * 10^15 ns ahead. A present that returns
// VK_ERROR_PRESENT_TIMING_QUEUE_FULL_EXT consumes its semaphores and leaves the image with the program.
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
