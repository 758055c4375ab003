// Barriers written once, as synchronization2. They are sent as that where it is enabled, and translated where not.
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

/// The barriers of one call: `vk::DependencyInfo` without the counts. Each list takes one item, a braced list or a
/// contiguous container. It owns nothing, so write the barriers in the call.
struct Barriers {
  detail::List<vk::MemoryBarrier2> memory{};         ///< For all of memory.
  detail::List<vk::BufferMemoryBarrier2> buffers{};  ///< See `buffer_barrier`.
  detail::List<vk::ImageMemoryBarrier2> images{};    ///< See `image_barrier`.
  vk::DependencyFlags flags{};                       ///< Passed to the driver.
};

/// From one use to another, for all of memory. Layouts play no part.
[[nodiscard]] vk::MemoryBarrier2 memory_barrier(const Use& from, const Use& to);

/// Covers the whole buffer. For a part, set those members of the result.
[[nodiscard]] vk::BufferMemoryBarrier2 buffer_barrier(vk::Buffer buffer, const Use& from, const Use& to);

/// Every level and layer of an image.
[[nodiscard]] constexpr vk::ImageSubresourceRange whole_image(
    vk::ImageAspectFlags aspect = vk::ImageAspectFlagBits::eColor) {
  return {aspect, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS};
}

/// For a depth image, give `whole_image` its aspects.
[[nodiscard]] vk::ImageMemoryBarrier2 image_barrier(vk::Image image, const Use& from, const Use& to,
                                                    const vk::ImageSubresourceRange& range = whole_image());

/// The two halves of a buffer or image barrier that leads from one queue to another.
template <class Barrier>
struct HandOver {
  Barrier release;  ///< Record it on the queue that had the resource.
  Barrier acquire;  ///< Record it on the other, in a submit that a semaphore or a wait puts after the first.
};

/// Splits a barrier so that it also moves the resource between the queues' families. Where they are the same, the same
/// code still works: `release` does it all. A semaphore between the two is waited for at the barrier's later stages.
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

/// `device` is a `Gpu` or a `DeviceRef`. Nothing is allocated for up to 32 barriers.
template <class Device>
void pipeline_barrier(const Device& device, vk::CommandBuffer commands, const Barriers& barriers) {
  const auto& table = device.dispatch();
  if (device.sync.synchronization2 == Provided::no)
    return detail::record_legacy(table.vkCmdPipelineBarrier, device.sync, commands, barriers);
  const VkDependencyInfo info = detail::dependency_info(barriers);
  const bool core = device.sync.synchronization2 == Provided::core;
  (core ? table.vkCmdPipelineBarrier2 : table.vkCmdPipelineBarrier2KHR)(detail::raw(commands), &info);
}

/// One barrier, or a `vk::DependencyInfo`, whose own `pNext` is not passed on.
template <class Device>
void pipeline_barrier(const Device& device, vk::CommandBuffer commands, const detail::BarrierLike auto& barrier) {
  pipeline_barrier(device, commands, detail::as_barriers(barrier));
}

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/barrier.ipp"
#endif
