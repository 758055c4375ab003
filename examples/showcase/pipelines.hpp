// Render passes and pipelines.
#pragma once

#include <array>
#include <span>
#include <vkeel/extras/or_throw.hpp>
#include <vkeel/vkeel.hpp>

#include "assets.hpp"

inline constexpr vk::Format depth_format = vk::Format::eD16Unorm;  // The only one that every device must have.

/// It leaves the colour image's layout and synchronisation to barriers. Nothing is loaded, so draw every pixel.
[[nodiscard]] inline vkeel::Unique<vk::RenderPass> make_pass(const vkeel::Gpu& gpu, vk::Format format,
                                                             bool with_depth) {
  using Load = vk::AttachmentLoadOp;
  using Store = vk::AttachmentStoreOp;
  const vk::AttachmentReference color{0, vk::ImageLayout::eColorAttachmentOptimal};
  const vk::AttachmentReference depth{1, vk::ImageLayout::eDepthStencilAttachmentOptimal};
  const auto describe = [](vk::Format of, Load load, Store store, vk::ImageLayout layout) {
    return vk::AttachmentDescription{
        {}, of, vk::SampleCountFlagBits::e1, load, store, Load::eDontCare, Store::eDontCare, layout, layout};
  };
  const std::array attachments{describe(format, Load::eDontCare, Store::eStore, color.layout),
                               describe(depth_format, Load::eClear, Store::eDontCare, depth.layout)};
  const auto subpass =
      vk::SubpassDescription{}.setColorAttachments(color).setPDepthStencilAttachment(with_depth ? &depth : nullptr);
  return gpu.device.createRenderPassUnique({{}, with_depth ? 2U : 1U, attachments.data(), 1, &subpass}, gpu.allocator,
                                           gpu.dispatch());
}

enum class Kind { mesh, screen, overlay };

[[nodiscard]] inline vkeel::Unique<vk::Pipeline> make_pipeline(const vkeel::Gpu& gpu, vk::PipelineCache cache,
                                                               vk::PipelineLayout layout, vk::RenderPass pass,
                                                               Kind kind, std::span<const std::uint32_t> vertex_code,
                                                               std::span<const std::uint32_t> fragment_code) {
  const auto vertex = or_throw(vkeel::ShaderModule::create(gpu, vertex_code));
  const auto fragment = or_throw(vkeel::ShaderModule::create(gpu, fragment_code));
  const std::array<vk::PipelineShaderStageCreateInfo, 2> stages{vertex.stage_info(), fragment.stage_info()};
  const vk::VertexInputBindingDescription binding{0, sizeof(Vec3)};
  const vk::VertexInputAttributeDescription position{0, 0, vk::Format::eR32G32B32Sfloat};
  const std::uint32_t inputs = kind == Kind::mesh ? 1 : 0;
  const vk::PipelineVertexInputStateCreateInfo input{{}, inputs, &binding, inputs, &position};
  const vk::PipelineInputAssemblyStateCreateInfo assembly{{}, vk::PrimitiveTopology::eTriangleList};
  const vk::PipelineViewportStateCreateInfo viewport{{}, 1, nullptr, 1, nullptr};
  const auto raster = vk::PipelineRasterizationStateCreateInfo{}.setLineWidth(1);
  const vk::PipelineMultisampleStateCreateInfo samples;
  const vk::PipelineDepthStencilStateCreateInfo depth{{}, VK_TRUE, VK_TRUE, vk::CompareOp::eLessOrEqual};
  vk::PipelineColorBlendAttachmentState over{kind == Kind::overlay, vk::BlendFactor::eOne,
                                             vk::BlendFactor::eOneMinusSrcAlpha};
  over.setDstAlphaBlendFactor(vk::BlendFactor::eOne).setColorWriteMask(~vk::ColorComponentFlags{});
  const auto blend = vk::PipelineColorBlendStateCreateInfo{}.setAttachments(over);
  const std::array changing{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
  const vk::PipelineDynamicStateCreateInfo dynamic{{}, changing};
  const vk::GraphicsPipelineCreateInfo info{{},       stages, &input, &assembly, nullptr, &viewport, &raster,
                                            &samples, &depth, &blend, &dynamic,  layout,  pass};
  return std::move(gpu.device.createGraphicsPipelineUnique(cache, info, gpu.allocator, gpu.dispatch()).value);
}
