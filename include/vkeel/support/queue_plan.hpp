// The queues that a GPU must have, and the family that serves each role.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>

#include "../core/detail/needs_cpp20.hpp"

namespace vkeel {

/// What the compute or the transfer role asks for.
enum class QueueNeed : unsigned char {
  any,        ///< The most specialised family there is, which may be the graphics one.
  separate,   ///< Refuse a GPU that has no such family without graphics.
  dedicated,  ///< For transfer, also without compute. For compute the same as `separate`.
  none,       ///< The role shares the graphics queue. Each further queue costs some drivers 15 ms of start-up.
  own,        ///< As `any`, and where that family serves another role, a further queue of it if it has one.
};

/// The priority of each role's queue.
/// From 0 to 1. Of roles that share a queue, the first counts.
struct QueuePriorities {
  float graphics = 1;         ///< Also that of a present queue apart from it.
  float second_graphics = 1;  ///< Of `Gpu::second_graphics`.
  float transfer = 1;         ///< Of `Gpu::transfer`.
  float compute = 1;          ///< Of `Gpu::compute`.
};

/// Which queues a GPU must have to be suitable.
struct QueueNeeds {
  bool graphics = true;                 ///< False admits devices that can only compute.
  QueueNeed compute = QueueNeed::any;   ///< For `Gpu::compute`.
  QueueNeed transfer = QueueNeed::any;  ///< For `Gpu::transfer`.
  bool second_graphics = false;         ///< For `Gpu::second_graphics`, where the family has two queues.
  QueuePriorities priorities{};         ///< Passed to the driver.
};

/// The family of each role.
/// `VK_QUEUE_FAMILY_IGNORED` marks a role that no family fills.
struct QueueFamilies {
  std::uint32_t graphics = VK_QUEUE_FAMILY_IGNORED;  ///< For `Gpu::graphics`.
  std::uint32_t present = VK_QUEUE_FAMILY_IGNORED;   ///< For `Gpu::present`.
  std::uint32_t compute = VK_QUEUE_FAMILY_IGNORED;   ///< For `Gpu::compute`.
  std::uint32_t transfer = VK_QUEUE_FAMILY_IGNORED;  ///< For `Gpu::transfer`.
};

}  // namespace vkeel
