// Between the pure rules of tracking and Vulkan's structs.
#pragma once

#include <bit>

#include "../../core/detail/list.hpp"
#include "../../core/detail/raw.hpp"
#include "../barrier.hpp"
#include "access_state.hpp"

namespace vkeel::detail {

[[nodiscard]] constexpr Access image_access(const Use& use) {
  return {{raw(use.stages), raw(use.access)}, static_cast<VkImageLayout>(use.layout)};
}
[[nodiscard]] constexpr Access buffer_access(const Use& use) { return {{raw(use.stages), raw(use.access)}}; }

template <class Barrier>
[[nodiscard]] List<Barrier> list_of(const typename Barrier::NativeType* barriers, std::size_t count) {
  return {reinterpret_cast<const Barrier*>(barriers), count};
}

[[nodiscard]] inline VkImageMemoryBarrier2 barrier_for(const Dependency& needed, vk::Image image,
                                                       const VkImageSubresourceRange& range) {
  return {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
          nullptr,
          needed.source.stages,
          needed.source.access,
          needed.destination.stages,
          needed.destination.access,
          needed.old_layout,
          needed.new_layout,
          needed.old_family,
          needed.new_family,
          raw(image),
          range};
}

[[nodiscard]] inline VkBufferMemoryBarrier2 barrier_for(const Dependency& needed, vk::Buffer buffer,
                                                        VkDeviceSize offset, VkDeviceSize size) {
  return {VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER_2,
          nullptr,
          needed.source.stages,
          needed.source.access,
          needed.destination.stages,
          needed.destination.access,
          needed.old_family,
          needed.new_family,
          raw(buffer),
          offset,
          size};
}

/// `pipeline_barrier` for one barrier, with no detour where synchronization2 is enabled.
template <class Device, class Barrier>
inline void record_one(const Device& device, vk::CommandBuffer commands, const Barrier& barrier) {
  auto info = make<VkDependencyInfo>(VK_STRUCTURE_TYPE_DEPENDENCY_INFO);
  if constexpr (std::same_as<Barrier, VkImageMemoryBarrier2>) {
    info.imageMemoryBarrierCount = 1;
    info.pImageMemoryBarriers = &barrier;
  } else {
    info.bufferMemoryBarrierCount = 1;
    info.pBufferMemoryBarriers = &barrier;
  }
  const Provided provided = device.sync.synchronization2;
  if (provided == Provided::no) return pipeline_barrier(device, commands, std::bit_cast<vk::DependencyInfo>(info));
  const auto& table = device.dispatch();
  (provided == Provided::core ? table.vkCmdPipelineBarrier2 : table.vkCmdPipelineBarrier2KHR)(raw(commands), &info);
}

}  // namespace vkeel::detail
