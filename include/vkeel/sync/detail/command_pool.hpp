// A pool for command buffers of vkeel's own.
#pragma once

#include "../../core/detail/failure.hpp"
#include "../../core/detail/owned.hpp"
#include "../../core/gpu.hpp"

namespace vkeel::detail {

class CommandPool {
 public:
  /// Makes the pool, and so many primary buffers in it.
  [[nodiscard]] Result<> create(const Gpu& gpu, std::uint32_t family, VkCommandPoolCreateFlags flags,
                                VkCommandBuffer* buffers, std::uint32_t count) {
    const VkCommandPoolCreateInfo pool_info{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, flags, family};
    const VkResult result = pool_.create(gpu, gpu.dispatch().vkCreateCommandPool, pool_info);
    if (result < 0) return call_failed("vkCreateCommandPool", result);
    const VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, raw(handle()),
                                           VK_COMMAND_BUFFER_LEVEL_PRIMARY, count};
    VkResult allocated = gpu.dispatch().vkAllocateCommandBuffers(raw(gpu.device), &info, buffers);
    for (std::uint32_t i = 0; i < count; ++i) allocated = made(allocated, buffers[i]);
    return check("vkAllocateCommandBuffers", allocated);
  }

  /// Makes the pool, and one buffer that is ready to submit and does nothing. Null if any of that fails.
  [[nodiscard]] vk::CommandBuffer create_empty(const Gpu& gpu, std::uint32_t family) {
    VkCommandBuffer allocated = nullptr;
    if (!create(gpu, family, VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, &allocated, 1)) return {};
    const vk::CommandBuffer buffer{allocated};
    return begin(buffer) && end(buffer) ? buffer : vk::CommandBuffer{};
  }

  [[nodiscard]] vk::CommandPool handle() const { return pool_.handle(); }

  [[nodiscard]] Result<> reset() const {
    return check("vkResetCommandPool", pool_.dispatch().vkResetCommandPool(pool_.raw_device(), raw(handle()), 0));
  }
  [[nodiscard]] Result<> begin(vk::CommandBuffer buffer,
                               VkCommandBufferUsageFlags flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT) const {
    const VkCommandBufferBeginInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr, flags, nullptr};
    return check("vkBeginCommandBuffer", pool_.dispatch().vkBeginCommandBuffer(raw(buffer), &info));
  }
  [[nodiscard]] Result<> end(vk::CommandBuffer buffer) const {
    return check("vkEndCommandBuffer", pool_.dispatch().vkEndCommandBuffer(raw(buffer)));
  }

 private:
  Owned<vk::CommandPool> pool_;
};

}  // namespace vkeel::detail
