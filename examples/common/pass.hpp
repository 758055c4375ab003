// One render pass and one pipeline that draw into the swapchain, in plain Vulkan 1.0. The examples share it.
// Vulkan-Hpp throws when a call fails.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <vector>
#include <vkeel/vkeel.hpp>

template <class Handle>
using Unique = vk::UniqueHandle<Handle, vkeel::Dispatcher>;

/// The shaders take no vertex input, and share one block of push constants. Faces that are anticlockwise are culled.
class Pass {
 public:
  Pass(const vkeel::Gpu& gpu, vkeel::SpirvCode vertex, vkeel::SpirvCode fragment)
      : device_(gpu.device),
        table_(gpu.dispatch()),
        vertex_(make_module(gpu, vertex)),
        fragment_(make_module(gpu, fragment)) {
    const vk::PushConstantRange range{stages, 0, 128};
    layout_ = device_.createPipelineLayoutUnique({{}, {}, range}, nullptr, table_);
  }

  /// Clears the frame's image, and sets a viewport and a scissor that cover it.
  void begin(vkeel::FrameLoop& loop, const vkeel::Frame& frame) {
    const vkeel::Rotation& rotation = frame.rotation();
    const vk::FrontFace front = rotation.front_face(vk::FrontFace::eClockwise);
    // These two seldom change. When one does, frames in flight still use the old pipeline.
    if (!pipeline_ || frame.swapchain().format != format_ || front != front_) {
      loop.retire(std::move(pipeline_));
      loop.retire(std::move(pass_));
      format_ = frame.swapchain().format;
      front_ = front;
      pass_ = make_pass();
      pipeline_ = make_pipeline();
    }
    const auto& framebuffers =
        frame.per_swapchain([this](const vkeel::SwapchainInfo& swapchain) { return make_framebuffers(swapchain); });

    const vk::ClearValue background{std::array{0.01F, 0.02F, 0.04F, 1.0F}};
    const auto whole = rotation.full_rect<vk::Rect2D>();
    const vk::CommandBuffer commands = frame.commands();
    commands.beginRenderPass({*pass_, *framebuffers[frame.image_index()], whole, background},
                             vk::SubpassContents::eInline, table_);
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipeline_, table_);
    commands.setViewport(0, rotation.full_viewport<vk::Viewport>(), table_);
    commands.setScissor(0, whole, table_);
  }

  template <class Push>
  void draw(const vkeel::Frame& frame, const Push& push, std::uint32_t vertices, std::uint32_t first = 0) const {
    frame.commands().pushConstants(*layout_, stages, 0, sizeof push, &push, table_);
    frame.commands().draw(vertices, 1, first, 0, table_);
  }

  void end(const vkeel::Frame& frame) const { frame.commands().endRenderPass(table_); }

 private:
  static constexpr auto stages = vk::ShaderStageFlagBits::eVertex | vk::ShaderStageFlagBits::eFragment;

  [[nodiscard]] Unique<vk::RenderPass> make_pass() const {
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
    return device_.createRenderPassUnique({{}, color, subpass, acquired}, nullptr, table_);
  }

  [[nodiscard]] static vkeel::ShaderModule make_module(const vkeel::Gpu& gpu, vkeel::SpirvCode code) {
    vkeel::Result<vkeel::ShaderModule> made = vkeel::ShaderModule::create(gpu, code);
    if (!made) throw std::runtime_error{made.error().message()};
    return *std::move(made);
  }

  [[nodiscard]] Unique<vk::Pipeline> make_pipeline() const {
    const std::array shaders{vertex_.stage_info(), fragment_.stage_info()};
    const vk::PipelineVertexInputStateCreateInfo input;
    const vk::PipelineInputAssemblyStateCreateInfo assembly{{}, vk::PrimitiveTopology::eTriangleList};
    const vk::PipelineViewportStateCreateInfo viewport{{}, 1, nullptr, 1, nullptr};
    const auto raster = vk::PipelineRasterizationStateCreateInfo{}
                            .setLineWidth(1)
                            .setCullMode(vk::CullModeFlagBits::eBack)
                            .setFrontFace(front_);
    const vk::PipelineMultisampleStateCreateInfo samples;
    const auto opaque = vk::PipelineColorBlendAttachmentState{}.setColorWriteMask(vk::ColorComponentFlags{0xF});
    const auto blend = vk::PipelineColorBlendStateCreateInfo{}.setAttachments(opaque);
    const std::array changing{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
    const vk::PipelineDynamicStateCreateInfo dynamic{{}, changing};
    const vk::GraphicsPipelineCreateInfo info{{},       shaders, &input, &assembly, nullptr,  &viewport, &raster,
                                              &samples, nullptr, &blend, &dynamic,  *layout_, *pass_};
    return device_.createGraphicsPipelineUnique({}, info, nullptr, table_).value;
  }

  [[nodiscard]] std::vector<Unique<vk::Framebuffer>> make_framebuffers(const vkeel::SwapchainInfo& swapchain) const {
    std::vector<Unique<vk::Framebuffer>> framebuffers;
    for (const vk::ImageView& view : swapchain.views) {
      const vk::FramebufferCreateInfo info{{}, *pass_, view, swapchain.extent.width, swapchain.extent.height, 1};
      framebuffers.push_back(device_.createFramebufferUnique(info, nullptr, table_));
    }
    return framebuffers;
  }

  vk::Device device_;
  const vkeel::Dispatcher& table_;
  vkeel::ShaderModule vertex_;
  vkeel::ShaderModule fragment_;
  vk::Format format_ = vk::Format::eUndefined;
  vk::FrontFace front_ = vk::FrontFace::eClockwise;
  Unique<vk::PipelineLayout> layout_;
  Unique<vk::RenderPass> pass_;
  Unique<vk::Pipeline> pipeline_;
};
