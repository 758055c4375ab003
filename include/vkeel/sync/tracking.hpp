// Automatic barriers: declare how each resource is used next, and vkeel records the smallest correct barrier.
//
//   vkeel::TrackedImage shadow{image, create_info};
//   vkeel::TrackedBuffer draws{buffer};
//   vkeel::use_as(gpu, commands, {{shadow, use::fragment_sampled}, {draws, use::indirect}});
//
// Declare uses in the order in which the GPU runs them. vkeel reorders nothing, owns nothing and has no global table.
#pragma once

#include "detail/barrier_batch.hpp"
#include "tracked.hpp"

namespace vkeel {

/// Records the barriers that these uses need, if any. Call it outside a render pass, before the commands.
/// A resource that is listed twice gets both uses at once, in the general layout if their layouts differ.
/// `device` is a `Gpu` or a `DeviceRef`.
template <class Device>
inline void use_as(const Device& device, vk::CommandBuffer commands, detail::List<ResourceUse> uses) {
  if (!detail::BarrierBatch::allows(uses)) detail::BarrierBatch{device, commands}.use(uses);
}

/// Records the barrier that the next use of one buffer needs, if any. Call it outside a render pass.
template <class Device>
inline void use_as(const Device& device, vk::CommandBuffer commands, TrackedBuffer& buffer, const Use& use) {
  if (!detail::BarrierBatch::allows(buffer, detail::buffer_access(use)))
    detail::BarrierBatch::use_alone(device, commands, buffer, use);
}

/// Records the barrier that the next use of one image needs, if any. Call it outside a render pass.
template <class Device>
inline void use_as(const Device& device, vk::CommandBuffer commands, TrackedImage& image, const Use& use) {
  if (!detail::BarrierBatch::allows(image, detail::image_access(use)))
    detail::BarrierBatch::use_alone(device, commands, image, use);
}

/// Records the release of a queue family ownership transfer, in a command buffer of `from`. List each resource with its
/// first use on `to`. The next `use_as` records the acquire, and its submit must wait for this submit at all stages.
/// Records nothing if both queues have the same family.
template <class Device>
void release_ownership(const Device& device, vk::CommandBuffer commands, const Queue& from, const Queue& to,
                       detail::List<ResourceUse> uses) {
  if (from.family != to.family) detail::BarrierBatch{device, commands}.release(uses, from.family, to.family);
}

/// Returns the subpass dependency between two uses of an attachment, by the rules of `use_as`.
/// A dependency between two subpasses is by region if `to` accesses only attachments.
[[nodiscard]] constexpr vk::SubpassDependency subpass_dependency(const Use& from, const Use& to,
                                                                 std::uint32_t from_subpass = VK_SUBPASS_EXTERNAL,
                                                                 std::uint32_t to_subpass = 0) {
  const detail::Dependency needed = detail::AccessState{detail::image_access(from)}.advance(detail::image_access(to));
  const vk::AccessFlags2 attachments =
      use::color_attachment.access | use::depth_attachment.access | use::input_attachment.access;
  const bool by_region = from_subpass != VK_SUBPASS_EXTERNAL && to_subpass != VK_SUBPASS_EXTERNAL &&
                         (to.access & attachments) == to.access;
  return {from_subpass,
          to_subpass,
          vk::PipelineStageFlags{legacy_stages(detail::raw(from.stages), SyncScope::source)},
          vk::PipelineStageFlags{legacy_stages(detail::raw(to.stages), SyncScope::destination)},
          vk::AccessFlags{legacy_access(needed.source.access)},
          vk::AccessFlags{legacy_access(needed.destination.access)},
          by_region ? vk::DependencyFlagBits::eByRegion : vk::DependencyFlags{}};
}

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/barrier_batch.ipp"
#endif
