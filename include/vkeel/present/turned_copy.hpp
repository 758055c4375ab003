// For a renderer that draws off screen: copies its image to the frame turned, scaled and encoded for the swapchain. A
// blit cannot turn it. It needs Vulkan 1.0 and no shader compiler. vkeel.hpp leaves it out.
//
//   vkeel::TurnedCopy copy{gpu};      // before the loop, which waits for the GPU when it goes
//   draw(scene, frame->rotation().drawn_extent());
//   auto done = copy.record(*frame, {.view = scene.view, .image = scene.image, .last_use =
//   vkeel::use::compute_storage});
#pragma once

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
/// It makes a pipeline for each swapchain format when that is first met. Destroying it does not wait for the GPU.
/// Make one for each window. One thread at a time.
class TurnedCopy {
 public:
  /// Copies the `Gpu` and makes no Vulkan call.
  explicit TurnedCopy(const Gpu& gpu) : pipelines_(gpu) {}

  /// Once in a frame, outside any render pass. It leaves the frame's image in `use::color_attachment`, for an overlay.
  /// A frame with no image is left alone.
  [[nodiscard]] Result<> record(const Frame& frame, const CopySource& source) {
    if (!frame.has_image()) return {};
    return record(frame, frame.swapchain(), frame.image_index(), frame.commands(), frame.slot(), source,
                  [&] { frame.transition(use::color_attachment); });
  }

  /// The same for an engine with its own submits, as the image's first use. The GPU must have finished the last copy
  /// that had this `slot`, which is below 8.
  [[nodiscard]] Result<> record(Swapchain& swapchain, const SwapchainImage& image, vk::CommandBuffer commands,
                                std::uint32_t slot, const CopySource& source) {
    return record(swapchain, swapchain.info(), image.index, commands, slot, source, [&] {
      pipeline_barrier(pipelines_.gpu(), commands,
                       image_barrier(image.image, Use{image.wait.stages}, use::color_attachment));
    });
  }

 private:
  template <class Keeper, class Transition>
  Result<> record(Keeper& keeper, const SwapchainInfo& info, std::uint32_t index, vk::CommandBuffer commands,
                  std::uint32_t slot, const CopySource& source, const Transition& transition) {
    if (!source.view || slot >= detail::CopyPipelines::slots ||
        !(info.usage & vk::ImageUsageFlagBits::eColorAttachment)) {
      return Error{ErrorCode::invalid_argument,
                   "a turned copy needs a view, a slot below 8, and a swapchain with colour attachment usage"};
    }
    const Result<const detail::CopyPipelines::ForFormat*> made = pipelines_.for_format(info.format);
    if (!made) return made.error();
    const auto framebuffers =
        keeper.per_swapchain([&](const SwapchainInfo& all) { return pipelines_.framebuffers(**made, all); });
    if (!framebuffers) return framebuffers.error();
    if (source.image)
      pipeline_barrier(pipelines_.gpu(), commands, image_barrier(source.image, source.last_use, use::fragment_sampled));
    transition();
    pipelines_.bind(commands, slot, source.view, source.nearest);
    pipelines_.draw(commands, **made, (**framebuffers)[index].handle(), info,
                    detail::CopyConstants::of(info, source.extent, source.white_nits, source.is_encoded));
    return {};
  }

  detail::CopyPipelines pipelines_;
};

}  // namespace vkeel
