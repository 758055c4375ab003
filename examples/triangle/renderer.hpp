// Draws a turning triangle with a render pass, so that it runs on Vulkan 1.0. It knows nothing of windows.
// Vulkan-Hpp throws when a call fails.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>
#include <vkeel/vkeel.hpp>

template <class Handle>
using Unique = vk::UniqueHandle<Handle, vkeel::Dispatcher>;

class Renderer {
 public:
  explicit Renderer(const vkeel::Gpu& gpu) : device_(gpu.device), table_(gpu.dispatch()) {
    const vk::PushConstantRange range{vk::ShaderStageFlagBits::eVertex, 0, sizeof(Push)};
    layout_ = device_.createPipelineLayoutUnique({{}, {}, range}, nullptr, table_);
  }

  void draw(vkeel::FrameLoop& loop, const vkeel::Frame& frame) {
    // The format seldom changes. When it does, frames in flight still use the old pipeline.
    if (frame.swapchain().format != format_) {
      loop.retire(std::move(pipeline_));
      loop.retire(std::move(pass_));
      format_ = frame.swapchain().format;
      pass_ = make_pass();
      pipeline_ = make_pipeline();
    }
    const auto& framebuffers =
        frame.per_swapchain([this](const vkeel::SwapchainInfo& swapchain) { return make_framebuffers(swapchain); });

    const vkeel::Rotation& rotation = frame.rotation();
    const Push push{rotation.shader_data(), static_cast<float>(frame.number() % 720) * 0.00872665F};
    const vk::ClearValue background{std::array{0.01F, 0.02F, 0.04F, 1.0F}};
    const auto whole = rotation.full_rect<vk::Rect2D>();

    const vk::CommandBuffer commands = frame.commands();
    commands.beginRenderPass({*pass_, *framebuffers[frame.image_index()], whole, background},
                             vk::SubpassContents::eInline, table_);
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipeline_, table_);
    commands.setViewport(0, rotation.full_viewport<vk::Viewport>(), table_);
    commands.setScissor(0, whole, table_);
    commands.pushConstants(*layout_, vk::ShaderStageFlagBits::eVertex, 0, sizeof push, &push, table_);
    commands.draw(3, 1, 0, 0, table_);
    commands.endRenderPass(table_);
  }

 private:
  struct Push {
    vkeel::ShaderRotation rotation;
    float angle = 0;
  };

  static constexpr std::uint32_t vertex_words[] = {
#include "triangle.vert.inc"
  };
  static constexpr std::uint32_t fragment_words[] = {
#include "triangle.frag.inc"
  };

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

  [[nodiscard]] Unique<vk::ShaderModule> make_module(std::span<const std::uint32_t> words) const {
    return device_.createShaderModuleUnique({{}, words.size_bytes(), words.data()}, nullptr, table_);
  }

  [[nodiscard]] Unique<vk::Pipeline> make_pipeline() const {
    const auto vertex = make_module(vertex_words);
    const auto fragment = make_module(fragment_words);
    const std::array stages{
        vk::PipelineShaderStageCreateInfo{{}, vk::ShaderStageFlagBits::eVertex, *vertex, "main"},
        vk::PipelineShaderStageCreateInfo{{}, vk::ShaderStageFlagBits::eFragment, *fragment, "main"}};
    const vk::PipelineVertexInputStateCreateInfo input;
    const vk::PipelineInputAssemblyStateCreateInfo assembly{{}, vk::PrimitiveTopology::eTriangleList};
    const vk::PipelineViewportStateCreateInfo viewport{{}, 1, nullptr, 1, nullptr};
    const auto raster = vk::PipelineRasterizationStateCreateInfo{}.setLineWidth(1);
    const vk::PipelineMultisampleStateCreateInfo samples;
    const auto opaque = vk::PipelineColorBlendAttachmentState{}.setColorWriteMask(vk::ColorComponentFlags{0xF});
    const auto blend = vk::PipelineColorBlendStateCreateInfo{}.setAttachments(opaque);
    const std::array changing{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
    const vk::PipelineDynamicStateCreateInfo dynamic{{}, changing};
    const vk::GraphicsPipelineCreateInfo info{{},       stages,  &input, &assembly, nullptr,  &viewport, &raster,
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
  vk::Format format_ = vk::Format::eUndefined;
  Unique<vk::PipelineLayout> layout_;
  Unique<vk::RenderPass> pass_;
  Unique<vk::Pipeline> pipeline_;
};
