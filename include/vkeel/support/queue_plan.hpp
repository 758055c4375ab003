// The queues that a GPU must have, and the family that serves each role.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>

#include "../core/detail/needs_cpp20.hpp"

namespace vkeel {

/// The kind of queue that the compute or the transfer role requests.
enum class QueueNeed : unsigned char {
  any,        ///< Uses the most specialised family, which may be the graphics family.
  separate,   ///< Requires a family without graphics.
  dedicated,  ///< Requires a transfer family without graphics or compute. For compute, equals `separate`.
  none,       ///< Shares the graphics queue. Each extra queue costs some drivers 15 ms at start-up.
  own,  ///< Chooses the family as `any` does. If another role uses that family, takes a second queue if there is one.
};

/// The priority of each role's queue, from 0 to 1.
/// If roles share a queue, the first role's priority applies.
struct QueuePriorities {
  float graphics = 1;         ///< The priority of `Gpu::graphics`, and of a separate present queue.
  float second_graphics = 1;  ///< The priority of `Gpu::second_graphics`.
  float transfer = 1;         ///< The priority of `Gpu::transfer`.
  float compute = 1;          ///< The priority of `Gpu::compute`.
};

/// The queues that a GPU must have to be suitable.
struct QueueNeeds {
  bool graphics = true;                 ///< Requires graphics. False admits compute-only devices.
  QueueNeed compute = QueueNeed::any;   ///< The kind of queue for `Gpu::compute`.
  QueueNeed transfer = QueueNeed::any;  ///< The kind of queue for `Gpu::transfer`.
  bool second_graphics = false;         ///< Requests `Gpu::second_graphics`, if the family has two queues.
  QueuePriorities priorities{};         ///< The queue priorities for the driver.
};

/// The family of each role.
/// `VK_QUEUE_FAMILY_IGNORED` marks a role that no family fills.
struct QueueFamilies {
  std::uint32_t graphics = VK_QUEUE_FAMILY_IGNORED;  ///< The family of `Gpu::graphics`.
  std::uint32_t present = VK_QUEUE_FAMILY_IGNORED;   ///< The family of `Gpu::present`.
  std::uint32_t compute = VK_QUEUE_FAMILY_IGNORED;   ///< The family of `Gpu::compute`.
  std::uint32_t transfer = VK_QUEUE_FAMILY_IGNORED;  ///< The family of `Gpu::transfer`.
};

}  // namespace vkeel
