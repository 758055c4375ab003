// The expectations come from the names that Vulkan-Hpp gives each value, so they cover whichever headers are in use.
#include <doctest/doctest.h>
#include <vkeel/boot/detail/complete_gpu.hpp>

#include <map>
#include <string>
#include <vkeel/core/device_ref.hpp>
#include <vkeel/sync/translate.hpp>

namespace translation {
namespace {

/// Each named bit, without its vendor suffix, which is not always the same in the older enum.
template <class Bits>
std::map<std::string, std::uint64_t> named_bits() {
  std::map<std::string, std::uint64_t> bits;
  for (std::size_t place = 0; place < 8 * sizeof(Bits); ++place) {
    const std::uint64_t bit = std::uint64_t{1} << place;
    const std::string name = vk::to_string(static_cast<Bits>(bit));
    if (!name.starts_with("invalid")) bits[name.substr(0, name.find_last_of("abcdefghijklmnopqrstuvwxyz") + 1)] = bit;
  }
  return bits;
}

TEST_CASE("every stage becomes its older namesake, the stage it was split from, or all commands") {
  const std::map<std::string, std::string> part_of{{"AllTransfer", "Transfer"},
                                                   {"Copy", "Transfer"},
                                                   {"Resolve", "Transfer"},
                                                   {"Blit", "Transfer"},
                                                   {"Clear", "Transfer"},
                                                   {"IndexInput", "VertexInput"},
                                                   {"VertexAttributeInput", "VertexInput"},
                                                   {"PreRasterizationShaders", "AllGraphics"},
                                                   {"AccelerationStructureCopy", "AccelerationStructureBuild"}};
  const auto older = named_bits<vk::PipelineStageFlagBits>();
  const auto newer = named_bits<vk::PipelineStageFlagBits2>();
  REQUIRE(newer.size() >= 38);
  std::uint64_t all_newer = 0;
  std::uint64_t all_older = 0;
  for (const auto& stage : newer) {
    CAPTURE(stage.first);
    const std::string name = part_of.contains(stage.first) ? part_of.at(stage.first) : stage.first;
    const std::uint64_t expected = older.at(older.contains(name) ? name : "AllCommands");
    CHECK(vkeel::legacy_stages(stage.second, vkeel::SyncScope::source) == expected);
    CHECK(vkeel::legacy_stages(stage.second, vkeel::SyncScope::destination) == expected);
    CHECK(vkeel::legacy_stages(all_newer |= stage.second, vkeel::SyncScope::source) == (all_older |= expected));
  }
}

static_assert(vkeel::legacy_stages(0, vkeel::SyncScope::source) == VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT);
static_assert(vkeel::legacy_stages(0, vkeel::SyncScope::destination) == VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT);

TEST_CASE("every access becomes its older namesake, the access it was split from, or all memory access") {
  const std::map<std::string, std::string> part_of{{"ShaderSampledRead", "ShaderRead"},
                                                   {"ShaderStorageRead", "ShaderRead"},
                                                   {"ShaderBindingTableRead", "ShaderRead"},
                                                   {"ShaderStorageWrite", "ShaderWrite"}};
  const auto older = named_bits<vk::AccessFlagBits>();
  const auto newer = named_bits<vk::AccessFlagBits2>();
  REQUIRE(newer.size() >= 38);
  std::uint64_t all_newer = 0;
  std::uint64_t all_older = 0;
  for (const auto& access : newer) {
    CAPTURE(access.first);
    const std::string name = part_of.contains(access.first) ? part_of.at(access.first) : access.first;
    const std::uint64_t expected =
        older.contains(name) ? older.at(name) : older.at("MemoryRead") | older.at("MemoryWrite");
    CHECK(vkeel::legacy_access(access.second) == expected);
    CHECK(vkeel::legacy_access(all_newer |= access.second) == (all_older |= expected));
  }
  CHECK(vkeel::legacy_access(VK_ACCESS_2_NONE) == 0);
}

TEST_CASE("the two layouts that leave the aspect unsaid take it from the image, and every other layout is kept") {
  const std::map<std::string, std::pair<std::string, std::string>> by_aspect{
      {"AttachmentOptimal", {"ColorAttachmentOptimal", "DepthStencilAttachmentOptimal"}},
      {"ReadOnlyOptimal", {"ShaderReadOnlyOptimal", "DepthStencilReadOnlyOptimal"}}};
  int layouts = 0;
  // Core values count from 0, and an extension's from 1000000000 + 1000 * (its number - 1).
  for (int block = -1; block < 1000; ++block) {
    for (int offset = 0; offset < 16; ++offset) {
      const int value = offset + (block < 0 ? 0 : 1'000'000'000 + 1000 * block);
      const std::string name = vk::to_string(static_cast<vk::ImageLayout>(value));
      if (name.starts_with("invalid")) continue;
      ++layouts;
      const auto translated = [&](VkImageAspectFlags aspect) {
        return vk::to_string(
            static_cast<vk::ImageLayout>(vkeel::legacy_layout(static_cast<VkImageLayout>(value), aspect)));
      };
      const auto expected = by_aspect.contains(name) ? by_aspect.at(name) : std::pair{name, name};
      CHECK(translated(VK_IMAGE_ASPECT_COLOR_BIT) == expected.first);
      CHECK(translated(VK_IMAGE_ASPECT_PLANE_1_BIT) == expected.first);
      CHECK(translated(VK_IMAGE_ASPECT_DEPTH_BIT) == expected.second);
      CHECK(translated(VK_IMAGE_ASPECT_STENCIL_BIT) == expected.second);
    }
  }
  CHECK(layouts >= 22);
}

TEST_CASE("the pre-rasterization stages are those whose features are on") {
  using Base = vk::PhysicalDeviceFeatures;
  using Mesh = vk::PhysicalDeviceMeshShaderFeaturesEXT;
  using enum vk::PipelineStageFlagBits;
  const auto stages = [](const vkeel::Features& features) {
    return vk::PipelineStageFlags{
        vkeel::legacy_stages(VK_PIPELINE_STAGE_2_PRE_RASTERIZATION_SHADERS_BIT, vkeel::SyncScope::source,
                             vkeel::detail::sync_support_of({1, 1}, features).pre_rasterization_stages)};
  };
  CHECK(stages({}) == eVertexShader);
  CHECK(stages({&Base::geometryShader}) == (eVertexShader | eGeometryShader));
  CHECK(stages({&Base::tessellationShader}) ==
        (eVertexShader | eTessellationControlShader | eTessellationEvaluationShader));
  CHECK(stages({&Mesh::meshShader}) == (eVertexShader | eMeshShaderEXT));
  CHECK(stages({&Mesh::taskShader}) == (eVertexShader | eTaskShaderEXT));
}

}  // namespace
}  // namespace translation
