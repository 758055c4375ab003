// For a renderer that draws off screen: copies its image to the frame turned, scaled and encoded for the swapchain. A
// blit cannot turn it. It needs Vulkan 1.0 and no shader compiler. vkeel.hpp leaves it out.
//
//   vkeel::TurnedCopy copy{gpu};
//   draw(scene, frame->rotation().drawn_extent());
//   auto done = copy.record(*frame, {.view = scene.view, .image = scene.image, .last_use =
//   vkeel::use::compute_storage});
#pragma once

#include <memory>

#include "detail/copy_pipelines.hpp"
#include "frame.hpp"
#include "swapchain.hpp"

namespace vkeel {

/// An upright image with sampled usage, and colours with sRGB's primaries.
struct CopySource {
  vk::ImageView view{};  ///< Required.
  /// If it is given, a barrier from `last_use` leaves it in `use::fragment_sampled`. Otherwise it must be so already.
  vk::Image image{};
  Use last_use = use::color_attachment;  ///< Counts only with `image`.
  vk::Extent2D extent{};                 ///< The part at its top left that was drawn. Empty for all of it.
  bool is_encoded = false;  ///< It reads as sRGB values and not as linear light, as an 8-bit UNORM image usually does.
  bool nearest = false;     ///< For pixel art, and for formats that cannot be filtered.
  float white_nits = 0;     ///< What a value of 1 gets in HDR. 0 means 203 for HDR10, and leaves scRGB as it is.
};

/// Copies an upright image to the frame, turned, scaled and encoded.
/// It makes a pipeline for each swapchain format when that is first met. It serves any number of windows and of images
/// in a frame, and may be destroyed at any time: what frames use goes with their swapchain. One thread at a time.
class TurnedCopy {
 public:
  /// Copies the `Gpu` and makes no Vulkan call.
  explicit TurnedCopy(const Gpu& gpu) : pipelines_(std::make_shared<detail::CopyPipelines>(gpu)) {}

  /// Call it outside any render pass. It leaves the frame's image in `use::color_attachment`, for an overlay.
  /// A frame with no image is left alone.
  [[nodiscard]] Result<> record(const Frame& frame, const CopySource& source) {
    if (!frame.has_image()) return {};
    return record(*frame.state_->target, frame.image_index(), frame.commands(), frame.slot(), source,
                  [&] { frame.transition(use::color_attachment); });
  }

  /// The same for an engine with its own submits, as the image's first use. The GPU must have finished the last frame
  /// that had this `slot`, which is below 8.
  [[nodiscard]] Result<> record(Swapchain& swapchain, const SwapchainImage& image, vk::CommandBuffer commands,
                                std::uint32_t slot, const CopySource& source) {
    if (image.index >= swapchain.info().images.size())
      return Error{ErrorCode::invalid_argument, "a turned copy needs the image that acquire gave last"};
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
                   "a turned copy needs a view, a slot below 8, and a swapchain with colour attachment usage"};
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
