// The Vulkan objects behind `TurnedCopy`.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "../../core/detail/failure.hpp"
#include "../../core/detail/owned.hpp"
#include "../../core/gpu.hpp"
#include "../swapchain_options.hpp"
#include "turned_copy_shaders.hpp"

namespace vkeel::detail {

/// Laid out as in the two shaders.
struct CopyConstants {
  ShaderRotation rotation;
  Vec2 part;
  float white_nits;
  std::int32_t encoding;
  std::int32_t primaries;
  std::int32_t source_is_encoded;

  static CopyConstants of(const SwapchainInfo& info, vk::Extent2D part, float white_nits, bool is_encoded) {
    const auto space = static_cast<VkColorSpaceKHR>(info.color_space);
    const bool is_p3 =
        space == VK_COLOR_SPACE_DISPLAY_P3_NONLINEAR_EXT || space == VK_COLOR_SPACE_DISPLAY_P3_LINEAR_EXT;
    const int other_primaries = space == VK_COLOR_SPACE_BT2020_LINEAR_EXT ? 2 : 0;
    const float usual_white = info.encoding == Encoding::hdr10 ? 203 : 80;
    return {info.rotation.shader_data(),
            {static_cast<float>(part.width), static_cast<float>(part.height)},
            white_nits > 0 ? white_nits : usual_white,
            static_cast<std::int32_t>(info.encoding),
            is_p3 ? 1 : other_primaries,
            is_encoded ? 1 : 0};
  }
};

class CopyPipelines {
 public:
  static constexpr std::uint32_t slots = 8;

  struct ForFormat {
    vk::Format format{};
    Owned<vk::RenderPass> pass{};
    Owned<vk::Pipeline> pipeline{};
  };

  struct DescriptorSet {
    Owned<vk::DescriptorPool> pool{};
    VkDescriptorSet handle = VK_NULL_HANDLE;
  };
  /// One set for each copy of a frame.
  struct Slot {
    std::uint64_t frame = 0;
    std::size_t used = 0;
    std::vector<DescriptorSet> sets{};
  };
  struct ForSwapchain {
    std::vector<Owned<vk::Framebuffer>> framebuffers{};
    Slot by_slot[slots] = {};
  };

  explicit CopyPipelines(Gpu gpu) : gpu_(std::move(gpu)) {}

  [[nodiscard]] const Gpu& gpu() const { return gpu_; }

  /// The pointer lasts until the next call.
  [[nodiscard]] Result<const ForFormat*> for_format(vk::Format format) {
    for (const ForFormat& each : formats_) {
      if (each.format == format) return &each;
    }
    ForFormat made{format};
    VkResult result = layout_.handle() ? VK_SUCCESS : make_layout();
    if (result >= 0) result = make_pass(made);
    if (result >= 0) result = make_pipeline(made);
    if (result < 0) return call_failed("creating TurnedCopy's pipeline", result);
    return &formats_.emplace_back(std::move(made));
  }

  [[nodiscard]] Result<ForSwapchain> for_swapchain(const ForFormat& made, const SwapchainInfo& swapchain) const {
    ForSwapchain all;
    for (const vk::ImageView each : swapchain.views) {
      VkImageView view = raw(each);
      const VkFramebufferCreateInfo info{VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                         nullptr,
                                         0,
                                         raw(made.pass.handle()),
                                         1,
                                         &view,
                                         swapchain.extent.width,
                                         swapchain.extent.height,
                                         1};
      const VkResult result = all.framebuffers.emplace_back().create(gpu_, table().vkCreateFramebuffer, info);
      if (result < 0) return call_failed("vkCreateFramebuffer", result);
    }
    return all;
  }

  /// One that no copy of this frame has used.
  [[nodiscard]] Result<VkDescriptorSet> next_set(Slot& slot, std::uint64_t frame) const {
    if (std::exchange(slot.frame, frame) != frame) slot.used = 0;
    if (slot.used == slot.sets.size()) {
      DescriptorSet set;
      const VkDescriptorPoolSize size{sampled, 1};
      const VkDescriptorPoolCreateInfo pool{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &size};
      VkResult result = set.pool.create(gpu_, table().vkCreateDescriptorPool, pool);
      VkDescriptorSetLayout set_layout = raw(set_layout_.handle());
      const VkDescriptorSetAllocateInfo one{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr,
                                            raw(set.pool.handle()), 1, &set_layout};
      if (result >= 0) result = table().vkAllocateDescriptorSets(raw(gpu_.device), &one, &set.handle);
      if (result < 0) return call_failed("creating TurnedCopy's descriptor set", result);
      slot.sets.push_back(std::move(set));
    }
    return slot.sets[slot.used++].handle;
  }

