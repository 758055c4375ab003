#include <doctest/doctest.h>

#include <algorithm>
#include <set>
#include <vkeel/support/detail/resolver.hpp>

namespace registry_tests {
namespace {

using namespace vkeel::detail;
using vkeel::detail::Feature;
using Names = std::vector<std::string>;

TEST_CASE("each extension stands in for the feature that the specification pairs it with") {
  Names pairs;
  for (const StandIn& each : stand_ins)
    pairs.push_back(text({to_string(Feature{each.structure, each.index}), " ", each.extension}));
  CHECK(pairs == Names{"shaderDrawParameters VK_KHR_shader_draw_parameters",
                       "samplerMirrorClampToEdge VK_KHR_sampler_mirror_clamp_to_edge",
                       "drawIndirectCount VK_KHR_draw_indirect_count", "descriptorIndexing VK_EXT_descriptor_indexing",
                       "samplerFilterMinmax VK_EXT_sampler_filter_minmax",
                       "shaderOutputViewportIndex VK_EXT_shader_viewport_index_layer",
                       "shaderOutputLayer VK_EXT_shader_viewport_index_layer",
                       "pushDescriptor VK_KHR_push_descriptor"});
}

TEST_CASE("at no version is a promoted struct used beside the summary struct that covers it") {
  for (std::uint32_t minor = 0; minor <= 4; ++minor) {
    std::set<std::uint32_t> used;
    for (const FeatureStruct& known : feature_structs) {
      for (std::uint32_t i = 0; i < known.count; ++i) used.insert(spell({known.structure, i}, {1, minor}).structure);
    }
    for (const FeatureTwin& twin : feature_twins) {
      INFO("1.", minor, " ", feature_text(twin.structure, &FeatureRow::name));
      CHECK_FALSE((used.contains(twin.structure) && used.contains(twin.core_structure)));
    }
  }
}

TEST_CASE("an extension brings only the dependencies that the version does not cover") {
  const Names offered{"VK_KHR_dynamic_rendering", "VK_KHR_depth_stencil_resolve", "VK_KHR_create_renderpass2",
                      "VK_KHR_multiview", "VK_KHR_maintenance2"};
  const Names instance{properties2_extension};
  for (const auto& [minor, count] : {std::pair{0U, 5}, {1U, 3}, {2U, 1}}) {
    Resolver resolver{{1, minor}, offered, instance};
    CHECK(resolver.extension("VK_KHR_dynamic_rendering").empty());
    CHECK(std::ranges::is_permutation(resolver.enabled, Names{offered.begin(), offered.begin() + count}));
  }
}

TEST_CASE("an extension with a missing dependency names it and leaves nothing enabled") {
  const Names offered{"VK_KHR_create_renderpass2", "VK_KHR_multiview"};
  const Names instance{properties2_extension};
  Resolver resolver{{1, 0}, offered, instance};
  CHECK(resolver.extension("VK_KHR_create_renderpass2") ==
        "Vulkan 1.1 or VK_KHR_maintenance2 (which VK_KHR_create_renderpass2 needs)");
  CHECK(resolver.enabled.empty());
}

}  // namespace
}  // namespace registry_tests
