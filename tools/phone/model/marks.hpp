// Which of a batch's marks have reached memory when the GPU hangs in the middle of it. It follows the specification's
// rules for execution dependencies, and calls no driver.
//
// The hung work is taken to be in whichever graphics or compute stage misleads most. A wait for an event counts as a
// barrier, and a subpass dependency does not. With `early`, a bottom-of-pipe marker is never early. With `late`, a
// top-of-pipe marker is never late, and a mark also lands if barriers make a landed mark wait for it. With `scrambled`,
// seeds 0 to 4 write noise, zeros, ones, a few wrong words and swapped words, and higher seeds repeat these. If the
// device is not lost, a buffer marker in a render pass is written when that pass ends in the same primary command
// buffer.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace phone::marks {

using Stages = VkPipelineStageFlags2;

enum class Order { in_order, early, late, scrambled };

/// A step that waits for its label.
struct PlannedLoss {
  std::string label;
  Order order = Order::in_order;
  std::uint32_t seed = 0;
};

/// What `VK_EXT_device_fault` tells after a loss.
struct FaultReport {
  std::uint64_t address = 0xDEAD0000;
  std::uint64_t code = 0x42;
  std::string description = "simulated GPU fault";
};

/// A fill or a buffer marker.
struct Mark {
  VkBuffer buffer;
  VkDeviceSize offset;
  VkDeviceSize size;
  std::uint32_t value;
  std::optional<Stages> marker_stage{};
};

struct Dependency {
  Stages source;
  Stages destination;
};
/// The dependencies of one command, which form no chain with each other.
using Barrier = std::vector<Dependency>;

/// A mark, a barrier, or the start of the label with that name.
using Command = std::variant<Mark, Barrier, std::string>;

/// For each command, whether it is a mark that landed. The work that hangs comes right after `commands[point]`.
[[nodiscard]] std::vector<bool> landed(std::span<const Command> commands, std::size_t point, Order order);

/// The seed chooses the style. `buffers` is all the memory that may be spoilt, and `marks` are the marks in it.
void scramble(const std::vector<std::span<std::uint32_t>>& buffers, const std::vector<std::span<std::uint32_t>>& marks,
              std::uint32_t seed);

}  // namespace phone::marks
