// Draws with shaders/rotation.h, and looks at the image as the user would see it.
#include <bit>
#include <cmath>
#include <vkeel/display/rotation.hpp>

#include "rotation.frag.hlsl.hpp"
#include "rotation.frag.hpp"
#include "rotation.vert.hlsl.hpp"
#include "rotation.vert.hpp"
#include "rotation_es.frag.hpp"
#include "rotation_es.vert.hpp"
#include "sync/rig.hpp"

namespace shader_include {
namespace {

struct Language {
  std::string name;
  std::vector<std::uint32_t> vertex;
  std::vector<std::uint32_t> fragment;
};

std::vector<Language> languages() {
  const auto words = [](const auto& array) { return std::vector<std::uint32_t>(std::begin(array), std::end(array)); };
  return {{"GLSL", words(shaders::rotation_vert), words(shaders::rotation_frag)},
          {"GLSL ES", words(shaders::rotation_es_vert), words(shaders::rotation_es_frag)},
          {"HLSL", words(shaders::rotation_vert_hlsl), words(shaders::rotation_frag_hlsl)}};
}

struct Push {
  vkeel::ShaderRotation rotation;
  std::int32_t negative_viewport;
};

constexpr vk::Format format = vk::Format::eR32G32B32A32Sfloat;
constexpr auto both_stages = vk::ShaderStageFlagBits::eVertex | vk::ShaderStageFlagBits::eFragment;

test::Unique<vk::RenderPass> make_pass(const test::Rig& rig) {
  vk::AttachmentDescription attachment{{}, format, vk::SampleCountFlagBits::e1, vk::AttachmentLoadOp::eClear};
  attachment.initialLayout = attachment.finalLayout = vkeel::use::color_attachment.layout;
  const vk::AttachmentReference color{0, attachment.finalLayout};
  const auto subpass = vk::SubpassDescription{}.setColorAttachments(color);
  return rig.gpu.device.createRenderPassUnique({{}, attachment, subpass}, nullptr, rig.table);
}

/// Culls back faces, so a wrong winding draws nothing.
test::Unique<vk::Pipeline> make_pipeline(const test::Rig& rig, const Language& language, vk::RenderPass pass,
                                         vk::PipelineLayout layout, const vkeel::Rotation& rotation,
                                         const vk::Viewport& user) {
  const auto vertex = rig.gpu.device.createShaderModuleUnique({{}, language.vertex}, nullptr, rig.table);
  const auto fragment = rig.gpu.device.createShaderModuleUnique({{}, language.fragment}, nullptr, rig.table);
  const std::array stages{vk::PipelineShaderStageCreateInfo{{}, vk::ShaderStageFlagBits::eVertex, *vertex, "main"},
                          vk::PipelineShaderStageCreateInfo{{}, vk::ShaderStageFlagBits::eFragment, *fragment, "main"}};
  const vk::PipelineVertexInputStateCreateInfo input;
  const vk::PipelineInputAssemblyStateCreateInfo assembly{{}, vk::PrimitiveTopology::eTriangleStrip};
  const vk::Viewport viewport = rotation.to_image(user);
  const auto scissor = rotation.full_rect<vk::Rect2D>();
  const vk::PipelineViewportStateCreateInfo view{{}, viewport, scissor};
  const auto front = user.height < 0 ? vk::FrontFace::eCounterClockwise : vk::FrontFace::eClockwise;
  const auto raster = vk::PipelineRasterizationStateCreateInfo{}
                          .setCullMode(vk::CullModeFlagBits::eBack)
                          .setFrontFace(rotation.front_face(front))
                          .setLineWidth(1);
  const vk::PipelineMultisampleStateCreateInfo samples;
  const auto write_all = vk::PipelineColorBlendAttachmentState{}.setColorWriteMask(~vk::ColorComponentFlags{});
  const auto blend = vk::PipelineColorBlendStateCreateInfo{}.setAttachments(write_all);
  const vk::GraphicsPipelineCreateInfo info{{},       stages,  &input, &assembly, nullptr, &view, &raster,
                                            &samples, nullptr, &blend, nullptr,   layout,  pass};
  return std::move(rig.gpu.device.createGraphicsPipelineUnique({}, info, nullptr, rig.table).value);
}

/// Four floats for each pixel of the image.
test::Buffer draw(const test::Rig& rig, const Language& language, const vkeel::Rotation& rotation,
                  const vk::Viewport& user) {
  namespace use = vkeel::use;
  const vk::Device device = rig.gpu.device;
  const auto size = rotation.image_extent<vk::Extent2D>();
  const test::Image image = rig.image(format, size, vk::ImageUsageFlagBits::eColorAttachment);
  const auto view = device.createImageViewUnique(
      {{}, *image.handle, vk::ImageViewType::e2D, format, {}, vkeel::whole_image()}, nullptr, rig.table);
  const auto pass = make_pass(rig);
  const auto target =
      device.createFramebufferUnique({{}, *pass, 1, &*view, size.width, size.height, 1}, nullptr, rig.table);
  const vk::PushConstantRange range{both_stages, 0, sizeof(Push)};
  const auto layout = device.createPipelineLayoutUnique({{}, 0, nullptr, 1, &range}, nullptr, rig.table);
  const auto pipeline = make_pipeline(rig, language, *pass, *layout, rotation, user);
  test::Buffer pixels = rig.buffer(std::size_t{4} * size.width * size.height);
  rig.run({.commands = rig.record([&](vk::CommandBuffer commands) {
    const Push push{rotation.shader_data(), user.height < 0 ? 1 : 0};
    const vk::ClearValue zero{vk::ClearColorValue{std::array<float, 4>{}}};
    vkeel::pipeline_barrier(rig.gpu, commands,
                            vkeel::image_barrier(*image.handle, use::nothing, use::color_attachment));
    commands.beginRenderPass({*pass, *target, rotation.full_rect<vk::Rect2D>(), zero}, vk::SubpassContents::eInline,
                             rig.table);
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipeline, rig.table);
    commands.pushConstants(*layout, both_stages, 0, sizeof push, &push, rig.table);
    commands.draw(4, 1, 0, 0, rig.table);
    commands.endRenderPass(rig.table);
    vkeel::pipeline_barrier(rig.gpu, commands,
                            vkeel::image_barrier(*image.handle, use::color_attachment, use::transfer_read));
    rig.read_back(commands, image, size, pixels);
  })});
  return pixels;
}

/// The shaders cover a quarter of the viewport with their frag coord and the slopes of their clip position.
int wrong_values(const test::Buffer& pixels, const vkeel::Rotation& rotation, const vk::Viewport& user) {
  int wrong = 0;
  for (std::uint32_t y = 0; y < rotation.user_extent().height; ++y) {
    for (std::uint32_t x = 0; x < rotation.user_extent().width; ++x) {
      const vkeel::Vec2 centre{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
      const float across = (centre.x - user.x) / user.width;
      const float down = (centre.y - user.y) / user.height;
      std::array<float, 4> expected{};
      if (across > 0 && across < 0.5F && down > 0 && down < 0.5F)
        expected = {centre.x, centre.y, 2 / user.width, 2 / user.height};
      const vk::Offset2D at = rotation.to_image(vk::Offset2D{static_cast<int>(x), static_cast<int>(y)});
      std::size_t word =
          4 * (static_cast<std::size_t>(at.y) * rotation.image_extent().width + static_cast<std::size_t>(at.x));
      for (const float value : expected) {
        if (!(std::abs(std::bit_cast<float>(pixels.words[word++]) - value) < 1e-3F)) ++wrong;
      }
    }
  }
  return wrong;
}

TEST_SUITE("driver") {
  TEST_CASE(
      "with the shader include the user sees the same pixels, coordinates and derivatives under every transform") {
    // Negative viewport heights need it on Vulkan 1.0.
    const test::Rig rig{{.extensions = {"VK_KHR_maintenance1"}}};
    for (const Language& language : languages()) {
      for (std::uint32_t step = 0; step < 8; ++step) {
        for (const vk::Viewport& user : {vk::Viewport{3, 5, 16, 8, 0, 1}, vk::Viewport{3, 13, 16, -8, 0, 1}}) {
          INFO(language.name, ", transform ", 1U << step, ", viewport height ", user.height);
          const vkeel::Rotation rotation{static_cast<vk::SurfaceTransformFlagBitsKHR>(1U << step), {40, 24}};
          CHECK(wrong_values(draw(rig, language, rotation, user), rotation, user) == 0);
        }
      }
    }
  }
}

}  // namespace
}  // namespace shader_include
