// One pipeline that draws into the swapchain, in plain Vulkan 1.0. The examples share it. Failures throw.
#pragma once

#include <array>
#include <cstdint>
#include <vkeel/extras/or_throw.hpp>

#include "screen.hpp"

/// The shaders take no vertex input, and share one block of push constants. Faces that are anticlockwise are culled.
class Pass {
 public:
  /// A game gives a `vkeel::PipelineCache`, which lasts between launches. Without one it keeps a cache in memory.
  Pass(const vkeel::Gpu& gpu, vkeel::SpirvCode vertex, vkeel::SpirvCode fragment, vk::PipelineCache cache = {})
      : device_(gpu.device),
        table_(gpu.dispatch()),
        own_cache_(cache ? vkeel::Unique<vk::PipelineCache>{} : device_.createPipelineCacheUnique({}, nullptr, table_)),
        cache_(cache ? cache : *own_cache_),
        vertex_(or_throw(vkeel::ShaderModule::create(gpu, vertex))),
        fragment_(or_throw(vkeel::ShaderModule::create(gpu, fragment))) {
    const vk::PushConstantRange range{stages, 0, 128};
    layout_ = device_.createPipelineLayoutUnique({{}, {}, range}, nullptr, table_);
  }

  /// Clears the frame's image, and sets a viewport and a scissor that cover it. End it with `Screen::end`.
  void begin(vkeel::FrameLoop& loop, const vkeel::Frame& frame) {
    const vk::FrontFace front = frame.rotation().front_face(vk::FrontFace::eClockwise);
    if (screen_.prepare(loop, frame) || front != front_) {
      loop.retire(std::move(pipeline_));
      front_ = front;
      pipeline_ = make_pipeline();
    }
    screen_.begin(frame);
    frame.commands().bindPipeline(vk::PipelineBindPoint::eGraphics, *pipeline_, table_);
  }

  template <class Push>
  void draw(const vkeel::Frame& frame, const Push& push, std::uint32_t vertices, std::uint32_t first = 0) const {
    frame.commands().pushConstants(*layout_, stages, 0, sizeof push, &push, table_);
    frame.commands().draw(vertices, 1, first, 0, table_);
  }

 private:
  static constexpr auto stages = vk::ShaderStageFlagBits::eVertex | vk::ShaderStageFlagBits::eFragment;

  [[nodiscard]] vkeel::Unique<vk::Pipeline> make_pipeline() const {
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
    const vk::GraphicsPipelineCreateInfo info{{},       shaders, &input, &assembly, nullptr,  &viewport,     &raster,
                                              &samples, nullptr, &blend, &dynamic,  *layout_, screen_.pass()};
    return device_.createGraphicsPipelineUnique(cache_, info, nullptr, table_).value;
  }

  vk::Device device_;
  const vkeel::Dispatcher& table_;
  vkeel::Unique<vk::PipelineCache> own_cache_;
  vk::PipelineCache cache_;
  vkeel::ShaderModule vertex_;
  vkeel::ShaderModule fragment_;
  vk::FrontFace front_ = vk::FrontFace::eClockwise;
  vkeel::Unique<vk::PipelineLayout> layout_;
  Screen screen_;
  vkeel::Unique<vk::Pipeline> pipeline_;
};