  void bind(vk::CommandBuffer commands, VkDescriptorSet set, vk::ImageView view, bool nearest) const {
    const VkDescriptorImageInfo image{raw(samplers_[nearest ? 0 : 1].handle()), raw(view),
                                      VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const VkWriteDescriptorSet write{
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, set, 0, 0, 1, sampled, &image, nullptr, nullptr};
    table().vkUpdateDescriptorSets(raw(gpu_.device), 1, &write, 0, nullptr);
    table().vkCmdBindDescriptorSets(raw(commands), VK_PIPELINE_BIND_POINT_GRAPHICS, raw(layout_.handle()), 0, 1, &set,
                                    0, nullptr);
  }

  void draw(vk::CommandBuffer commands, const ForFormat& made, vk::Framebuffer target, const SwapchainInfo& swapchain,
            const CopyConstants& constants) const {
    const VkRect2D area = swapchain.rotation.full_rect();
    const VkViewport viewport = swapchain.rotation.full_viewport();
    const VkRenderPassBeginInfo begin{
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, raw(made.pass.handle()), raw(target), area, 0, nullptr};
    table().vkCmdBeginRenderPass(raw(commands), &begin, VK_SUBPASS_CONTENTS_INLINE);
    table().vkCmdBindPipeline(raw(commands), VK_PIPELINE_BIND_POINT_GRAPHICS, raw(made.pipeline.handle()));
    table().vkCmdSetViewport(raw(commands), 0, 1, &viewport);
    table().vkCmdSetScissor(raw(commands), 0, 1, &area);
    table().vkCmdPushConstants(raw(commands), raw(layout_.handle()), both_stages, 0, sizeof constants, &constants);
    table().vkCmdDraw(raw(commands), 3, 1, 0, 0);
    table().vkCmdEndRenderPass(raw(commands));
  }

 private:
  static constexpr VkDescriptorType sampled = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
  static constexpr VkShaderStageFlags both_stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

  [[nodiscard]] const Dispatcher& table() const { return gpu_.dispatch(); }

  /// The layout is made last, so that it stands for all of this.
  VkResult make_layout() {
    auto sampler = make<VkSamplerCreateInfo>(VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO);
    sampler.addressModeU = sampler.addressModeV = sampler.addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    VkResult result = samplers_[0].create(gpu_, table().vkCreateSampler, sampler);
    sampler.magFilter = sampler.minFilter = VK_FILTER_LINEAR;
    if (result >= 0) result = samplers_[1].create(gpu_, table().vkCreateSampler, sampler);
    const VkDescriptorSetLayoutBinding binding{0, sampled, 1, VK_SHADER_STAGE_FRAGMENT_BIT, nullptr};
    const VkDescriptorSetLayoutCreateInfo set{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, 1,
                                              &binding};
    if (result >= 0) result = set_layout_.create(gpu_, table().vkCreateDescriptorSetLayout, set);

    VkDescriptorSetLayout set_layout = raw(set_layout_.handle());
    const VkPushConstantRange range{both_stages, 0, sizeof(CopyConstants)};
    const VkPipelineLayoutCreateInfo info{
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_layout, 1, &range};
    return result >= 0 ? layout_.create(gpu_, table().vkCreatePipelineLayout, info) : result;
  }

  /// Every pixel is drawn, so none is loaded.
  VkResult make_pass(ForFormat& made) const {
    constexpr VkImageLayout attached = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const VkAttachmentDescription attachment{0,
                                             static_cast<VkFormat>(made.format),
                                             VK_SAMPLE_COUNT_1_BIT,
                                             VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                             VK_ATTACHMENT_STORE_OP_STORE,
                                             VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                             VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                             attached,
                                             attached};
    const VkAttachmentReference color{0, attached};
    VkSubpassDescription subpass{};
    subpass.colorAttachmentCount = 1;
    subpass.pColorAttachments = &color;
    const VkRenderPassCreateInfo info{
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, 1, &attachment, 1, &subpass, 0, nullptr};
    return made.pass.create(gpu_, table().vkCreateRenderPass, info);
  }

  VkResult make_pipeline(ForFormat& made) const {
    const std::span<const std::uint32_t> codes[] = {turned_copy_vert, turned_copy_frag};
    Owned<vk::ShaderModule> modules[2];
    VkPipelineShaderStageCreateInfo stages[2] = {};
    for (std::size_t i = 0; i < 2; ++i) {
      const VkShaderModuleCreateInfo code{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                          codes[i].size_bytes(), codes[i].data()};
      if (const VkResult result = modules[i].create(gpu_, table().vkCreateShaderModule, code); result < 0)
        return result;
      stages[i] = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                   nullptr,
                   0,
                   i == 0 ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT,
                   raw(modules[i].handle()),
                   "main",
                   nullptr};
    }
    const auto input =
        make<VkPipelineVertexInputStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO);
    auto assembly =
        make<VkPipelineInputAssemblyStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO);
    assembly.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    auto viewport = make<VkPipelineViewportStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO);
    viewport.viewportCount = viewport.scissorCount = 1;
    auto raster =
        make<VkPipelineRasterizationStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO);
    raster.lineWidth = 1;
    auto samples = make<VkPipelineMultisampleStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO);
    samples.rasterizationSamples = VK_SAMPLE_COUNT_1_BIT;
    VkPipelineColorBlendAttachmentState writes{};
    writes.colorWriteMask = 0xF;
    auto blend = make<VkPipelineColorBlendStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO);
    blend.attachmentCount = 1;
    blend.pAttachments = &writes;
    const VkDynamicState changing[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0, 2,
                                                   changing};
    const VkGraphicsPipelineCreateInfo info{VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            nullptr,
                                            0,
                                            2,
                                            stages,
                                            &input,
                                            &assembly,
                                            nullptr,
                                            &viewport,
                                            &raster,
                                            &samples,
                                            nullptr,
                                            &blend,
                                            &dynamic,
                                            raw(layout_.handle()),
                                            raw(made.pass.handle()),
                                            0,
                                            VK_NULL_HANDLE,
                                            0};
    const auto create = [&](VkDevice device, auto* one, auto* allocator, VkPipeline* pipeline) {
      return table().vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, one, allocator, pipeline);
    };
    return made.pipeline.create(gpu_, create, info);
  }

  Gpu gpu_;
  Owned<vk::Sampler> samplers_[2];  ///< Nearest and linear.
  Owned<vk::DescriptorSetLayout> set_layout_;
  Owned<vk::PipelineLayout> layout_;
  std::vector<ForFormat> formats_;
};

}  // namespace vkeel::detail
