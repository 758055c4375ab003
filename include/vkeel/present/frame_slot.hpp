// The command buffers of one frame in flight.
#pragma once

#include "../debug/labels.hpp"
#include "../sync/progress.hpp"

namespace vkeel::detail {

struct FrameSlot {
  Owned<vk::CommandPool> pool;
  vk::CommandBuffer commands;
  vk::CommandBuffer closing;  ///< For the last barrier, when the application's own buffers must come before it.
  Ticket ticket = 0;          ///< Of its last submit.

  /// Discards what was recorded, and begins `commands`. The GPU must have passed `ticket`.
  [[nodiscard]] Result<> open(const Gpu& gpu) {
    const Result<> step = commands ? check("vkResetCommandPool",
                                           gpu.dispatch().vkResetCommandPool(raw(gpu.device), raw(pool.handle()), 0))
                                   : allocate(gpu);
    return step ? begin(commands) : step;
  }

  [[nodiscard]] Result<> begin(vk::CommandBuffer buffer) const {
    auto info = make<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    info.flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT;
    return check("vkBeginCommandBuffer", pool.dispatch().vkBeginCommandBuffer(raw(buffer), &info));
  }
  [[nodiscard]] Result<> end(vk::CommandBuffer buffer) const {
    return check("vkEndCommandBuffer", pool.dispatch().vkEndCommandBuffer(raw(buffer)));
  }

 private:
  Result<> allocate(const Gpu& gpu) {
    const VkCommandPoolCreateInfo pool_info{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                            VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, gpu.graphics.family};
    VkResult result = pool.create(gpu, gpu.dispatch().vkCreateCommandPool, pool_info);
    if (result < 0) return call_failed("vkCreateCommandPool", result);
    const VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, raw(pool.handle()),
                                           VK_COMMAND_BUFFER_LEVEL_PRIMARY, 2};
    VkCommandBuffer buffers[2] = {};
    result = gpu.dispatch().vkAllocateCommandBuffers(raw(gpu.device), &info, buffers);
    if (result < 0) return call_failed("vkAllocateCommandBuffers", result);
    commands = vk::CommandBuffer{buffers[0]};
    closing = vk::CommandBuffer{buffers[1]};
    set_name(gpu, pool.handle(), "vkeel frame pool");
    set_name(gpu, commands, "vkeel frame commands");
    set_name(gpu, closing, "vkeel closing commands");
    return {};
  }
};

}  // namespace vkeel::detail
