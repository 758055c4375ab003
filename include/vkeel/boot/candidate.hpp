// A GPU that start-up has examined: its properties, what would be enabled on it, and what it lacks.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "../core/reason.hpp"
#include "read_capabilities.hpp"

namespace vkeel {

/// The queues to create in one family, one for each priority.
struct QueueRequest {
  std::uint32_t family = 0;             ///< The queue family index.
  std::vector<float> priorities{1.0F};  ///< The priority of each queue, from 0 to 1.
  const void* next = nullptr;           ///< `VkDeviceQueueCreateInfo::pNext`.
};

/// One GPU, with the requirements that it lacks and what a device created on it would enable.
struct Candidate {
  vk::PhysicalDevice handle{};                              ///< The handle, from the instance that listed it.
  std::uint32_t index = 0;                                  ///< The GPU's index in the driver's list.
  std::string name{};                                       ///< The GPU's `deviceName`.
  Version api_version{};                                    ///< The Vulkan version that would be usable.
  DeviceIdentity identity{};                                ///< The GPU's IDs, driver name and driver version.
  vk::PhysicalDeviceProperties properties{};                ///< The GPU's properties and limits.
  vk::PhysicalDeviceMemoryProperties memory{};              ///< The GPU's heaps and memory types.
  std::vector<vk::QueueFamilyProperties> queue_families{};  ///< The queue families, by index.
  std::vector<std::string> extensions{};                    ///< Every device extension that the GPU supports.

  /// The requirements that the GPU lacks, as text. Empty for a suitable GPU. Clear the list to use the GPU anyway.
  std::vector<std::string> lacks{};
  int score = 0;  ///< The value that `Selection::score` returned.

  /// The extensions and features that `Context::create` would enable.
  Enabled enabled{};
  /// The queue family of each role. For other families, counts or priorities, change `families` and `queues` before
  /// `Context::create`. A role gets queue 0 of its family, or the next queue if it asked for its own. `Gpu::queue`
  /// returns the other queues.
  QueueFamilies families{};
  std::vector<QueueRequest> queues{};  ///< The queues to create. List each family once.

  std::vector<Reason> reasons{};  ///< The contents of `lacks`, as data.
  /// The extensions and features in `enabled` that `Context::create` may drop if device creation fails with them.
  std::vector<std::string> optional{};

  /// Returns true if the GPU meets every requirement.
  [[nodiscard]] bool suitable() const { return lacks.empty(); }
};

}  // namespace vkeel
