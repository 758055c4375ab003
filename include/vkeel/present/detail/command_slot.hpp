// The command buffers of one frame in flight.
#pragma once

#include "../../debug/labels.hpp"
#include "../../sync/detail/command_pool.hpp"
#include "../../sync/progress.hpp"

namespace vkeel::detail {

struct CommandSlot {
  CommandPool pool;
  vk::CommandBuffer commands;
  vk::CommandBuffer opening;  ///< For the barrier before an image's first frame.
  vk::CommandBuffer closing;  ///< For the last barrier, when the application's own buffers must come before it.
  Ticket ticket = 0;          ///< Of its last submit.

  /// Discards what was recorded, and begins `commands`. The GPU must have passed `ticket`.
  [[nodiscard]] Result<> open(const Gpu& gpu) {
    const Result<> step = commands ? pool.reset() : allocate(gpu);
    return step ? pool.begin(commands) : step;
  }

 private:
  Result<> allocate(const Gpu& gpu) {
    VkCommandBuffer buffers[3] = {};
    Result<> made = pool.create(gpu, gpu.graphics.family, VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, buffers, 3);
    if (!made) return made;
    commands = vk::CommandBuffer{buffers[0]};
    closing = vk::CommandBuffer{buffers[1]};
    opening = vk::CommandBuffer{buffers[2]};
    set_name(gpu, opening, "vkeel opening commands");
    set_name(gpu, pool.handle(), "vkeel frame pool");
    set_name(gpu, commands, "vkeel frame commands");
    set_name(gpu, closing, "vkeel closing commands");
    return {};
  }
};

}  // namespace vkeel::detail
