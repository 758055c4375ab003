// The resources and pipelines that run a random program's commands on a driver. It records no barrier.
#pragma once

#include <deque>
#include <vkeel/shader/shader_module.hpp>

#include "../rig.hpp"
#include "mix.comp.hpp"
#include "paint.comp.hpp"
#include "plain.frag.hpp"
#include "plain.vert.hpp"
#include "program.hpp"
#include "sampling.frag.hpp"
#include "sampling.vert.hpp"

namespace tracking {

using vkeel::Unique;
inline constexpr vk::Format color_format = vk::Format::eR32Uint;
inline constexpr vk::Format depth_format = vk::Format::eD16Unorm;

struct Pipelines {
  using Type = vk::DescriptorType;
  static constexpr std::array types{Type::eUniformBuffer, Type::eCombinedImageSampler, Type::eStorageBuffer,
                                    Type::eStorageImage};
  const vkeel::Gpu& gpu;
  Unique<vk::Sampler> sampler = gpu.device.createSamplerUnique({}, nullptr, gpu.dispatch());
  Unique<vk::DescriptorSetLayout> set_layout;
  Unique<vk::PipelineLayout> layout;
  Unique<vk::Pipeline> mix, paint;
  Unique<vk::RenderPass> passes[3];
  Unique<vk::Pipeline> draws[3][2];  ///< By the pass, and by whether the vertex shader samples.

  explicit Pipelines(const vkeel::Gpu& given) : gpu(given) {
    std::array<vk::DescriptorSetLayoutBinding, types.size()> bindings;
    for (std::uint32_t i = 0; i < types.size(); ++i) bindings[i] = {i, types[i], 1, vk::ShaderStageFlagBits::eAll};
    set_layout = gpu.device.createDescriptorSetLayoutUnique({{}, bindings}, nullptr, gpu.dispatch());
    layout = gpu.device.createPipelineLayoutUnique({{}, *set_layout}, nullptr, gpu.dispatch());
    mix = compute(shaders::mix_comp);
    paint = compute(shaders::paint_comp);
    for (std::size_t i = 0; i < std::size(passes); ++i) {
      passes[i] = pass(static_cast<Pass>(i));
      draws[i][0] = graphics(*passes[i], shaders::plain_vert, shaders::sampling_frag);
      draws[i][1] = graphics(*passes[i], shaders::sampling_vert, shaders::plain_frag);
    }
  }

  [[nodiscard]] Unique<vk::Pipeline> compute(vkeel::SpirvCode code) const {
    const auto shader = test::must(vkeel::ShaderModule::create(gpu, code));
    return gpu.device.createComputePipelineUnique({}, {{}, shader.stage_info(), *layout}, nullptr, gpu.dispatch())
        .value;
  }

  [[nodiscard]] Unique<vk::RenderPass> pass(Pass kind) const {
    using Load = vk::AttachmentLoadOp;
    const vk::AttachmentReference color{0, Layout::eColorAttachmentOptimal};
    const vk::AttachmentReference depth{1, Layout::eDepthStencilAttachmentOptimal};
    std::array attachments{vk::AttachmentDescription{{}, color_format}, vk::AttachmentDescription{{}, depth_format}};
    attachments[0].setLoadOp(kind == Pass::loads ? Load::eLoad : Load::eClear).setInitialLayout(color.layout);
    attachments[0].setFinalLayout(kind == Pass::hands_on ? Layout::eShaderReadOnlyOptimal : color.layout);
    attachments[1].setLoadOp(Load::eClear).setInitialLayout(depth.layout).setFinalLayout(depth.layout);
    attachments[1].setStencilLoadOp(Load::eDontCare);
    const auto subpass = vk::SubpassDescription{}.setColorAttachments(color).setPDepthStencilAttachment(&depth);
    vk::RenderPassCreateInfo info{{}, attachments, subpass};
    if (kind == Pass::hands_on) info.setDependencies(handing_on);
    return gpu.device.createRenderPassUnique(info, nullptr, gpu.dispatch());
  }

