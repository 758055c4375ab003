#include "render_pass.hpp"

#include "spoil.hpp"

namespace phone::tiler {
namespace {

constexpr std::size_t most_merged_attachments = 8;

struct Use {
  enum class As { color, depth, resolve, input };
  As as;
  std::uint32_t index;
  VkImageLayout layout;
  std::uint32_t slot;
  VkImageAspectFlags aspects = color | depth | stencil;
  bool has_stencil_layout = false;
};

struct Subpass {
  std::vector<Use> uses;
  std::uint32_t view_mask = 0;
};

template <class Struct>
bool has_in_chain([[maybe_unused]] const Struct& value, [[maybe_unused]] VkStructureType type) {
  if constexpr (requires { value.pNext; }) {
    return find_in_chain<VkBaseInStructure>(value.pNext, type) != nullptr;
  } else {
    return false;
  }
}

template <class Info>
Subpass read_subpass(const Info& info, std::uint32_t number) {
  Subpass subpass;
  const auto& given = info.pSubpasses[number];
  const auto add = [&](Use::As as, const auto* references, std::uint32_t count, VkImageAspectFlags aspects = ~0U) {
    for (std::uint32_t slot = 0; references != nullptr && slot < count; ++slot) {
      const auto& each = references[slot];
      if (each.attachment >= info.attachmentCount) continue;
      subpass.uses.push_back({as, each.attachment, each.layout, slot, aspects,
                              has_in_chain(each, VK_STRUCTURE_TYPE_ATTACHMENT_REFERENCE_STENCIL_LAYOUT)});
    }
  };
  add(Use::As::color, given.pColorAttachments, given.colorAttachmentCount);
  add(Use::As::depth, given.pDepthStencilAttachment, 1);
  add(Use::As::resolve, given.pResolveAttachments, given.colorAttachmentCount);
  if constexpr (std::is_same_v<Info, VkRenderPassCreateInfo2>) {
    subpass.view_mask = given.viewMask;
    if (const auto* resolve = find_in_chain<VkSubpassDescriptionDepthStencilResolve>(
            given.pNext, VK_STRUCTURE_TYPE_SUBPASS_DESCRIPTION_DEPTH_STENCIL_RESOLVE))
      add(Use::As::resolve, resolve->pDepthStencilResolveAttachment, 1,
          (resolve->depthResolveMode != 0 ? depth : 0) | (resolve->stencilResolveMode != 0 ? stencil : 0));
  } else {
    const auto* views =
        find_in_chain<VkRenderPassMultiviewCreateInfo>(info.pNext, VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO);
    if (views != nullptr && number < views->subpassCount) subpass.view_mask = views->pViewMasks[number];
  }
  add(Use::As::input, given.pInputAttachments, given.inputAttachmentCount);
  return subpass;
}

template <class Description>
Attachment first_use(const Device& device, const Description& given, const Use& use, VkImageAspectFlags aspect) {
  Attachment made;
  made.index = use.index;
  made.aspect = aspect;
  made.format = given.format;
  made.samples = given.samples;
  made.load = aspect == stencil ? given.stencilLoadOp : given.loadOp;
  made.store = aspect == stencil ? given.stencilStoreOp : given.storeOp;
  made.is_resolve = use.as == Use::As::resolve;
  const bool is_plain = (given.flags & VK_ATTACHMENT_DESCRIPTION_MAY_ALIAS_BIT) == 0 && !use.has_stencil_layout &&
                        !has_in_chain(given, VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_STENCIL_LAYOUT);
  if (!is_plain) return made;
  made.starts_undefined = given.initialLayout == VK_IMAGE_LAYOUT_UNDEFINED;
  made.final_layout = given.finalLayout;
  const bool is_discarded = made.load == VK_ATTACHMENT_LOAD_OP_DONT_CARE ||
                            (made.load == VK_ATTACHMENT_LOAD_OP_LOAD && made.starts_undefined);
  made.spoils_at_load = device.spoils && is_discarded && (use.as == Use::As::color || use.as == Use::As::depth) &&
                        is_writable(use.layout, aspect) && can_be_cleared(given.format);
  return made;
}

/// Subpasses that a Mali GPU runs as one.
struct Merged {
  std::set<std::uint32_t> colors_and_inputs;
  std::set<std::uint32_t> depths;
  std::set<std::uint32_t> sample_counts;
  std::set<std::uint32_t> written;
  std::uint64_t color_bits = 0;

