// Barriers written once, as synchronization2. They are sent as that where it is enabled, and translated where not.
//
//   namespace use = vkeel::use;
//   vkeel::pipeline_barrier(gpu, commands, vkeel::image_barrier(image, use::nothing, use::transfer_write));
//   vkeel::pipeline_barrier(gpu, commands, {.buffers = {a, b}, .images = many});
#pragma once

#include "../core/device_ref.hpp"
#include "../core/list.hpp"
#include "../core/queue.hpp"
#include "translate.hpp"
#include "use.hpp"

namespace vkeel {

/// The barriers of one call: `vk::DependencyInfo` without the counts. Its lists own nothing, so write it in the call.
struct Barriers {
  List<vk::MemoryBarrier2> memory{};
  List<vk::BufferMemoryBarrier2> buffers{};
  List<vk::ImageMemoryBarrier2> images{};
  vk::DependencyFlags flags{};
};

namespace detail {

template <class Barrier>
[[nodiscard]] constexpr Barrier barrier_between(const Use& from, const Use& to) {
  Barrier barrier;
  barrier.srcStageMask = from.stages;
  barrier.srcAccessMask = from.access;
  barrier.dstStageMask = to.stages;
  barrier.dstAccessMask = to.access;
  return barrier;
}

}  // namespace detail

[[nodiscard]] inline vk::MemoryBarrier2 memory_barrier(const Use& from, const Use& to) {
  return detail::barrier_between<vk::MemoryBarrier2>(from, to);
}

/// Covers the whole buffer. For a part, set those members of the result.
[[nodiscard]] inline vk::BufferMemoryBarrier2 buffer_barrier(vk::Buffer buffer, const Use& from, const Use& to) {
  auto barrier = detail::barrier_between<vk::BufferMemoryBarrier2>(from, to);
  barrier.srcQueueFamilyIndex = barrier.dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED;
  barrier.buffer = buffer;
  barrier.size = VK_WHOLE_SIZE;
  return barrier;
}

/// Every level and layer of an image.
[[nodiscard]] constexpr vk::ImageSubresourceRange whole_image(
    vk::ImageAspectFlags aspect = vk::ImageAspectFlagBits::eColor) {
  return {aspect, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS};
}

/// For a depth image, give `whole_image` its aspects.
[[nodiscard]] inline vk::ImageMemoryBarrier2 image_barrier(vk::Image image, const Use& from, const Use& to,
                                                           const vk::ImageSubresourceRange& range = whole_image()) {
  auto barrier = detail::barrier_between<vk::ImageMemoryBarrier2>(from, to);
  barrier.oldLayout = from.layout;
  barrier.newLayout = to.layout;
  barrier.srcQueueFamilyIndex = barrier.dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED;
  barrier.image = image;
  barrier.subresourceRange = range;
  return barrier;
}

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

namespace detail {

[[nodiscard]] inline Barriers as_barriers(const vk::MemoryBarrier2& one) { return {.memory = one}; }
[[nodiscard]] inline Barriers as_barriers(const vk::BufferMemoryBarrier2& one) { return {.buffers = one}; }
[[nodiscard]] inline Barriers as_barriers(const vk::ImageMemoryBarrier2& one) { return {.images = one}; }
[[nodiscard]] inline Barriers as_barriers(const vk::DependencyInfo& info) {
  return {{info.pMemoryBarriers, info.memoryBarrierCount},
          {info.pBufferMemoryBarriers, info.bufferMemoryBarrierCount},
          {info.pImageMemoryBarriers, info.imageMemoryBarrierCount},
          info.dependencyFlags};
}

template <class T>
concept BarrierLike = std::same_as<T, vk::MemoryBarrier2> || std::same_as<T, vk::BufferMemoryBarrier2> ||
                      std::same_as<T, vk::ImageMemoryBarrier2> || std::convertible_to<T, vk::DependencyInfo>;

[[nodiscard]] inline VkDependencyInfo dependency_info(const Barriers& barriers) {
  return {VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
          nullptr,
          raw(barriers.flags),
          count_of(barriers.memory),
          reinterpret_cast<const VkMemoryBarrier2*>(barriers.memory.begin()),
          count_of(barriers.buffers),
          reinterpret_cast<const VkBufferMemoryBarrier2*>(barriers.buffers.begin()),
          count_of(barriers.images),
          reinterpret_cast<const VkImageMemoryBarrier2*>(barriers.images.begin())};
}

/// The arguments of Vulkan 1.0's calls, which have one pair of stage masks for all barriers.
class LegacyBarriers {
 public:
  LegacyBarriers(const Barriers& barriers, const SyncSupport& sync)
      : memory(barriers.memory.size() + barriers.images.size()),
        buffers(barriers.buffers.size()),
        images(barriers.images.size()) {
    for (const vk::MemoryBarrier2& each : barriers.memory) {
      memory.push(start<VkMemoryBarrier>(VK_STRUCTURE_TYPE_MEMORY_BARRIER, raw_struct(each)));
    }
    for (const vk::BufferMemoryBarrier2& each : barriers.buffers) add(raw_struct(each));
    for (const vk::ImageMemoryBarrier2& each : barriers.images) add(raw_struct(each));
    source = legacy_stages(source2_, SyncScope::source, sync.pre_rasterization_stages);
    destination = legacy_stages(destination2_, SyncScope::destination, sync.pre_rasterization_stages);
  }

