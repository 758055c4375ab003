// The extensions, features and queues that an application requests from a device.
#pragma once

#include <vulkan/vulkan_core.h>

#include <optional>
#include <string>
#include <vector>

#include "../core/enabled.hpp"
#include "queue_plan.hpp"

namespace vkeel {

/// Extensions and features that are useful only together. `Enabled::has_group(name)` reports whether they are enabled.
struct OptionalGroup {
  std::string name{};                     ///< The name to pass to `Enabled::has_group`.
  std::vector<std::string> extensions{};  ///< The group's device extensions.
  Features features{};                    ///< The group's features. Each enables the extension that provides it.
};

/// The features that vkeel enables for its own use if the device supports them. vkeel works without any of them.
struct Builtins {
  bool timeline_semaphore = true;  ///< Timeline semaphores. Without them, `Progress` uses fences.
  bool synchronization2 = true;    ///< Synchronization2. Without it, vkeel translates barriers and submits.
  bool present_fences = true;      ///< `VK_EXT_swapchain_maintenance1` or its KHR successor.
  bool present_feedback = true;    ///< The extensions that report when a frame was shown, for frame pacing.
  bool device_fault = true;        ///< Fault reports and buffer markers, for `bug_report` and `Breadcrumbs`.
  bool hdr_metadata = true;        ///< `VK_EXT_hdr_metadata`, for `SwapchainOptions::hdr`.
};

/// The extensions, features and queues of the device.
/// vkeel also enables each extension's dependencies, including instance extensions. If the Vulkan version does not
/// provide a feature, vkeel enables the extension that does.
struct DeviceOptions {
  std::vector<std::string> extensions{};           ///< Required device extensions.
  Features features{};                             ///< Required features.
  std::vector<std::string> optional_extensions{};  ///< Device extensions to enable if supported.
  Features optional_features{};                    ///< Features to enable if supported.
  std::vector<OptionalGroup> optional_groups{};    ///< Groups to enable completely or not at all.
  QueueNeeds queues{};                             ///< The queues to create.
  VkDeviceSize min_memory = 0;                     ///< The minimum size of the largest device-local heap, in bytes.
  Builtins builtins{};                             ///< The features that vkeel enables for its own use.
  /// A chain to append to `VkDeviceCreateInfo::pNext`. A feature struct here is an error: put it in `features`.
  const void* next = nullptr;
};

}  // namespace vkeel
