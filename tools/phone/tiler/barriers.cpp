// Barriers: transitions from undefined, and the stages that wait.
#include "spoil.hpp"

namespace phone::tiler {
namespace {

constexpr VkFlags64 all_stages = VK_PIPELINE_STAGE_2_ALL_GRAPHICS_BIT | VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT;
constexpr VkFlags64 shader_writes = VK_ACCESS_2_SHADER_WRITE_BIT | VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT;

template <class Barrier>
void note_transition(Device& device, Recording& recording, const Barrier& barrier) {
  if (barrier.oldLayout != VK_IMAGE_LAYOUT_UNDEFINED || barrier.newLayout == VK_IMAGE_LAYOUT_UNDEFINED) return;
  const View view = device.view_of(barrier.image, barrier.subresourceRange);
  if (!view.image) return;
  if (view.image->is_followed()) recording.commands.emplace_back(Discard{view});
  // Between a release and an acquire no queue may write it. One aspect alone may have a layout of its own.
  if (barrier.srcQueueFamilyIndex == barrier.dstQueueFamilyIndex && view.range.aspectMask == aspects_of(view.format))
    spoil(device, recording, view, barrier.newLayout);
}

struct Stages {
  VkFlags64 from = 0;
  VkFlags64 to = 0;
};

/// `legacy` has the stages of barriers that have none of their own.
template <class Barrier>
void note_barriers(Device& device, Recording& recording, const Barrier* barriers, std::uint32_t count,
                   Stages legacy = {}) {
  if (recording.pass) return;
  for (const Barrier& each : std::span{barriers, count}) {
    // NOLINTNEXTLINE(misc-const-correctness): other instances of the template assign to it.
    Stages stages = legacy;
    if constexpr (requires { each.srcStageMask; }) stages = {each.srcStageMask, each.dstStageMask};
    std::optional backward = backward_barrier(stages.from, each.srcAccessMask, stages.to);
    if constexpr (requires { each.image; }) {
      if (backward) backward->image = kept_for(device.images, each.image);
      note_transition(device, recording, each);
    } else if (requires { each.buffer; } ||
               (each.srcAccessMask & (shader_writes | VK_ACCESS_TRANSFER_WRITE_BIT)) != 0) {
      recording.commands.emplace_back(HiddenDependency{});
    }
    if ((each.srcAccessMask & shader_writes) != 0) recording.commands.emplace_back(HiddenDependency{});
    if (backward) recording.commands.emplace_back(std::move(*backward));
  }
}

void barrier1(Device& device, Recording& recording, VkPipelineStageFlags from, VkPipelineStageFlags to,
              VkDependencyFlags /*flags*/, std::uint32_t memory_count, const VkMemoryBarrier* memory,
              std::uint32_t buffer_count, const VkBufferMemoryBarrier* buffers, std::uint32_t image_count,
              const VkImageMemoryBarrier* images) {
  const VkMemoryBarrier execution_only{};
  if (memory_count + buffer_count + image_count == 0) note_barriers(device, recording, &execution_only, 1, {from, to});
  note_barriers(device, recording, images, image_count, {from, to});
  note_barriers(device, recording, buffers, buffer_count, {from, to});
  note_barriers(device, recording, memory, memory_count, {from, to});
}

void barrier2(Device& device, Recording& recording, const VkDependencyInfo* info) {
  note_barriers(device, recording, info->pImageMemoryBarriers, info->imageMemoryBarrierCount);
  note_barriers(device, recording, info->pBufferMemoryBarriers, info->bufferMemoryBarrierCount);
  note_barriers(device, recording, info->pMemoryBarriers, info->memoryBarrierCount);
}

// An event holds back less than a barrier does, so only its transitions count.

void wait_events1(Device& device, Recording& recording, std::uint32_t /*count*/, const VkEvent* /*events*/,
                  VkPipelineStageFlags /*from*/, VkPipelineStageFlags /*to*/, std::uint32_t /*memory_count*/,
                  const VkMemoryBarrier* /*memory*/, std::uint32_t /*buffer_count*/,
                  const VkBufferMemoryBarrier* /*buffers*/, std::uint32_t image_count,
                  const VkImageMemoryBarrier* images) {
  recording.commands.emplace_back(HiddenDependency{});
  for (const auto& each : std::span{images, recording.pass ? 0 : image_count}) note_transition(device, recording, each);
}

void wait_events2(Device& device, Recording& recording, std::uint32_t count, const VkEvent* /*events*/,
                  const VkDependencyInfo* infos) {
  recording.commands.emplace_back(HiddenDependency{});
  for (const VkDependencyInfo& info : std::span{infos, recording.pass ? 0 : count}) {
    for (const auto& each : std::span{info.pImageMemoryBarriers, info.imageMemoryBarrierCount})
      note_transition(device, recording, each);
  }
}

}  // namespace

std::optional<BackwardBarrier> backward_barrier(VkFlags64 from, VkFlags64 access, VkFlags64 to) {
  constexpr VkFlags64 fragment =
      all_stages | VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT | VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT |
      VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT |
      VK_PIPELINE_STAGE_2_BOTTOM_OF_PIPE_BIT;
  constexpr VkFlags64 vertex = all_stages | VK_PIPELINE_STAGE_2_TOP_OF_PIPE_BIT |
                               VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_2_VERTEX_INPUT_BIT |
                               VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT |
                               VK_PIPELINE_STAGE_2_PRE_RASTERIZATION_SHADERS_BIT;
  constexpr VkFlags64 compute = VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_2_TOP_OF_PIPE_BIT |
                                VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;
  // Any stage may need what a shader or a transfer wrote to a buffer.
  if ((access & (shader_writes | VK_ACCESS_2_TRANSFER_WRITE_BIT | VK_ACCESS_2_HOST_WRITE_BIT)) != 0)
    return std::nullopt;
  if ((from & fragment) == 0 || (to & (vertex | compute)) == 0) return std::nullopt;
  return BackwardBarrier{(to & vertex) != 0, (to & compute) != 0};
}

std::span<const Hook> barrier_hooks() {
  static const Hook hooks[] = {
      TILER_RECORD(vkCmdPipelineBarrier, barrier1),     TILER_RECORD(vkCmdPipelineBarrier2, barrier2),
      TILER_RECORD(vkCmdPipelineBarrier2KHR, barrier2), TILER_RECORD(vkCmdWaitEvents, wait_events1),
      TILER_RECORD(vkCmdWaitEvents2, wait_events2),     TILER_RECORD(vkCmdWaitEvents2KHR, wait_events2),
  };
  return hooks;
}

}  // namespace phone::tiler
