// Translates the stages, accesses and layouts of synchronization2 to Vulkan 1.0. Each result is at least as strong as
// its input. `pipeline_barrier`, `submit` and `Event` translate automatically. Call these functions yourself for a
// render pass's dependencies.
//
//   synchronization2                      Vulkan 1.0
//   No stage                              TOP_OF_PIPE as a source, BOTTOM_OF_PIPE as a destination
//   COPY, RESOLVE, BLIT, CLEAR            TRANSFER
//   INDEX_INPUT, VERTEX_ATTRIBUTE_INPUT   VERTEX_INPUT
//   PRE_RASTERIZATION_SHADERS             VERTEX_SHADER, and the enabled geometry, tessellation, task and mesh stages
//   ACCELERATION_STRUCTURE_COPY           ACCELERATION_STRUCTURE_BUILD
//   Any other new stage                   ALL_COMMANDS
//   SHADER_SAMPLED_READ, _STORAGE_READ    SHADER_READ
//   SHADER_BINDING_TABLE_READ             SHADER_READ
//   SHADER_STORAGE_WRITE                  SHADER_WRITE
//   Any other new access                  MEMORY_READ and MEMORY_WRITE
//   ATTACHMENT_OPTIMAL                    COLOR_ATTACHMENT_OPTIMAL or DEPTH_STENCIL_ATTACHMENT_OPTIMAL, by aspect
//   READ_ONLY_OPTIMAL                     SHADER_READ_ONLY_OPTIMAL or DEPTH_STENCIL_READ_ONLY_OPTIMAL, by aspect
//   The stages of a signal                All stages
//
// An image barrier that changes neither the layout nor the queue family becomes a memory barrier. All barriers of one
// call share the union of their stages. If the union would add a wait of vertex or compute work for fragments, which
// stalls a tiled GPU, vkeel records two calls.
#pragma once

#include <vulkan/vulkan_core.h>

#include "../core/detail/needs_cpp20.hpp"

namespace vkeel {

/// The side of a barrier that a stage mask is on.
enum class SyncScope : unsigned char {
  source,       ///< The stages that are waited for.
  destination,  ///< The stages that wait.
};

/// Returns the Vulkan 1.0 stages that cover `stages`. Pass `SyncSupport::pre_rasterization_stages` as the last
/// argument.
[[nodiscard]] constexpr VkPipelineStageFlags legacy_stages(
    VkPipelineStageFlags2 stages, SyncScope scope,
    VkPipelineStageFlags pre_rasterization = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT) {
  if (stages == VK_PIPELINE_STAGE_2_NONE) {
    return scope == SyncScope::source ? VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT : VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT;
  }
  // These 26 bits mean the same in both. Some of the later ones fit in 32 bits, but have no older name.
  constexpr VkPipelineStageFlags2 shared = 0x03FF'FFFFU;
  auto legacy = static_cast<VkPipelineStageFlags>(stages & shared);
  stages &= ~shared;
  const auto replace = [&](VkPipelineStageFlags2 newer, VkPipelineStageFlags older) {
    if ((stages & newer) != 0) legacy |= older;
    stages &= ~newer;
  };
  replace(VK_PIPELINE_STAGE_2_COPY_BIT | VK_PIPELINE_STAGE_2_RESOLVE_BIT | VK_PIPELINE_STAGE_2_BLIT_BIT |
              VK_PIPELINE_STAGE_2_CLEAR_BIT,
          VK_PIPELINE_STAGE_TRANSFER_BIT);
  replace(VK_PIPELINE_STAGE_2_INDEX_INPUT_BIT | VK_PIPELINE_STAGE_2_VERTEX_ATTRIBUTE_INPUT_BIT,
          VK_PIPELINE_STAGE_VERTEX_INPUT_BIT);
  replace(VK_PIPELINE_STAGE_2_PRE_RASTERIZATION_SHADERS_BIT, pre_rasterization);
  replace(VK_PIPELINE_STAGE_2_ACCELERATION_STRUCTURE_COPY_BIT_KHR,
          VK_PIPELINE_STAGE_ACCELERATION_STRUCTURE_BUILD_BIT_KHR);
  replace(~VkPipelineStageFlags2{0}, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
  return legacy;
}

/// Returns the Vulkan 1.0 access flags that cover `access`.
[[nodiscard]] constexpr VkAccessFlags legacy_access(VkAccessFlags2 access) {
  constexpr VkAccessFlags2 shared = 0x0FFF'FFFFU;
  constexpr VkAccessFlags2 reads = VK_ACCESS_2_SHADER_SAMPLED_READ_BIT | VK_ACCESS_2_SHADER_STORAGE_READ_BIT |
                                   VK_ACCESS_2_SHADER_BINDING_TABLE_READ_BIT_KHR;
  constexpr VkAccessFlags2 writes = VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT;
  auto legacy = static_cast<VkAccessFlags>(access & shared);
  if ((access & reads) != 0) legacy |= VK_ACCESS_SHADER_READ_BIT;
  if ((access & writes) != 0) legacy |= VK_ACCESS_SHADER_WRITE_BIT;
  if ((access & ~(shared | reads | writes)) != 0) legacy |= VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
  return legacy;
}

/// Returns the Vulkan 1.0 layout for this aspect. Only `ATTACHMENT_OPTIMAL` and `READ_ONLY_OPTIMAL` change.
[[nodiscard]] constexpr VkImageLayout legacy_layout(VkImageLayout layout, VkImageAspectFlags aspect) {
  const bool depth = (aspect & (VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT)) != 0;
  if (layout == VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL) {
    return depth ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
  }
  if (layout == VK_IMAGE_LAYOUT_READ_ONLY_OPTIMAL) {
    return depth ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
  }
  return layout;
}

}  // namespace vkeel