  [[nodiscard]] Unique<vk::Pipeline> graphics(vk::RenderPass in, vkeel::SpirvCode first,
                                              vkeel::SpirvCode second) const {
    const auto vertex = test::must(vkeel::ShaderModule::create(gpu, first));
    const auto fragment = test::must(vkeel::ShaderModule::create(gpu, second));
    const std::array stages{vertex.stage_info(), fragment.stage_info()};
    const vk::VertexInputBindingDescription binding{0, 4};
    const vk::VertexInputAttributeDescription attribute{0, 0, color_format};
    const vk::PipelineVertexInputStateCreateInfo input{{}, binding, attribute};
    const vk::PipelineInputAssemblyStateCreateInfo assembly{{}, vk::PrimitiveTopology::eTriangleList};
    const vk::Viewport viewport{0, 0, side, side, 0, 1};
    const vk::PipelineViewportStateCreateInfo viewports{{}, 1, &viewport, 1};
    const auto raster = vk::PipelineRasterizationStateCreateInfo{}.setLineWidth(1);
    const vk::PipelineMultisampleStateCreateInfo samples;
    const vk::PipelineDepthStencilStateCreateInfo tests{{}, VK_TRUE, VK_TRUE, vk::CompareOp::eLess};
    const auto red = vk::PipelineColorBlendAttachmentState{}.setColorWriteMask(vk::ColorComponentFlagBits::eR);
    const auto blend = vk::PipelineColorBlendStateCreateInfo{}.setAttachments(red);
    const auto scissor = vk::DynamicState::eScissor;
    const vk::PipelineDynamicStateCreateInfo dynamic{{}, scissor};
    const vk::GraphicsPipelineCreateInfo info{{},       stages, &input, &assembly, nullptr, &viewports, &raster,
                                              &samples, &tests, &blend, &dynamic,  *layout, in};
    return gpu.device.createGraphicsPipelineUnique({}, info, nullptr, gpu.dispatch()).value;
  }
};

class Machine {
 public:
  Tracker::Buffers buffers;
  Tracker::Images images;

  Machine(const test::Rig& rig, const Pipelines& pipelines) : rig_(rig), pipelines_(pipelines) {
    using enum vk::BufferUsageFlagBits;
    using Usage = vk::ImageUsageFlagBits;
    for (const vk::DeviceSize size : {buffer_size, buffer_size, 2 * buffer_size})
      owned_buffers_.push_back(rig.buffer(size / 4, eUniformBuffer | eStorageBuffer | eVertexBuffer));
    for (std::uint32_t i = 0; i < buffer_count; ++i) buffers[i] = *owned_buffers_[std::min(i, 2U)].handle;
    for (std::uint32_t i = 0; i < image_count; ++i) {
      owned_images_.push_back(rig.image(color_format, {side, side},
                                        Usage::eSampled | Usage::eStorage | Usage::eColorAttachment, levels, layers));
    }
    owned_images_.push_back(rig.image(depth_format, {side, side}, Usage::eDepthStencilAttachment));
    for (std::size_t i = 0; i < images.size(); ++i) images[i] = *owned_images_[i].handle;
    std::array<vk::DescriptorPoolSize, Pipelines::types.size()> sizes;
    for (std::size_t i = 0; i < sizes.size(); ++i) sizes[i] = {Pipelines::types[i], most_sets};
    sets_ = device_.createDescriptorPoolUnique({{}, most_sets, sizes}, nullptr, d_);
  }

  [[nodiscard]] std::vector<std::uint32_t> words() const {
    std::vector<std::uint32_t> all;
    for (const test::Buffer& each : owned_buffers_) all.insert(all.end(), each.words.begin(), each.words.end());
    return all;
  }

  /// Once the GPU has finished.
  void forget_commands() {
    device_.resetDescriptorPool(*sets_, {}, d_);
    framebuffers_.clear();
    views_.clear();
  }

  void record(vk::CommandBuffer commands, const Command& c) {
    constexpr Layout reading = Layout::eTransferSrcOptimal;
    constexpr Layout writing = Layout::eTransferDstOptimal;
    const vk::Image source = images[c.source.image];
    const vk::Image target = images[c.target.image];
    const vk::DeviceSize from = Tracker::offset_of(c.from);
    const vk::DeviceSize to = Tracker::offset_of(c.to);
    const vk::ClearColorValue color{std::array{c.word, 0U, 0U, 0U}};
    const auto corners = [](const Part& part) {
      const auto size = static_cast<std::int32_t>(side >> part.level);
      return std::array{vk::Offset3D{}, vk::Offset3D{size, size, 1}};
    };
    const vk::ImageBlit blit{level_of(c.source, 0), corners(c.source), level_of(c.target, 0), corners(c.target)};
    switch (c.kind) {
      case Kind::fill: return commands.fillBuffer(buffers[c.to], to, buffer_size, c.word, d_);
      case Kind::copy: return commands.copyBuffer(buffers[c.from], buffers[c.to], {{from, to, buffer_size}}, d_);
      case Kind::upload:
        return commands.copyBufferToImage(buffers[c.from], target, writing, regions(c.target, from), d_);
      case Kind::download: return commands.copyImageToBuffer(source, reading, buffers[c.to], regions(c.source, to), d_);
      case Kind::clear: return commands.clearColorImage(target, writing, color, c.target.range(), d_);
      case Kind::blit: return commands.blitImage(source, reading, target, writing, blit, vk::Filter::eNearest, d_);
      case Kind::mix:
        bind(commands, *pipelines_.mix, {{0, c.from}, {2, c.to}}, 1, c.source);
        return commands.dispatch(1, 1, 1, d_);
      case Kind::paint:
        bind(commands, *pipelines_.paint, {{2, c.from}}, 3, c.target);
        return commands.dispatch(side >> c.target.level, side >> c.target.level, c.target.layer_count, d_);
      case Kind::draw: return draw(commands, c);
    }
  }

