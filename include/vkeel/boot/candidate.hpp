// One GPU as start-up sees it: what it is, what it would get, and what it lacks.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "../core/reason.hpp"
#include "read_capabilities.hpp"

namespace vkeel {

/// The queues to make in one family: one for each priority.
struct QueueRequest {
  std::uint32_t family = 0;             ///< Its index.
  std::vector<float> priorities{1.0F};  ///< One for each queue, from 0 to 1.
  const void* next = nullptr;           ///< `VkDeviceQueueCreateInfo::pNext`.
};

/// One GPU, with what it lacks and what a device made from it would have enabled.
struct Candidate {
  vk::PhysicalDevice handle{};                              ///< Of the instance that listed it.
  std::uint32_t index = 0;                                  ///< Its place in the driver's list.
  std::string name{};                                       ///< Its `deviceName`.
  Version api_version{};                                    ///< The version that would be usable.
  DeviceIdentity identity{};                                ///< With the driver's name and decoded version.
  vk::PhysicalDeviceProperties properties{};                ///< With its limits.
  vk::PhysicalDeviceMemoryProperties memory{};              ///< Its heaps and memory types.
  std::vector<vk::QueueFamilyProperties> queue_families{};  ///< By family index.
  std::vector<std::string> extensions{};                    ///< All that it offers.

  /// Why it cannot be used, in words. Empty for a suitable GPU. Clear it to take the GPU regardless.
  std::vector<std::string> lacks{};
  int score = 0;  ///< From `Selection::score`.

  /// What `Context::create` would enable.
  Enabled enabled{};
  /// For other families, counts or priorities, change these two before `Context::create`. Each role gets queue 0 of its
  /// family, or the next if it asked for its own; `Gpu::queue` gives the others.
  QueueFamilies families{};
  std::vector<QueueRequest> queues{};  ///< The queues to make, with each family once.

  std::vector<Reason> reasons{};  ///< `lacks` as data.
  /// The extensions and features of `enabled` that `Context::create` may do without, if the device fails with them.
  std::vector<std::string> optional{};

  /// Whether it lacks nothing.
  [[nodiscard]] bool suitable() const { return lacks.empty(); }
};

}  // namespace vkeel