  Scratch<VkMemoryBarrier> memory;
  Scratch<VkBufferMemoryBarrier> buffers;
  Scratch<VkImageMemoryBarrier> images;
  VkPipelineStageFlags source = 0;
  VkPipelineStageFlags destination = 0;

 private:
  template <class Older, class Newer>
  Older start(VkStructureType type, const Newer& newer) {
    source2_ |= newer.srcStageMask;
    destination2_ |= newer.dstStageMask;
    auto older = make<Older>(type, newer.pNext);
    older.srcAccessMask = legacy_access(newer.srcAccessMask);
    older.dstAccessMask = legacy_access(newer.dstAccessMask);
    return older;
  }

  void add(const VkBufferMemoryBarrier2& newer) {
    auto older = start<VkBufferMemoryBarrier>(VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER, newer);
    older.srcQueueFamilyIndex = newer.srcQueueFamilyIndex;
    older.dstQueueFamilyIndex = newer.dstQueueFamilyIndex;
    older.buffer = newer.buffer;
    older.offset = newer.offset;
    older.size = newer.size;
    buffers.push(older);
  }

  void add(const VkImageMemoryBarrier2& newer) {
    // synchronization2 ignores equal layouts, whatever the image's really is. Vulkan 1.0 would check them.
    if (newer.oldLayout == newer.newLayout && newer.srcQueueFamilyIndex == newer.dstQueueFamilyIndex) {
      auto global = start<VkMemoryBarrier>(VK_STRUCTURE_TYPE_MEMORY_BARRIER, newer);
      global.pNext = nullptr;
      memory.push(global);
      return;
    }
    auto older = start<VkImageMemoryBarrier>(VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, newer);
    older.oldLayout = legacy_layout(newer.oldLayout, newer.subresourceRange.aspectMask);
    older.newLayout = legacy_layout(newer.newLayout, newer.subresourceRange.aspectMask);
    older.srcQueueFamilyIndex = newer.srcQueueFamilyIndex;
    older.dstQueueFamilyIndex = newer.dstQueueFamilyIndex;
    older.image = newer.image;
    older.subresourceRange = newer.subresourceRange;
    images.push(older);
  }

  VkPipelineStageFlags2 source2_ = 0;
  VkPipelineStageFlags2 destination2_ = 0;
};

}  // namespace detail

/// `device` is a `Gpu` or a `DeviceRef`. Nothing is allocated for up to 32 barriers.
template <class Device>
void pipeline_barrier(const Device& device, vk::CommandBuffer commands, const Barriers& barriers) {
  const auto& table = device.dispatch();
  if (device.sync.synchronization2 != Provided::no) {
    const VkDependencyInfo info = detail::dependency_info(barriers);
    const bool core = device.sync.synchronization2 == Provided::core;
    (core ? table.vkCmdPipelineBarrier2 : table.vkCmdPipelineBarrier2KHR)(detail::raw(commands), &info);
    return;
  }
  const detail::LegacyBarriers older{barriers, device.sync};
  table.vkCmdPipelineBarrier(detail::raw(commands), older.source, older.destination, detail::raw(barriers.flags),
                             older.memory.size(), older.memory.data(), older.buffers.size(), older.buffers.data(),
                             older.images.size(), older.images.data());
}

/// One barrier, or a `vk::DependencyInfo`, whose own `pNext` is not passed on.
template <class Device>
void pipeline_barrier(const Device& device, vk::CommandBuffer commands, const detail::BarrierLike auto& barrier) {
  pipeline_barrier(device, commands, detail::as_barriers(barrier));
}

}  // namespace vkeel
