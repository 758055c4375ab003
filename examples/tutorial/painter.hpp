// painter.hpp
#pragma once

#include <vkeel/extras/or_throw.hpp>
#include <vkeel/vkeel.hpp>

#include "game.hpp"
#include "shape.frag.hpp"
#include "shape.vert.hpp"

class Painter {
 public:
  void draw(vkeel::FrameLoop& loop, const vkeel::Frame& frame, const Game& game) {
    const vkeel::Dispatcher& d = frame.dispatch();
    if (frame.swapchain().format != format_) {
      loop.retire(std::move(parts_));  // Frames in flight may still use the old ones.
      format_ = frame.swapchain().format;
      parts_ = make_parts(frame.gpu(), format_);
    }
    const auto& framebuffers = frame.per_swapchain([&](const vkeel::SwapchainInfo& swapchain) {
      std::vector<vkeel::Unique<vk::Framebuffer>> made;
      for (const vk::ImageView& view : swapchain.views) {
        const vk::FramebufferCreateInfo info{{}, *parts_.pass, view, swapchain.extent.width, swapchain.extent.height,
                                             1};
        made.push_back(frame.gpu().device.createFramebufferUnique(info, nullptr, d));
      }
      return made;
    });

    const vkeel::Rotation& rotation = frame.rotation();
    const auto whole = rotation.full_rect<vk::Rect2D>();
    const vk::ClearValue night{std::array{0.02F, 0.03F, 0.12F, 1.0F}};
    const vk::CommandBuffer commands = frame.commands();
    frame.transition(vkeel::use::color_attachment);
    commands.beginRenderPass({*parts_.pass, *framebuffers[frame.image_index()], whole, night},
                             vk::SubpassContents::eInline, d);
    commands.setViewport(0, rotation.full_viewport<vk::Viewport>(), d);
    commands.setScissor(0, whole, d);
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *parts_.pipeline, d);
    const VkExtent2D size = rotation.user_extent();
    for (const Shape& shape : game.shapes(static_cast<float>(size.width), static_cast<float>(size.height))) {
      const Push push{rotation.shader_data(), shape};
      commands.pushConstants(*parts_.layout, vk::ShaderStageFlagBits::eVertex, 0, sizeof push, &push, d);
      commands.draw(4, 1, 0, 0, d);
    }
    commands.endRenderPass(d);
  }

 private:
  struct Push {
    vkeel::ShaderRotation rotation;
    Shape shape;
  };
  struct Parts {
    vkeel::Unique<vk::RenderPass> pass;
    vkeel::Unique<vk::PipelineLayout> layout;
    vkeel::Unique<vk::Pipeline> pipeline;
  };

  // This is the Vulkan of your triangle.
  static Parts make_parts(const vkeel::Gpu& gpu, vk::Format format) {
    Parts parts;
    const vk::AttachmentReference use{0, vk::ImageLayout::eColorAttachmentOptimal};
    vk::AttachmentDescription color{{}, format, vk::SampleCountFlagBits::e1, vk::AttachmentLoadOp::eClear};
    color.stencilLoadOp = vk::AttachmentLoadOp::eDontCare;
    color.initialLayout = color.finalLayout = use.layout;
    const vk::SubpassDescription subpass{{}, vk::PipelineBindPoint::eGraphics, {}, use};
    parts.pass = gpu.device.createRenderPassUnique({{}, color, subpass}, nullptr, gpu.dispatch());
    const vk::PushConstantRange range{vk::ShaderStageFlagBits::eVertex, 0, sizeof(Push)};
    parts.layout = gpu.device.createPipelineLayoutUnique({{}, {}, range}, nullptr, gpu.dispatch());

    const auto vertex = or_throw(vkeel::ShaderModule::create(gpu, shaders::shape_vert));
    const auto fragment = or_throw(vkeel::ShaderModule::create(gpu, shaders::shape_frag));
    const std::array stages{vertex.stage_info(), fragment.stage_info()};
    const vk::PipelineVertexInputStateCreateInfo input;
    const vk::PipelineInputAssemblyStateCreateInfo strip{{}, vk::PrimitiveTopology::eTriangleStrip};
    const vk::PipelineViewportStateCreateInfo viewport{{}, 1, nullptr, 1, nullptr};
    const auto raster = vk::PipelineRasterizationStateCreateInfo{}.setLineWidth(1);
    const vk::PipelineMultisampleStateCreateInfo samples;
    const auto opaque = vk::PipelineColorBlendAttachmentState{}.setColorWriteMask(vk::ColorComponentFlags{0xF});
    const auto blend = vk::PipelineColorBlendStateCreateInfo{}.setAttachments(opaque);
    const std::array changing{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
    const vk::PipelineDynamicStateCreateInfo dynamic{{}, changing};
    const vk::GraphicsPipelineCreateInfo info{{},       stages,  &input, &strip,   nullptr,       &viewport,  &raster,
                                              &samples, nullptr, &blend, &dynamic, *parts.layout, *parts.pass};
    parts.pipeline = gpu.device.createGraphicsPipelineUnique({}, info, nullptr, gpu.dispatch()).value;
    return parts;
  }

  vk::Format format_ = vk::Format::eUndefined;
  Parts parts_;
};
