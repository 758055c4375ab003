// Draws the game into an image, then that image, with its glow and the HUD, into the swapchain.
#pragma once

#include <array>
#include <map>
#include <span>
#include <vector>

#include "game.hpp"
#include "hud.frag.hpp"
#include "hud.vert.hpp"
#include "menu.frag.hpp"
#include "menu.hpp"
#include "menu.vert.hpp"
#include "mesh.frag.hpp"
#include "mesh.vert.hpp"
#include "pipelines.hpp"
#include "post.frag.hpp"
#include "resources.hpp"
#include "screen.vert.hpp"
#include "sky.frag.hpp"

class Renderer {
 public:
  Renderer(const vkeel::Gpu& gpu, vkeel::BreadcrumbMode breadcrumbs)
      : gpu_{gpu},
        breadcrumbs_{or_throw(vkeel::Breadcrumbs::create(gpu, breadcrumbs))},
        vertices_{gpu, meshes_.vertices.size() * sizeof(Vec3),
                  vk::BufferUsageFlagBits::eVertexBuffer | vk::BufferUsageFlagBits::eTransferDst,
                  vk::MemoryPropertyFlagBits::eDeviceLocal},
        texture_{
            gpu, color_format, {texture_size, texture_size}, Usage::eSampled | Usage::eTransferDst, texture_levels},
        scene_pass_{make_pass(gpu, color_format, true)},
        cache_{gpu.device.createPipelineCacheUnique({}, gpu.allocator, gpu.dispatch())} {
    const auto texels = make_texels();
    upload(gpu, std::as_bytes(std::span{meshes_.vertices}), vertices_, std::as_bytes(std::span{texels}), texture_);
    const vk::SamplerCreateInfo trilinear{{}, vk::Filter::eLinear, vk::Filter::eLinear, vk::SamplerMipmapMode::eLinear};
    sampler_ = gpu.device.createSamplerUnique(vk::SamplerCreateInfo{trilinear}.setMaxLod(VK_LOD_CLAMP_NONE),
                                              gpu.allocator, gpu.dispatch());
    const vk::DescriptorSetLayoutBinding binding{0, sampled, vk::ShaderStageFlagBits::eFragment, *sampler_};
    set_layout_ = gpu.device.createDescriptorSetLayoutUnique({{}, binding}, gpu.allocator, gpu.dispatch());
    const vk::PushConstantRange range{push_stages, 0, sizeof(Push)};
    layout_ = gpu.device.createPipelineLayoutUnique({{}, *set_layout_, range}, gpu.allocator, gpu.dispatch());
    texture_set_ = make_set(*texture_.view);
    mesh_ = make_pipeline(gpu, *cache_, *layout_, *scene_pass_, Kind::mesh, shaders::mesh_vert, shaders::mesh_frag);
    sky_ = make_pipeline(gpu, *cache_, *layout_, *scene_pass_, Kind::screen, shaders::screen_vert, shaders::sky_frag);
  }

  /// Builds the pipelines for a swapchain ahead of its first frame.
  void prepare(vk::Format format) { static_cast<void>(output_for(format)); }

  void draw(const vkeel::Frame& frame, const Game& game, const MenuLines& menu) {
    namespace use = vkeel::use;
    const Output& output = output_for(frame.swapchain().format);
    Targets& targets =
        frame.per_swapchain([&](const vkeel::SwapchainInfo& info) { return make_targets(info, *output.pass); });
    const vk::CommandBuffer commands = frame.commands();
    const vkeel::Dispatcher& d = frame.dispatch();
    const auto area = frame.rotation().full_rect<vk::Rect2D>();
    // A lower scale draws to a corner of the same images, so a change makes nothing anew.
    const vk::Rect2D drawn{{},
                           {frame.render_scale().of(area.extent.width), frame.render_scale().of(area.extent.height)}};
    const auto share = [](std::uint32_t part, std::uint32_t whole) {
      return static_cast<float>(part) / static_cast<float>(whole);
    };
    Push push{frame.rotation().shader_data(),
              {},
              game.score(),
              game.streak(),
              {share(drawn.extent.width, area.extent.width), share(drawn.extent.height, area.extent.height)},
              static_cast<std::int32_t>(frame.swapchain().encoding)};
    const auto draw_with = [&](vk::Pipeline pipeline, std::uint32_t count, std::uint32_t first = 0) {
      commands.bindPipeline(vk::PipelineBindPoint::eGraphics, pipeline, d);
      commands.pushConstants(*layout_, push_stages, 0, sizeof push, &push, d);
      commands.draw(count, 1, first, 0, d);
    };
    const auto draw_within = [&](const vk::Rect2D& rect) {
      commands.setViewport(0, vk::Viewport{0, 0, share(rect.extent.width, 1), share(rect.extent.height, 1), 0, 1}, d);
      commands.setScissor(0, rect, d);
    };
    draw_within(drawn);

    // Frames in flight share these two images, so each waits for the last use and discards what it left.
    use_as(gpu_, commands,
           {{targets.color.tracked.discard(), use::color_write},
            {targets.depth.tracked.discard(), use::depth_attachment}});
    {
      const vkeel::Breadcrumb pass{breadcrumbs_, commands, "scene"};
      const std::array<vk::ClearValue, 2> clear{vk::ClearValue{}, vk::ClearDepthStencilValue{1}};
      commands.beginRenderPass({*scene_pass_, *targets.scene, drawn, clear}, vk::SubpassContents::eInline, d);
      commands.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, *layout_, 0, texture_set_.handle, {}, d);
      commands.bindVertexBuffers(0, *vertices_.handle, vk::DeviceSize{0}, d);
      for (const Thing& thing : game.things()) {
        const auto shape = static_cast<std::size_t>(thing.shape);
        push.look = thing.look;
        draw_with(*mesh_, meshes_.starts[shape + 1] - meshes_.starts[shape], meshes_.starts[shape]);
      }
      draw_with(*sky_, 3);
      commands.endRenderPass(d);
    }

