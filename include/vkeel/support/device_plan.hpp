// What an application asks of a device.
#pragma once

#include <vulkan/vulkan_core.h>

#include <optional>
#include <string>
#include <vector>

#include "../core/enabled.hpp"
#include "queue_plan.hpp"

namespace vkeel {

/// Extensions and features that are of use only together. `Enabled::has_group(name)` tells whether they were had.
struct OptionalGroup {
  std::string name{};                     ///< For `Enabled::has_group`.
  std::vector<std::string> extensions{};  ///< Device extensions.
  Features features{};                    ///< Each brings the extension that provides it.
};

/// What vkeel enables for its own use where the device has it. It works without each.
struct Builtins {
  bool timeline_semaphore = true;  ///< Without it, `Progress` uses fences.
  bool synchronization2 = true;    ///< Without it, barriers and submits are translated.
  bool present_fences = true;      ///< `VK_EXT_swapchain_maintenance1` or its KHR successor.
  bool present_feedback = true;    ///< The extensions that tell when a frame was shown, for pacing.
  bool device_fault = true;        ///< Fault reports and buffer markers, for `bug_report` and `Breadcrumbs`.
  bool hdr_metadata = true;        ///< `VK_EXT_hdr_metadata`, for `SwapchainOptions::hdr`.
};

/// The extensions, features and queues of the device.
/// An extension brings those that it depends on, instance extensions included, and a feature brings the extension that
/// provides it where the Vulkan version does not.
struct DeviceOptions {
  std::vector<std::string> extensions{};           ///< Required.
  Features features{};                             ///< Required.
  std::vector<std::string> optional_extensions{};  ///< Enabled where they are offered.
  Features optional_features{};                    ///< Enabled where they are supported.
  std::vector<OptionalGroup> optional_groups{};    ///< Each is enabled whole, or not at all.
  QueueNeeds queues{};                             ///< Which queues to make.
  VkDeviceSize min_memory = 0;                     ///< The least size of the largest device-local heap, in bytes.
  Builtins builtins{};                             ///< What vkeel enables for its own use.
  /// Appended to `VkDeviceCreateInfo::pNext`. Feature structs are refused here: they belong in `features`.
  const void* next = nullptr;
};

}  // namespace vkeel
