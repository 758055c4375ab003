// Command buffers for one recording thread. They are reset and reused once the GPU has finished with them.
//
//   vkeel::CommandAllocator allocator{gpu, gpu.graphics};
//   allocator.recycle(loop.progress());   // once a frame, before recording
//   auto commands = allocator.begin();
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "progress.hpp"

namespace vkeel {

/// A source of command buffers for one queue, which reuses them by ticket. Give each recording thread its own.
/// The destructor does not wait, so declare the allocator before the `Progress` or `FrameLoop` that submits its
/// buffers.
template <class Dispatch>
class BasicCommandAllocator {
 public:
  BasicCommandAllocator() = default;
  /// Creates the allocator without any Vulkan call. `device` may also be a `Gpu`.
  BasicCommandAllocator(const DeviceRef<Dispatch>& device, const Queue& queue)
      : device_(device), family_(queue.family) {}

  /// Returns a primary command buffer in the recording state, for one submit. End it before you submit it.
  [[nodiscard]] Result<vk::CommandBuffer> begin() { return begin_buffer(nullptr); }
  /// Returns a secondary command buffer in the recording state. The buffer continues a render pass if `inheritance`
  /// names one or chains `vk::CommandBufferInheritanceRenderingInfo`.
  [[nodiscard]] Result<vk::CommandBuffer> begin(const vk::CommandBufferInheritanceInfo& inheritance) {
    return begin_buffer(&detail::raw_struct(inheritance));
  }

  /// Declares that every buffer returned so far was submitted through `progress`, or never will be submitted.
  /// The call only reads `progress`, so several threads may make it while the submitting thread waits.
  void recycle(const BasicProgress<Dispatch>& progress) {
    if (std::exchange(is_open_, false)) pools_[current_].ticket = progress.submitted();
    completed_ = progress.completed();
  }

 private:
  struct Buffers {
    std::vector<VkCommandBuffer> all;
    std::size_t used = 0;
  };
  struct Pool {
    detail::Owned<vk::CommandPool, Dispatch> handle;
    Buffers primary;
    Buffers secondary;
    Ticket ticket = 0;
  };

  /// Resets a pool whose ticket has completed, or creates a pool.
  Result<> open_pool() {
    if (device_.table == nullptr || family_ == VK_QUEUE_FAMILY_IGNORED)
      return detail::refusal(ErrorCode::invalid_argument, {"CommandAllocator needs a queue, but this one is empty"});
    for (current_ = 0; current_ < pools_.size(); ++current_) {
      Pool& pool = pools_[current_];
      if (pool.ticket > completed_) continue;
      pool.primary.used = pool.secondary.used = 0;
      return detail::check("vkResetCommandPool",
                           table().vkResetCommandPool(device(), detail::raw(pool.handle.handle()), 0));
    }
    const VkCommandPoolCreateInfo info{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                       VK_COMMAND_POOL_CREATE_TRANSIENT_BIT, family_};
    Pool pool;
    const VkResult result = pool.handle.create(device_, table().vkCreateCommandPool, info);
    if (result >= 0) pools_.push_back(std::move(pool));
    return detail::check("vkCreateCommandPool", result);
  }

  static bool continues_pass(const VkCommandBufferInheritanceInfo& inheritance) {
    for (const auto* link = static_cast<const VkBaseInStructure*>(inheritance.pNext); link; link = link->pNext) {
      if (link->sType == VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO) return true;
    }
    return inheritance.renderPass != VK_NULL_HANDLE;
  }

  Result<vk::CommandBuffer> begin_buffer(const VkCommandBufferInheritanceInfo* inheritance) {
    if (const Result<> opened = is_open_ ? Result<>{} : open_pool(); !opened) return opened.error();
    is_open_ = true;
    Pool& pool = pools_[current_];
    Buffers& buffers = inheritance ? pool.secondary : pool.primary;
    if (buffers.used == buffers.all.size()) {
      const VkCommandBufferAllocateInfo info{
          VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, detail::raw(pool.handle.handle()),
          inheritance ? VK_COMMAND_BUFFER_LEVEL_SECONDARY : VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
      VkCommandBuffer fresh = nullptr;
      VkResult result = table().vkAllocateCommandBuffers(device(), &info, &fresh);
      result = detail::made(result, fresh);
      if (result < 0) return detail::call_failed("vkAllocateCommandBuffers", result);
      buffers.all.push_back(fresh);
    }
    VkCommandBufferBeginInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                  VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, inheritance};
    if (inheritance && continues_pass(*inheritance)) info.flags |= VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT;
    VkCommandBuffer buffer = buffers.all[buffers.used++];
    const VkResult result = table().vkBeginCommandBuffer(buffer, &info);
    if (result < 0) return detail::call_failed("vkBeginCommandBuffer", result);
    return vk::CommandBuffer{buffer};
  }

  [[nodiscard]] const Dispatch& table() const { return device_.dispatch(); }
  [[nodiscard]] VkDevice device() const { return detail::raw(device_.device); }

  DeviceRef<Dispatch> device_;
  std::uint32_t family_ = VK_QUEUE_FAMILY_IGNORED;
  std::vector<Pool> pools_;
  std::size_t current_ = 0;
  bool is_open_ = false;  ///< Whether the current pool has returned buffers since the last `recycle`.
  Ticket completed_ = 0;
};

/// A `BasicCommandAllocator` that uses vkeel's dispatcher.
using CommandAllocator = BasicCommandAllocator<Dispatcher>;

}  // namespace vkeel