    const vkeel::Breadcrumb pass{breadcrumbs_, commands, "glow and HUD"};
    use_as(gpu_, commands, targets.color.tracked, use::fragment_sampled);
    frame.transition(use::color_attachment);
    commands.beginRenderPass({*output.pass, *targets.outputs[frame.image_index()], area}, vk::SubpassContents::eInline,
                             d);
    commands.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, *layout_, 0, targets.set.handle, {}, d);
    draw_within(area);
    draw_with(*output.post, 3);
    draw_with(*output.hud, 6);
    for (const std::string& line : menu) {
      push.text = {};
      line.copy(push.text.data(), push.text.size());
      draw_with(*output.menu, 6);
      ++push.row;
    }
    commands.endRenderPass(d);
  }

 private:
  using Usage = vk::ImageUsageFlagBits;
  static constexpr auto color_format = vk::Format::eR8G8B8A8Srgb;
  static constexpr auto sampled = vk::DescriptorType::eCombinedImageSampler;
  static constexpr auto push_stages = vk::ShaderStageFlagBits::eVertex | vk::ShaderStageFlagBits::eFragment;

  /// Laid out as in `push.glsl`.
  struct Push {
    vkeel::ShaderRotation rotation;
    Look look;
    std::uint32_t score, streak;
    vkeel::Vec2 drawn;
    std::int32_t encoding;
    std::uint32_t row = 0;
    alignas(16) std::array<char, 16> text{};
  };
  struct Set {
    vkeel::Unique<vk::DescriptorPool> pool;
    vk::DescriptorSet handle;
  };
  struct Output {
    vkeel::Unique<vk::RenderPass> pass;
    vkeel::Unique<vk::Pipeline> post, hud, menu;
  };
  struct Targets {
    Image color, depth;
    Set set{};
    vkeel::Unique<vk::Framebuffer> scene{};
    std::vector<vkeel::Unique<vk::Framebuffer>> outputs{};
  };

  [[nodiscard]] Set make_set(vk::ImageView view) const {
    const vk::DescriptorPoolSize size{sampled, 1};
    auto pool = gpu_.device.createDescriptorPoolUnique({{}, 1, size}, gpu_.allocator, gpu_.dispatch());
    const vk::DescriptorSet set = gpu_.device.allocateDescriptorSets({*pool, *set_layout_}, gpu_.dispatch())[0];
    const vk::DescriptorImageInfo image{{}, view, vk::ImageLayout::eShaderReadOnlyOptimal};
    gpu_.device.updateDescriptorSets(vk::WriteDescriptorSet{set, 0, 0, sampled, image}, {}, gpu_.dispatch());
    return {std::move(pool), set};
  }

  /// Kept by format and not by swapchain, so that a turn compiles no pipeline.
  [[nodiscard]] const Output& output_for(vk::Format format) {
    Output& output = outputs_[format];
    if (output.hud) return output;
    output.pass = make_pass(gpu_, format, false);
    output.post =
        make_pipeline(gpu_, *cache_, *layout_, *output.pass, Kind::screen, shaders::screen_vert, shaders::post_frag);
    output.menu =
        make_pipeline(gpu_, *cache_, *layout_, *output.pass, Kind::overlay, shaders::menu_vert, shaders::menu_frag);
    output.hud =
        make_pipeline(gpu_, *cache_, *layout_, *output.pass, Kind::overlay, shaders::hud_vert, shaders::hud_frag);
    return output;
  }

  [[nodiscard]] Targets make_targets(const vkeel::SwapchainInfo& info, vk::RenderPass output_pass) const {
    const auto framebuffer = [&](vk::RenderPass pass, const std::vector<vk::ImageView>& views) {
      return gpu_.device.createFramebufferUnique({{}, pass, views, info.extent.width, info.extent.height, 1},
                                                 gpu_.allocator, gpu_.dispatch());
    };
    Targets targets{{gpu_, color_format, info.extent, Usage::eColorAttachment | Usage::eSampled},
                    {gpu_, depth_format, info.extent, Usage::eDepthStencilAttachment | Usage::eTransientAttachment}};
    vkeel::set_name(gpu_, *targets.color.handle, "scene colour");
    vkeel::set_name(gpu_, *targets.depth.handle, "scene depth");
    targets.set = make_set(*targets.color.view);
    targets.scene = framebuffer(*scene_pass_, {*targets.color.view, *targets.depth.view});
    for (const vk::ImageView view : info.views) targets.outputs.push_back(framebuffer(output_pass, {view}));
    return targets;
  }

  const vkeel::Gpu& gpu_;
  vkeel::Breadcrumbs breadcrumbs_;
  Meshes meshes_ = make_meshes();
  Buffer vertices_;
  Image texture_;
  vkeel::Unique<vk::RenderPass> scene_pass_;
  vkeel::Unique<vk::PipelineCache> cache_;  // A `vkeel::PipelineCache` would also last between launches.
  vkeel::Unique<vk::Sampler> sampler_;
  vkeel::Unique<vk::DescriptorSetLayout> set_layout_;
  vkeel::Unique<vk::PipelineLayout> layout_;
  Set texture_set_;
  vkeel::Unique<vk::Pipeline> mesh_, sky_;
  std::map<vk::Format, Output> outputs_;
};
