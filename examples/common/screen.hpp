// A render pass that clears the swapchain's image and leaves it ready to present, in plain Vulkan 1.0.
#pragma once

#include <array>
#include <vector>
#include <vkeel/vkeel.hpp>

class Screen {
 public:
  /// True if the render pass is new, so that pipelines must be made for it. The format seldom changes.
  bool prepare(vkeel::FrameLoop& loop, const vkeel::Frame& frame) {
    if (pass_ && frame.swapchain().format == format_) return false;
    loop.retire(std::move(pass_));  // Frames in flight still use it.
    format_ = frame.swapchain().format;
    pass_ = make_pass(frame.gpu());
    return true;
  }

  [[nodiscard]] vk::RenderPass pass() const { return *pass_; }

  /// Also sets a viewport and a scissor that cover the image.
  void begin(const vkeel::Frame& frame) const {
    const auto& framebuffers = frame.per_swapchain([&](const vkeel::SwapchainInfo& swapchain) {
      std::vector<vkeel::Unique<vk::Framebuffer>> made;
      for (const vk::ImageView& view : swapchain.views) {
        const vk::FramebufferCreateInfo info{{}, *pass_, view, swapchain.extent.width, swapchain.extent.height, 1};
        made.push_back(frame.gpu().device.createFramebufferUnique(info, nullptr, frame.dispatch()));
      }
      return made;
    });
    const vk::ClearValue background{std::array{0.01F, 0.02F, 0.04F, 1.0F}};
    const auto whole = frame.rotation().full_rect<vk::Rect2D>();
    frame.commands().beginRenderPass({*pass_, *framebuffers[frame.image_index()], whole, background},
                                     vk::SubpassContents::eInline, frame.dispatch());
    frame.commands().setViewport(0, frame.rotation().full_viewport<vk::Viewport>(), frame.dispatch());
    frame.commands().setScissor(0, whole, frame.dispatch());
  }

  static void end(const vkeel::Frame& frame) { frame.commands().endRenderPass(frame.dispatch()); }

 private:
  [[nodiscard]] vkeel::Unique<vk::RenderPass> make_pass(const vkeel::Gpu& gpu) const {
    vk::AttachmentDescription color{{}, format_};
    color.loadOp = vk::AttachmentLoadOp::eClear;
    color.stencilLoadOp = vk::AttachmentLoadOp::eDontCare;
    color.stencilStoreOp = vk::AttachmentStoreOp::eDontCare;
    color.finalLayout = vk::ImageLayout::ePresentSrcKHR;
    const vk::AttachmentReference reference{0, vk::ImageLayout::eColorAttachmentOptimal};
    const vk::SubpassDescription subpass{{}, vk::PipelineBindPoint::eGraphics, {}, reference};
    // The image is ready only at this stage, so the change of layout must wait for it too.
    constexpr auto output = vk::PipelineStageFlagBits::eColorAttachmentOutput;
    const vk::SubpassDependency acquired{
        VK_SUBPASS_EXTERNAL, 0, output, output, {}, vk::AccessFlagBits::eColorAttachmentWrite};
    return gpu.device.createRenderPassUnique({{}, color, subpass, acquired}, nullptr, gpu.dispatch());
  }

  vk::Format format_ = vk::Format::eUndefined;
  vkeel::Unique<vk::RenderPass> pass_;
};
