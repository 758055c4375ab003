// Stops the compiler at a constant `Use` that Vulkan does not allow.
#pragma once

#include <type_traits>

#include "../../core/hpp.hpp"
#include "access_table.hpp"

namespace vkeel::detail {

// These are not constexpr, so the compiler's error names the one that was reached.
inline void no_stage_of_this_use_has_its_access() {}
inline void the_layout_of_this_use_does_not_allow_its_access() {}
inline void one_use_cannot_have_two_layouts() {}

[[nodiscard]] constexpr VkAccessFlags2 access_allowed_in(vk::ImageLayout image_layout) {
  constexpr VkAccessFlags2 any_read = VK_ACCESS_2_MEMORY_READ_BIT;
  constexpr VkAccessFlags2 any = any_read | VK_ACCESS_2_MEMORY_WRITE_BIT;
  constexpr VkAccessFlags2 color = VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT |
                                   VK_ACCESS_2_COLOR_ATTACHMENT_READ_NONCOHERENT_BIT_EXT;
  constexpr VkAccessFlags2 depth =
      VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
  constexpr VkAccessFlags2 sampled =
      VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_SHADER_SAMPLED_READ_BIT | VK_ACCESS_2_INPUT_ATTACHMENT_READ_BIT;
  using Layout = vk::ImageLayout;
  switch (image_layout) {
    case Layout::eColorAttachmentOptimal: return any | color;
    // A depth image is resolved as if it were a colour attachment.
    case Layout::eAttachmentOptimal:
    case Layout::eDepthStencilAttachmentOptimal:
    case Layout::eDepthAttachmentOptimal:
    case Layout::eStencilAttachmentOptimal: return any | color | depth;
    case Layout::eReadOnlyOptimal:
    case Layout::eDepthStencilReadOnlyOptimal:
    case Layout::eDepthReadOnlyOptimal:
    case Layout::eStencilReadOnlyOptimal: return any_read | sampled | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT;
    case Layout::eShaderReadOnlyOptimal: return any_read | sampled;
    case Layout::eTransferSrcOptimal: return any_read | VK_ACCESS_2_TRANSFER_READ_BIT;
    case Layout::eTransferDstOptimal: return any | VK_ACCESS_2_TRANSFER_WRITE_BIT;
    case Layout::ePresentSrcKHR: return any_read;
    default: return ~VkAccessFlags2{0};
  }
}

struct UseCheck {
  constexpr UseCheck(vk::PipelineStageFlags2 stages, vk::AccessFlags2 access, vk::ImageLayout image_layout) {
    if (!std::is_constant_evaluated()) return;
    const auto accesses = static_cast<VkAccessFlags2>(access);
    for (const AccessRow& row : access_rows) {
      if ((accesses & row.access) != 0 && (static_cast<VkPipelineStageFlags2>(stages) & row.stages) == 0)
        no_stage_of_this_use_has_its_access();
    }
    if ((accesses & ~access_allowed_in(image_layout)) != 0) the_layout_of_this_use_does_not_allow_its_access();
  }
};

}  // namespace vkeel::detail
