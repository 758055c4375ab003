// Beginning and ending a pass, as a render pass or by dynamic rendering.
#include <bit>

#include "render_pass.hpp"
#include "spoil.hpp"

namespace phone::tiler {
namespace {

template <auto Next, class Info>
VKAPI_ATTR VkResult VKAPI_CALL make_render_pass(VkDevice handle, const Info* info,
                                                const VkAllocationCallbacks* allocator, VkRenderPass* made) {
  Device& device = Registry<Device>::of(handle);
  Pass pass = describe_pass(device, *info);
  std::vector descriptions(info->pAttachments, info->pAttachments + info->attachmentCount);
  for (const Attachment& each : pass.attachments) {
    auto& given = descriptions[each.index];
    if (each.spoils_at_load)
      (each.aspect == stencil ? given.stencilLoadOp : given.loadOp) = VK_ATTACHMENT_LOAD_OP_CLEAR;
  }
  Info passed = *info;
  passed.pAttachments = descriptions.data();
  const VkResult result = (device.*Next)(handle, &passed, allocator, made);
  const std::scoped_lock guard{device.mutex};
  if (result == VK_SUCCESS) device.render_passes[*made] = std::move(pass);
  return result;
}

std::vector<View> views_of(const Device& device, std::span<const VkImageView> handles) {
  std::vector<View> views;
  for (VkImageView each : handles) views.push_back(kept_for(device.views, each));
  return views;
}

void note_framebuffer(Device& device, const VkFramebufferCreateInfo& info, VkFramebuffer handle) {
  const bool is_imageless = (info.flags & VK_FRAMEBUFFER_CREATE_IMAGELESS_BIT) != 0;
  device.framebuffers[handle] = {views_of(device, {info.pAttachments, is_imageless ? 0 : info.attachmentCount}),
                                 info.layers};
}

void set_spoiled(VkClearValue& value, const Attachment& each) {
  const VkClearValue spoiled = spoiled_value(each.format);
  if (each.aspect == color) value = spoiled;
  if (each.aspect == depth) value.depthStencil.depth = spoiled.depthStencil.depth;
  if (each.aspect == stencil) value.depthStencil.stencil = spoiled.depthStencil.stencil;
}

void open_pass(Recording& recording, Pass pass) {
  recording.pass = std::make_shared<Pass>(std::move(pass));
  recording.pass_has_bound_sets = false;
  recording.commands.emplace_back(recording.pass);
}

/// Of the views of a multiview pass, it has those before the first gap.
View drawn_part(const Pass& pass, const Attachment& each, VkImageAspectFlags aspects) {
  View part = each.view;
  part.range.aspectMask = aspects;
  part.range.layerCount =
      each.view_mask != 0 ? static_cast<std::uint32_t>(std::countr_one(each.view_mask)) : pass.layers;
  return part;
}

/// A transition from undefined also discards what lies outside the render area, which the load does not reach.
void spoil_surroundings(Device& device, const Recording& recording, const Pass& pass) {
  for (const Attachment& each : pass.attachments) {
    if (!each.starts_undefined || !each.view.image || each.aspect == stencil) continue;
    if (covers(pass.area, each.view.image->area(each.view.range.baseMipLevel))) continue;
    spoil(device, recording, drawn_part(pass, each, aspects_of(each.format)), VK_IMAGE_LAYOUT_UNDEFINED);
  }
}

template <auto Next, class Contents>
VKAPI_ATTR void VKAPI_CALL begin_render_pass(VkCommandBuffer commands, const VkRenderPassBeginInfo* info,
                                             Contents contents) {
  Device& device = Registry<Device>::of(commands);
  std::vector<VkClearValue> values;
  if (info->pClearValues != nullptr) values.assign(info->pClearValues, info->pClearValues + info->clearValueCount);
  {
    const std::scoped_lock guard{device.mutex};
    Pass pass = kept_for(device.render_passes, info->renderPass);
    Framebuffer framebuffer = kept_for(device.framebuffers, info->framebuffer);
    const auto* late = find_in_chain<VkRenderPassAttachmentBeginInfo>(
        info->pNext, VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO);
    if (late != nullptr && framebuffer.views.empty())
      framebuffer.views = views_of(device, {late->pAttachments, late->attachmentCount});
    pass.area = info->renderArea;
    pass.layers = framebuffer.layers;
    for (Attachment& each : pass.attachments) {
      if (each.index < framebuffer.views.size()) each.view = framebuffer.views[each.index];
      if (!each.spoils_at_load) continue;
      values.resize(std::max<std::size_t>(values.size(), each.index + 1));
      set_spoiled(values[each.index], each);
    }
    Recording& recording = device.recordings[commands];
    spoil_surroundings(device, recording, pass);
    open_pass(recording, std::move(pass));
  }
  VkRenderPassBeginInfo passed = *info;
  passed.clearValueCount = static_cast<std::uint32_t>(values.size());
  passed.pClearValues = values.data();
  (device.*Next)(commands, &passed, contents);
}

/// Adds an attachment of dynamic rendering and its resolve attachment, and makes its load spoil.
void add_attachment(const Device& device, const VkRenderingInfo& info, VkRenderingAttachmentInfo& given,
                    VkImageAspectFlags aspect, std::uint32_t slot, std::vector<Attachment>& drawn,
                    std::vector<Attachment>& resolved) {
  Attachment made;
  made.aspect = aspect;
  made.view_mask = info.viewMask;
  const auto take = [&](VkImageView view, std::uint32_t index) {
    made.view = kept_for(device.views, view);
    made.index = index;
    made.format = made.view.format;
    made.samples = made.view.image ? made.view.image->info.samples : 1;
    return made.view.image != nullptr;
  };
  // Depth and stencil share an index, as they do in a framebuffer.
  const std::uint32_t index = aspect == color ? slot : info.colorAttachmentCount;
  if (given.imageView == VK_NULL_HANDLE) return;
  if (given.resolveMode != 0 && take(given.resolveImageView, info.colorAttachmentCount + 1 + index)) {
    resolved.push_back(made);
    resolved.back().is_resolve = true;
    resolved.back().store = VK_ATTACHMENT_STORE_OP_STORE;
  }
  if (!take(given.imageView, index)) return;
  made.load = given.loadOp;
  made.store = given.storeOp;
  made.first_slot = slot;
  // Each aspect may have a layout of its own, and a spoiling pass has one for both.
  const bool is_for_one_aspect = !is_writable(given.imageLayout, depth) || !is_writable(given.imageLayout, stencil);
  if (aspects_of(made.format) == aspect || !is_for_one_aspect) made.final_layout = given.imageLayout;
  if (device.spoils && given.loadOp == VK_ATTACHMENT_LOAD_OP_DONT_CARE && is_writable(given.imageLayout, aspect) &&
      can_be_cleared(made.format)) {
    given.loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
    set_spoiled(given.clearValue, made);
  }
  drawn.push_back(std::move(made));
}

template <auto Next>
VKAPI_ATTR void VKAPI_CALL begin_rendering(VkCommandBuffer commands, const VkRenderingInfo* info) {
  Device& device = Registry<Device>::of(commands);
  std::vector colors(info->pColorAttachments, info->pColorAttachments + info->colorAttachmentCount);
  VkRenderingAttachmentInfo depths{};
  VkRenderingAttachmentInfo stencils{};
  VkRenderingInfo passed = *info;
  passed.pColorAttachments = colors.data();
  if (info->pDepthAttachment != nullptr) passed.pDepthAttachment = &(depths = *info->pDepthAttachment);
  if (info->pStencilAttachment != nullptr) passed.pStencilAttachment = &(stencils = *info->pStencilAttachment);
  {
    const std::scoped_lock guard{device.mutex};
    Pass pass;
    pass.area = info->renderArea;
    pass.layers = info->layerCount;
    pass.resumes = (info->flags & VK_RENDERING_RESUMING_BIT) != 0;
    pass.suspends = (info->flags & VK_RENDERING_SUSPENDING_BIT) != 0;
    std::vector<Attachment> resolved;
    for (std::uint32_t slot = 0; slot < colors.size(); ++slot)
      add_attachment(device, *info, colors[slot], color, slot, pass.attachments, resolved);
    add_attachment(device, *info, depths, depth, 0, pass.attachments, resolved);
    add_attachment(device, *info, stencils, stencil, 0, pass.attachments, resolved);
    pass.attachments.insert(pass.attachments.end(), resolved.begin(), resolved.end());
    open_pass(device.recordings[commands], std::move(pass));
  }
  (device.*Next)(commands, &passed);
}

constexpr auto next_subpass = [](Device& /*device*/, Recording& recording, auto... /*arguments*/) {
  if (recording.pass) recording.pass->drawing.has_drawn = true;
};

void spoil_discarded(Device& device, const Recording& recording, const Pass& pass) {
  std::map<std::uint32_t, Attachment> discarded;
  for (const Attachment& each : pass.attachments) {
    if (each.store == VK_ATTACHMENT_STORE_OP_DONT_CARE && each.final_layout != VK_IMAGE_LAYOUT_UNDEFINED)
      discarded.try_emplace(each.index, each).first->second.aspect |= each.aspect;
  }
  for (const auto& [index, each] : discarded)
    spoil(device, recording, drawn_part(pass, each, each.aspect), each.final_layout, pass.area);
}

constexpr auto end_pass = [](Device& device, Recording& recording, auto... /*arguments*/) {
  const std::shared_ptr<Pass> pass = std::exchange(recording.pass, nullptr);
  if (pass && !pass->suspends) spoil_discarded(device, recording, *pass);
};

}  // namespace

std::span<const Hook> pass_hooks() {
  static const Hook hooks[] = {
      PHONE_WRAP(vkCreateRenderPass, make_render_pass),
      PHONE_WRAP(vkCreateRenderPass2, make_render_pass),
      PHONE_WRAP(vkCreateRenderPass2KHR, make_render_pass),
      TILER_HOOK(vkDestroyRenderPass, forgotten, &Device::render_passes),
      TILER_HOOK(vkCreateFramebuffer, created, note_framebuffer),
      TILER_HOOK(vkDestroyFramebuffer, forgotten, &Device::framebuffers),
      PHONE_WRAP(vkCmdBeginRenderPass, begin_render_pass),
      PHONE_WRAP(vkCmdBeginRenderPass2, begin_render_pass),
      PHONE_WRAP(vkCmdBeginRenderPass2KHR, begin_render_pass),
      PHONE_WRAP(vkCmdBeginRendering, begin_rendering),
      PHONE_WRAP(vkCmdBeginRenderingKHR, begin_rendering),
      TILER_RECORD(vkCmdNextSubpass, next_subpass),
      TILER_RECORD(vkCmdNextSubpass2, next_subpass),
      TILER_RECORD(vkCmdNextSubpass2KHR, next_subpass),
      TILER_RECORD(vkCmdEndRenderPass, end_pass),
      TILER_RECORD(vkCmdEndRenderPass2, end_pass),
      TILER_RECORD(vkCmdEndRenderPass2KHR, end_pass),
      TILER_RECORD(vkCmdEndRendering, end_pass),
      TILER_RECORD(vkCmdEndRenderingKHR, end_pass),
      TILER_RECORD(vkCmdEndRendering2EXT, end_pass),
      TILER_RECORD(vkCmdEndRendering2KHR, end_pass),
  };
  return hooks;
}

}  // namespace phone::tiler
