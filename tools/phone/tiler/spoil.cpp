#include "spoil.hpp"

#include <utility>

namespace phone::tiler {
namespace {

constexpr VkAccessFlags any_access = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
constexpr VkPipelineStageFlags any_stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
/// The least `maxFramebufferLayers`.
constexpr std::uint32_t most_canvas_layers = 256;

/// A pass that only clears. Unlike a transfer it needs no other usage, so it serves for transient attachments too.
VkRenderPass spoiling_pass(Device& device, const Image& image, VkImageAspectFlags aspects, VkImageLayout layout) {
  const bool is_color = aspects == color;
  const VkImageLayout inside =
      is_color ? VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
  const VkImageLayout after = layout == VK_IMAGE_LAYOUT_UNDEFINED ? inside : layout;
  VkRenderPass& pass = device.spoiling_passes[{image.info.format, image.info.samples, aspects, layout, after}];
  if (pass != VK_NULL_HANDLE) return pass;
  const auto load = [&](VkImageAspectFlags these) {
    if ((aspects & these) != 0) return VK_ATTACHMENT_LOAD_OP_CLEAR;
    const bool is_kept = (aspects_of(image.info.format) & these) != 0 && layout != VK_IMAGE_LAYOUT_UNDEFINED;
    return is_kept ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_DONT_CARE;
  };
  const VkAttachmentDescription attachment{0,
                                           image.info.format,
                                           image.info.samples,
                                           load(color | depth),
                                           VK_ATTACHMENT_STORE_OP_STORE,
                                           load(stencil),
                                           VK_ATTACHMENT_STORE_OP_STORE,
                                           layout,
                                           after};
  const VkAttachmentReference reference{0, inside};
  VkSubpassDescription subpass{};
  subpass.colorAttachmentCount = is_color ? 1 : 0;
  (is_color ? subpass.pColorAttachments : subpass.pDepthStencilAttachment) = &reference;
  constexpr VkPipelineStageFlags drawing = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
  const VkSubpassDependency dependencies[] = {{VK_SUBPASS_EXTERNAL, 0, any_stage, drawing, any_access, any_access, 0},
                                              {0, VK_SUBPASS_EXTERNAL, drawing, any_stage, any_access, any_access, 0}};
  const VkRenderPassCreateInfo info{
      VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, 1, &attachment, 1, &subpass, 2, std::data(dependencies)};
  if (device.vkCreateRenderPass(device.handle, &info, nullptr, &pass) != VK_SUCCESS) pass = VK_NULL_HANDLE;
  return pass;
}

VkFramebuffer canvas_for(const Device& device, Image& image, const VkImageSubresourceRange& range, VkRenderPass pass) {
  Canvas& canvas = image.canvases[{range.baseMipLevel, range.baseArrayLayer, range.layerCount}];
  if (canvas.view == VK_NULL_HANDLE) {
    auto info = with_type<VkImageViewCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO);
    info.image = image.handle;
    info.viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY;
    info.format = image.info.format;
    info.subresourceRange = range;
    info.subresourceRange.aspectMask = aspects_of(info.format);
    if (device.vkCreateImageView(device.handle, &info, nullptr, &canvas.view) != VK_SUCCESS) canvas = {};
  }
  if (canvas.view != VK_NULL_HANDLE && canvas.framebuffer == VK_NULL_HANDLE) {
    const VkExtent2D size = image.area(range.baseMipLevel).extent;
    const VkFramebufferCreateInfo info{VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                       nullptr,
                                       0,
                                       pass,
                                       1,
                                       &canvas.view,
                                       size.width,
                                       size.height,
                                       range.layerCount};
    if (device.vkCreateFramebuffer(device.handle, &info, nullptr, &canvas.framebuffer) != VK_SUCCESS)
      canvas.framebuffer = VK_NULL_HANDLE;
  }
  return canvas.framebuffer;
}

void spoil_by_pass(Device& device, VkCommandBuffer commands, const View& view, VkImageLayout layout,
                   std::optional<VkRect2D> area) {
  Image& image = *view.image;
  const VkClearValue value = spoiled_value(image.info.format);
  auto begin = with_type<VkRenderPassBeginInfo>(VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO);
  begin.renderPass = spoiling_pass(device, image, view.range.aspectMask, layout);
  begin.clearValueCount = 1;
  begin.pClearValues = &value;
  for (std::uint32_t mip = 0; begin.renderPass != VK_NULL_HANDLE && mip < view.range.levelCount; ++mip) {
    VkImageSubresourceRange level = view.range;
    level.baseMipLevel += mip;
    level.levelCount = 1;
    begin.framebuffer = canvas_for(device, image, level, begin.renderPass);
    begin.renderArea = area.value_or(image.area(level.baseMipLevel));
    if (begin.framebuffer == VK_NULL_HANDLE || !covers(image.area(level.baseMipLevel), begin.renderArea)) return;
    device.vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    device.vkCmdEndRenderPass(commands);
  }
}

void spoil_by_transfer(const Device& device, VkCommandBuffer commands, const View& view, VkImageLayout layout) {
  auto barrier = with_type<VkImageMemoryBarrier>(VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER);
  barrier.srcAccessMask = barrier.dstAccessMask = any_access;
  barrier.srcQueueFamilyIndex = barrier.dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED;
  barrier.image = view.image->handle;
  barrier.subresourceRange = view.range;
  const auto move_to = [&](VkImageLayout next) {
    barrier.oldLayout = std::exchange(barrier.newLayout, next);
    device.vkCmdPipelineBarrier(commands, any_stage, any_stage, 0, 0, nullptr, 0, nullptr, 1, &barrier);
  };
  move_to(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
  const VkClearValue value = spoiled_value(view.image->info.format);
  if (view.range.aspectMask == color) {
    device.vkCmdClearColorImage(commands, barrier.image, barrier.newLayout, &value.color, 1, &view.range);
  } else {
    device.vkCmdClearDepthStencilImage(commands, barrier.image, barrier.newLayout, &value.depthStencil, 1, &view.range);
  }
  if (layout != VK_IMAGE_LAYOUT_UNDEFINED) move_to(layout);
}

}  // namespace

bool may_spoil(const Image& image) {
  constexpr VkImageCreateFlags unusual = VK_IMAGE_CREATE_PROTECTED_BIT | VK_IMAGE_CREATE_EXTENDED_USAGE_BIT |
                                         VK_IMAGE_CREATE_2D_ARRAY_COMPATIBLE_BIT | VK_IMAGE_CREATE_SUBSAMPLED_BIT_EXT;
  return !image.is_shared && (image.info.flags & unusual) == 0 && can_be_cleared(image.info.format);
}

bool is_writable(VkImageLayout layout, VkImageAspectFlags aspect) {
  switch (layout) {
    case VK_IMAGE_LAYOUT_GENERAL:
    case VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL:
    case VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL:
    case VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL: return true;
    case VK_IMAGE_LAYOUT_DEPTH_ATTACHMENT_OPTIMAL: return aspect == depth;
    case VK_IMAGE_LAYOUT_STENCIL_ATTACHMENT_OPTIMAL: return aspect == stencil;
    default: return false;
  }
}

void spoil(Device& device, const Recording& recording, const View& view, VkImageLayout layout,
           std::optional<VkRect2D> area) {
  if (!device.spoils || !view.image || view.range.layerCount == 0 || !may_spoil(*view.image)) return;
  const Image& image = *view.image;
  const VkImageAspectFlags aspects = view.range.aspectMask;
  const bool draws = (recording.abilities & VK_QUEUE_GRAPHICS_BIT) != 0;
  const bool computes = (recording.abilities & VK_QUEUE_COMPUTE_BIT) != 0;
  if (draws && recording.is_primary && image.is_attachment() && image.info.imageType == VK_IMAGE_TYPE_2D &&
      view.range.layerCount <= most_canvas_layers) {
    spoil_by_pass(device, recording.handle, view, layout, area);
  } else if ((draws || (computes && aspects == color)) && aspects == aspects_of(image.info.format) &&
             image.can_be_transferred_to && (!area || covers(*area, image.area(view.range.baseMipLevel)))) {
    spoil_by_transfer(device, recording.handle, view, layout);
  }
}

void destroy_canvases(const Device& device, Image& image) {
  for (const auto& [part, canvas] : std::exchange(image.canvases, {})) {
    device.vkDestroyFramebuffer(device.handle, canvas.framebuffer, nullptr);
    device.vkDestroyImageView(device.handle, canvas.view, nullptr);
  }
}

}  // namespace phone::tiler