  template <class Info>
  void add(const Info& info, const Subpass& subpass) {
    for (const Use& use : subpass.uses) {
      const auto& given = info.pAttachments[use.index];
      if (use.as != Use::As::input) written.insert(use.index);
      if (use.as == Use::As::resolve) continue;
      if (use.as == Use::As::depth) depths.insert(use.index);
      if (use.as != Use::As::input) sample_counts.insert(given.samples);
      if (aspects_of(given.format) == color && colors_and_inputs.insert(use.index).second)
        color_bits += 8 * bytes_of(given.format, color, 1);
    }
  }

  [[nodiscard]] std::string obstacle(std::uint32_t tile_bits) const {
    if (colors_and_inputs.size() > most_merged_attachments) return "over 8 colour and input attachments";
    if (depths.size() > 1) return "different depth attachments";
    if (sample_counts.size() > 1) return "different sample counts";
    return color_bits > tile_bits ? std::to_string(color_bits) + " bits of colour a pixel" : "";
  }
};

template <class Info>
void find_spills(const Device& device, const Info& info, const std::vector<Subpass>& subpasses, Pass& pass) {
  Merged merged;
  std::set<std::uint32_t> flushed;
  for (const Subpass& subpass : subpasses) {
    Merged longer = merged;
    longer.add(info, subpass);
    if (std::string why = longer.obstacle(device.tile_bits); !why.empty() && &subpass != subpasses.data()) {
      pass.why_not_merged = std::move(why);
      flushed.merge(merged.written);
      longer = {};
      longer.add(info, subpass);
    }
    merged = std::move(longer);
    for (const Use& use : subpass.uses) {
      if (use.as != Use::As::input || !flushed.contains(use.index)) continue;
      for (Attachment& each : pass.attachments) each.spills |= each.index == use.index;
    }
  }
}

template <class Dependency>
void note_dependency(const Dependency& given, Pass& pass) {
  // NOLINTNEXTLINE(misc-const-correctness): other instances of the template assign to it.
  std::optional barrier = backward_barrier(given.srcStageMask, given.srcAccessMask, given.dstStageMask);
  if constexpr (requires { given.pNext; }) {
    if (const auto* wider = find_in_chain<VkMemoryBarrier2>(given.pNext, VK_STRUCTURE_TYPE_MEMORY_BARRIER_2))
      barrier = backward_barrier(wider->srcStageMask, wider->srcAccessMask, wider->dstStageMask);
  }
  if (barrier && given.srcSubpass == VK_SUBPASS_EXTERNAL) pass.barrier_before = barrier;
  if (barrier && given.dstSubpass == VK_SUBPASS_EXTERNAL) pass.barrier_after = barrier;
  if ((given.srcAccessMask & VK_ACCESS_SHADER_WRITE_BIT) != 0) pass.has_hidden_dependency = true;
}

template <class Info>
void note_use(const Device& device, const Info& info, const Use& use, std::uint32_t view_mask, bool is_first_subpass,
              Pass& pass) {
  const auto& given = info.pAttachments[use.index];
  for (const VkImageAspectFlags aspect : {color, depth, stencil}) {
    if ((aspects_of(given.format) & use.aspects & aspect) == 0) continue;
    auto known = std::ranges::find_if(
        pass.attachments, [&](const Attachment& each) { return each.index == use.index && each.aspect == aspect; });
    if (known == pass.attachments.end()) {
      known = pass.attachments.insert(known, first_use(device, given, use, aspect));
      if (is_first_subpass && (use.as == Use::As::color || use.as == Use::As::depth)) known->first_slot = use.slot;
    }
    known->view_mask |= view_mask;
  }
}

template <class Info>
Pass describe(const Device& device, const Info& info) {
  Pass pass;
  std::vector<Subpass> subpasses;
  for (std::uint32_t number = 0; number < info.subpassCount; ++number) {
    const Subpass& subpass = subpasses.emplace_back(read_subpass(info, number));
    for (const Use& use : subpass.uses) note_use(device, info, use, subpass.view_mask, number == 0, pass);
  }
  find_spills(device, info, subpasses, pass);
  for (const auto& each : std::span{info.pDependencies, info.dependencyCount}) note_dependency(each, pass);
  return pass;
}

}  // namespace

Pass describe_pass(const Device& device, const VkRenderPassCreateInfo& info) { return describe(device, info); }
Pass describe_pass(const Device& device, const VkRenderPassCreateInfo2& info) { return describe(device, info); }

}  // namespace phone::tiler
