// Pipeline barriers in synchronization2 form. vkeel translates them to Vulkan 1.0 on devices without that feature.
//
//   namespace use = vkeel::use;
//   vkeel::pipeline_barrier(gpu, commands, vkeel::image_barrier(image, use::nothing, use::transfer_write));
//   vkeel::pipeline_barrier(gpu, commands, {.buffers = {a, b}, .images = many});
#pragma once

#include <concepts>

#include "../core/detail/list.hpp"
#include "../core/device_ref.hpp"
#include "../core/queue.hpp"
#include "detail/barrier_calls.hpp"
#include "translate.hpp"
#include "use.hpp"

namespace vkeel {

/// The barriers of one call, like `vk::DependencyInfo` without the counts. Each list takes one item, a braced list or a
/// contiguous container. The lists own nothing, so write the barriers inside the call.
struct Barriers {
  detail::List<vk::MemoryBarrier2> memory{};         ///< Global memory barriers. See `memory_barrier`.
  detail::List<vk::BufferMemoryBarrier2> buffers{};  ///< Buffer barriers. See `buffer_barrier`.
  detail::List<vk::ImageMemoryBarrier2> images{};    ///< Image barriers. See `image_barrier`.
  vk::DependencyFlags flags{};                       ///< Dependency flags, passed to the driver.
};

/// Returns a global memory barrier between two uses. Their layouts are ignored.
[[nodiscard]] vk::MemoryBarrier2 memory_barrier(const Use& from, const Use& to);

/// Returns a barrier for the whole buffer. To cover a range, set `offset` and `size` in the result.
[[nodiscard]] vk::BufferMemoryBarrier2 buffer_barrier(vk::Buffer buffer, const Use& from, const Use& to);

/// Returns the subresource range that covers every mip level and array layer.
[[nodiscard]] constexpr vk::ImageSubresourceRange whole_image(
    vk::ImageAspectFlags aspect = vk::ImageAspectFlagBits::eColor) {
  return {aspect, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS};
}

/// Returns an image barrier between two uses. For a depth image, pass `whole_image(aspects)` as the range.
[[nodiscard]] vk::ImageMemoryBarrier2 image_barrier(vk::Image image, const Use& from, const Use& to,
                                                    const vk::ImageSubresourceRange& range = whole_image());

/// The release and acquire barriers of a queue family ownership transfer.
template <class Barrier>
struct HandOver {
  Barrier release;  ///< The barrier to record on the source queue.
  /// The barrier to record on the destination queue. A semaphore or a CPU wait must order it after `release`.
  Barrier acquire;
};

/// Splits a barrier into a queue family ownership transfer. The same code works if both queues have the same family,
/// where `release` does all the work. Wait for a semaphore between the two at the barrier's destination stages.
template <class Barrier>
[[nodiscard]] constexpr HandOver<Barrier> hand_over(Barrier barrier, const Queue& from, const Queue& to) {
  if (from.family != to.family) {
    barrier.srcQueueFamilyIndex = from.family;
    barrier.dstQueueFamilyIndex = to.family;
  }
  HandOver<Barrier> halves{barrier, barrier};
  halves.acquire.srcStageMask = barrier.dstStageMask;
  halves.acquire.srcAccessMask = {};
  if (from.family != to.family) {
    // The first queue may not even have those stages.
    halves.release.dstStageMask = vk::PipelineStageFlagBits2::eBottomOfPipe;
    halves.release.dstAccessMask = {};
  } else if constexpr (std::same_as<Barrier, vk::ImageMemoryBarrier2>) {
    halves.acquire.oldLayout = barrier.newLayout;
  }
  return halves;
}

/// Records the barriers. `device` is a `Gpu` or a `DeviceRef`. Up to 32 barriers need no allocation.
template <class Device>
void pipeline_barrier(const Device& device, vk::CommandBuffer commands, const Barriers& barriers) {
  const auto& table = device.dispatch();
  if (device.sync.synchronization2 == Provided::no)
    return detail::record_legacy(table.vkCmdPipelineBarrier, device.sync, commands, barriers);
  const VkDependencyInfo info = detail::dependency_info(barriers);
  const bool core = device.sync.synchronization2 == Provided::core;
  (core ? table.vkCmdPipelineBarrier2 : table.vkCmdPipelineBarrier2KHR)(detail::raw(commands), &info);
}

/// Records one barrier, or the barriers of a `vk::DependencyInfo`. The `pNext` of a `vk::DependencyInfo` is ignored.
template <class Device>
void pipeline_barrier(const Device& device, vk::CommandBuffer commands, const detail::BarrierLike auto& barrier) {
  pipeline_barrier(device, commands, detail::as_barriers(barrier));
}

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/barrier.ipp"
#endif
