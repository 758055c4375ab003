#pragma once

#include "../../core/detail/begin.ipp"
#include "../../core/detail/scratch.hpp"
#include "../barrier.hpp"

namespace vkeel {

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

VKEEL_INLINE Barriers as_barriers(const vk::MemoryBarrier2& one) { return {.memory = one}; }
VKEEL_INLINE Barriers as_barriers(const vk::BufferMemoryBarrier2& one) { return {.buffers = one}; }
VKEEL_INLINE Barriers as_barriers(const vk::ImageMemoryBarrier2& one) { return {.images = one}; }
VKEEL_INLINE Barriers as_barriers(const vk::DependencyInfo& info) {
  return {{info.pMemoryBarriers, info.memoryBarrierCount},
          {info.pBufferMemoryBarriers, info.bufferMemoryBarrierCount},
          {info.pImageMemoryBarriers, info.imageMemoryBarrierCount},
          info.dependencyFlags};
}

VKEEL_INLINE VkDependencyInfo dependency_info(const Barriers& barriers) {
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

/// Whether a barrier with this source waits for fragments.
[[nodiscard]] constexpr bool follows_fragments(vk::PipelineStageFlags2 source) {
  using Stage = vk::PipelineStageFlagBits2;
  return static_cast<bool>(source & (Stage::eEarlyFragmentTests | Stage::eFragmentShader | Stage::eLateFragmentTests |
                                     Stage::eColorAttachmentOutput | Stage::eAllGraphics | Stage::eAllCommands |
                                     Stage::eBottomOfPipe));
}

/// A tiling GPU runs vertex and compute work beside earlier fragments, unless a barrier makes it wait for them. True if
/// joining the stages of these barriers would make such a wait that none of them asks for.
[[nodiscard]] inline bool joining_stalls(const Barriers& barriers) {
  using Stage = vk::PipelineStageFlagBits2;
  vk::PipelineStageFlags2 after_fragments;
  vk::PipelineStageFlags2 after_others;
  bool has_fragments = false;
  const auto note = [&](const auto& list) {
    for (const auto& each : list) {
      has_fragments = has_fragments || follows_fragments(each.srcStageMask);
      (follows_fragments(each.srcStageMask) ? after_fragments : after_others) |= each.dstStageMask;
    }
  };
  note(barriers.memory);
  note(barriers.buffers);
  note(barriers.images);
  constexpr auto both = Stage::eTopOfPipe | Stage::eDrawIndirect | Stage::eAllCommands;
  constexpr auto vertex = both | Stage::eVertexInput | Stage::eIndexInput | Stage::eVertexAttributeInput |
                          Stage::eVertexShader | Stage::eTessellationControlShader |
                          Stage::eTessellationEvaluationShader | Stage::eGeometryShader | Stage::eTaskShaderEXT |
                          Stage::eMeshShaderEXT | Stage::ePreRasterizationShaders | Stage::eAllGraphics;
  const auto adds = [&](vk::PipelineStageFlags2 work) { return (after_others & work) && !(after_fragments & work); };
  return has_fragments && (adds(vertex) || adds(both | Stage::eComputeShader));
}

/// The arguments of Vulkan 1.0's calls, which have one pair of stage masks for all barriers.
class LegacyBarriers {
 public:
  /// Which of the barriers to take, by their source.
  enum class Part : unsigned char { all, after_fragments, after_others };

  LegacyBarriers(const Barriers& barriers, const SyncSupport& sync, Part part = Part::all)
      : memory(barriers.memory.size() + barriers.images.size()),
        buffers(barriers.buffers.size()),
        images(barriers.images.size()) {
    const auto add_part = [&](const auto& list) {
      for (const auto& each : list) {
        if (part == Part::all || follows_fragments(each.srcStageMask) == (part == Part::after_fragments))
          add(raw_struct(each));
      }
    };
    add_part(barriers.memory);
    add_part(barriers.buffers);
    add_part(barriers.images);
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

  void add(const VkMemoryBarrier2& newer) {
    memory.push(start<VkMemoryBarrier>(VK_STRUCTURE_TYPE_MEMORY_BARRIER, newer));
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

VKEEL_INLINE void record_legacy(PFN_vkCmdPipelineBarrier call, const SyncSupport& sync, vk::CommandBuffer commands,
                                const Barriers& barriers) {
  using Part = LegacyBarriers::Part;
  const auto record = [&](Part part) {
    const LegacyBarriers older{barriers, sync, part};
    call(raw(commands), older.source, older.destination, raw(barriers.flags), older.memory.size(), older.memory.data(),
         older.buffers.size(), older.buffers.data(), older.images.size(), older.images.data());
  };
  const bool is_one = barriers.memory.size() + barriers.buffers.size() + barriers.images.size() == 1;
  const bool splits = !is_one && joining_stalls(barriers);
  // In the other order the two calls could chain into the same wait.
  record(splits ? Part::after_others : Part::all);
  if (splits) record(Part::after_fragments);
}

VKEEL_INLINE void record_legacy(PFN_vkCmdSetEvent call, const SyncSupport& sync, vk::CommandBuffer commands,
                                VkEvent event, const Barriers& barriers) {
  call(raw(commands), event, LegacyBarriers{barriers, sync}.source);
}

VKEEL_INLINE void record_legacy(PFN_vkCmdWaitEvents call, const SyncSupport& sync, vk::CommandBuffer commands,
                                VkEvent event, const Barriers& barriers) {
  const LegacyBarriers older{barriers, sync};
  call(raw(commands), 1, &event, older.source, older.destination, older.memory.size(), older.memory.data(),
       older.buffers.size(), older.buffers.data(), older.images.size(), older.images.data());
}

}  // namespace detail

VKEEL_INLINE vk::MemoryBarrier2 memory_barrier(const Use& from, const Use& to) {
  return detail::barrier_between<vk::MemoryBarrier2>(from, to);
}

VKEEL_INLINE vk::BufferMemoryBarrier2 buffer_barrier(vk::Buffer buffer, const Use& from, const Use& to) {
  auto barrier = detail::barrier_between<vk::BufferMemoryBarrier2>(from, to);
  barrier.srcQueueFamilyIndex = barrier.dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED;
  barrier.buffer = buffer;
  barrier.size = VK_WHOLE_SIZE;
  return barrier;
}

VKEEL_INLINE vk::ImageMemoryBarrier2 image_barrier(vk::Image image, const Use& from, const Use& to,
                                                   const vk::ImageSubresourceRange& range) {
  auto barrier = detail::barrier_between<vk::ImageMemoryBarrier2>(from, to);
  barrier.oldLayout = from.layout;
  barrier.newLayout = to.layout;
  barrier.srcQueueFamilyIndex = barrier.dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED;
  barrier.image = image;
  barrier.subresourceRange = range;
  return barrier;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