 private:
  static constexpr std::uint32_t most_sets = 64;

  static vk::ImageSubresourceLayers level_of(const Part& part, std::uint32_t index) {
    return {vk::ImageAspectFlagBits::eColor, part.level + index, part.layer, part.layer_count};
  }

  static std::vector<vk::BufferImageCopy> regions(const Part& part, vk::DeviceSize offset) {
    std::vector<vk::BufferImageCopy> all;
    for (std::uint32_t i = 0; i < part.level_count; ++i) {
      const std::uint32_t size = side >> (part.level + i);
      all.push_back({offset, 0, 0, level_of(part, i), {}, {size, size, 1}});
      offset += vk::DeviceSize{4} * size * size * part.layer_count;
    }
    return all;
  }

  vk::ImageView view(const Part& part) {
    const vk::Format format = part.image < image_count ? color_format : depth_format;
    const vk::ImageViewCreateInfo info{{}, images[part.image], vk::ImageViewType::e2DArray, format, {}, part.range()};
    return *views_.emplace_back(device_.createImageViewUnique(info, nullptr, d_));
  }

  /// `bound` has pairs of a binding and a buffer.
  void bind(vk::CommandBuffer commands, vk::Pipeline pipeline,
            std::vector<std::pair<std::uint32_t, std::uint32_t>> bound, std::uint32_t image_binding, const Part& part,
            vk::PipelineBindPoint point = vk::PipelineBindPoint::eCompute) {
    const vk::DescriptorSet set = device_.allocateDescriptorSets({*sets_, *pipelines_.set_layout}, d_).front();
    // An old lavapipe crashes on a binding that was never written, even if no shader uses it.
    bound.insert(bound.begin(), {{0, 0}, {2, 0}});
    for (const auto& [binding, buffer] : bound) {
      const vk::DescriptorBufferInfo info{buffers[buffer], Tracker::offset_of(buffer), buffer_size};
      device_.updateDescriptorSets(vk::WriteDescriptorSet{set, binding, 0, Pipelines::types[binding], {}, info}, {},
                                   d_);
    }
    for (const std::uint32_t binding : {1U, 3U}) {
      const vk::DescriptorImageInfo info{*pipelines_.sampler, view(binding == image_binding ? part : Part{0, 0, 1}),
                                         binding == 1 ? Layout::eShaderReadOnlyOptimal : Layout::eGeneral};
      device_.updateDescriptorSets(vk::WriteDescriptorSet{set, binding, 0, Pipelines::types[binding], info}, {}, d_);
    }
    commands.bindPipeline(point, pipeline, d_);
    commands.bindDescriptorSets(point, *pipelines_.layout, 0, set, {}, d_);
  }

  void draw(vk::CommandBuffer commands, const Command& c) {
    const auto which = static_cast<std::size_t>(c.pass);
    const vk::RenderPass pass = *pipelines_.passes[which];
    const std::uint32_t size = side >> c.target.level;
    const std::array attachments{view(c.target), view(depth_part)};
    framebuffers_.push_back(device_.createFramebufferUnique({{}, pass, attachments, size, size, 1}, nullptr, d_));
    const std::array<vk::ClearValue, 2> clear{vk::ClearValue{}, vk::ClearDepthStencilValue{1}};
    const vk::Rect2D area{{}, {size, size}};
    commands.beginRenderPass({pass, *framebuffers_.back(), area, clear}, vk::SubpassContents::eInline, d_);
    bind(commands, *pipelines_.draws[which][c.samples_in_vertex_shader ? 1 : 0], {{0, c.to}}, 1, c.source,
         vk::PipelineBindPoint::eGraphics);
    commands.bindVertexBuffers(0, buffers[c.from], Tracker::offset_of(c.from), d_);
    commands.setScissor(0, vk::Rect2D{{}, {1, size}}, d_);  // The other columns show what was loaded.
    commands.draw(3, 1, 0, 0, d_);
    commands.endRenderPass(d_);
  }

  const test::Rig& rig_;
  const Pipelines& pipelines_;
  vk::Device device_ = rig_.gpu.device;
  const vkeel::Dispatcher& d_ = rig_.table;
  std::vector<test::Buffer> owned_buffers_;
  std::vector<test::Image> owned_images_;
  Unique<vk::DescriptorPool> sets_;
  std::vector<Unique<vk::ImageView>> views_;
  std::vector<Unique<vk::Framebuffer>> framebuffers_;
};

}  // namespace tracking
