// A pre-rotation blit for a renderer that draws off screen. It rotates, scales and encodes an image for the swapchain,
// whereas vkCmdBlitImage cannot rotate. It needs only Vulkan 1.0 and no shader compiler. vkeel.hpp does not include it.
//
//   vkeel::TurnedCopy copy{gpu};
//   draw(scene, frame->rotation().drawn_extent());
//   auto done = copy.record(*frame, {.view = scene.view, .image = scene.image, .last_use = use::compute_storage});
#pragma once

#include <memory>

#include "detail/copy_pipelines.hpp"
#include "frame.hpp"
#include "swapchain.hpp"

namespace vkeel {

/// The source of a `TurnedCopy`: an upright image with sampled usage, whose colours have sRGB primaries.
struct CopySource {
  vk::ImageView view{};  ///< The view to sample. It is required.
  /// The optional image, for a barrier from `last_use` to `use::fragment_sampled`. If it is null, record that yourself.
  vk::Image image{};
  Use last_use = use::color_attachment;  ///< The image's last use. It is ignored without `image`.
  vk::Extent2D extent{};                 ///< The size of the drawn area at the top left. Empty means the whole image.
  /// Whether sampling returns sRGB-encoded values instead of linear light, as an 8-bit UNORM image usually does.
  bool is_encoded = false;
  bool nearest = false;  ///< Whether to use nearest filtering, for pixel art and for formats that cannot be filtered.
  /// The HDR luminance of the value 1, in nits. 0 means 203 for HDR10, and no scaling for scRGB.
  float white_nits = 0;
};

/// A pre-rotation blit, which rotates, scales and encodes an upright image into the swapchain image.
/// The object creates a pipeline at the first use of each swapchain format. It serves any number of windows and of
/// images in a frame. You may destroy it at any time, because the resources that frames use are destroyed with their
/// swapchain. Use it from one thread at a time.
class TurnedCopy {
 public:
  /// Copies the `Gpu` and makes no Vulkan call.
  explicit TurnedCopy(const Gpu& gpu) : pipelines_(std::make_shared<detail::CopyPipelines>(gpu)) {}

  /// Records the copy. Call it outside any render pass. The frame's image is left in `use::color_attachment`, ready for
  /// an overlay. Does nothing if the frame has no image.
  [[nodiscard]] Result<> record(const Frame& frame, const CopySource& source) {
    if (!frame.has_image()) return {};
    return record(*frame.state_->target, frame.image_index(), frame.commands(), frame.slot(), source,
                  [&] { frame.transition(use::color_attachment); });
  }

  /// Records the copy for an engine with its own submits. The copy must be the first use of the swapchain image.
  /// `slot` must be below 8, and the GPU must have finished the previous frame that had this slot.
  [[nodiscard]] Result<> record(Swapchain& swapchain, const SwapchainImage& image, vk::CommandBuffer commands,
                                std::uint32_t slot, const CopySource& source) {
    if (image.index >= swapchain.info().images.size())
      return Error{ErrorCode::invalid_argument, "TurnedCopy needs the last acquired image"};
    return record(swapchain.target(), image.index, commands, slot, source, [&] {
      // An earlier copy of this frame may have drawn to it.
      const Use from{image.wait.stages | use::color_attachment.stages, vk::AccessFlagBits2::eColorAttachmentWrite};
      pipeline_barrier(pipelines_->gpu(), commands, image_barrier(image.image, from, use::color_attachment));
    });
  }

 private:
  template <class Transition>
  Result<> record(detail::RenderTarget& target, std::uint32_t index, vk::CommandBuffer commands, std::uint32_t slot,
                  const CopySource& source, const Transition& transition) {
    const SwapchainInfo& info = target.info;
    if (!source.view || slot >= detail::CopyPipelines::slots ||
        !(info.usage & vk::ImageUsageFlagBits::eColorAttachment)) {
      return Error{ErrorCode::invalid_argument,
                   "TurnedCopy needs a view, a slot below 8, and a swapchain with colour attachment usage"};
    }
    const Result<const detail::CopyPipelines::ForFormat*> made = pipelines_->for_format(info.format);
    if (!made) return made.error();
    // As the key, the pipelines live for as long as frames can use them.
    const auto kept = target.dependents.get(
        pipelines_, [&](const SwapchainInfo& all) { return pipelines_->for_swapchain(**made, all); }, info);
    if (!kept) return kept.error();
    const Result<VkDescriptorSet> set = pipelines_->next_set((*kept)->by_slot[slot], target.presents);
    if (!set) return set.error();

    if (source.image)
      pipeline_barrier(pipelines_->gpu(), commands,
                       image_barrier(source.image, source.last_use, use::fragment_sampled));
    transition();
    pipelines_->bind(commands, *set, source.view, source.nearest);
    pipelines_->draw(commands, **made, (*kept)->framebuffers[index].handle(), info,
                     detail::CopyConstants::of(info, source.extent, source.white_nits, source.is_encoded));
    return {};
  }

  std::shared_ptr<detail::CopyPipelines> pipelines_;
};

}  // namespace vkeel
