// Which pipelines count as stutter, and which as made with no cache.
#include <bit>
#include <span>
#include <thread>

#include "client.hpp"
#include "nothing.comp.hpp"

namespace phone_tests {
namespace {

using Texts = std::vector<std::string>;

Texts texts_of(const char* kind) {
  Texts texts;
  const nlohmann::json report = test::phone_report();
  for (const nlohmann::json& each : report.at("findings")) {
    if (each.at("kind") == kind) texts.push_back(each.at("text"));
  }
  return texts;
}

/// A client that makes compute pipelines which do nothing.
struct Compiler : Client {
  VkPipelineCache cache = make(api.vkCreatePipelineCache, api.vkDestroyPipelineCache,
                               typed<VkPipelineCacheCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO));
  VkComputePipelineCreateInfo info = typed<VkComputePipelineCreateInfo>(VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO);

  explicit Compiler(vkeel::Validation validation = vkeel::Validation::off) : Client{33, "", validation} {
    const VkShaderModuleCreateInfo code{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                        std::span{shaders::nothing_comp}.size_bytes(),
                                        std::data(shaders::nothing_comp)};
    info.stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  nullptr,
                  0,
                  VK_SHADER_STAGE_COMPUTE_BIT,
                  make(api.vkCreateShaderModule, api.vkDestroyShaderModule, code),
                  "main",
                  nullptr};
    info.layout = make(api.vkCreatePipelineLayout, api.vkDestroyPipelineLayout,
                       typed<VkPipelineLayoutCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO));
    build();
  }

  void compile(const char* name = nullptr) const {
    VkPipeline pipeline = VK_NULL_HANDLE;
    REQUIRE(api.vkCreateComputePipelines(device, cache, 1, &info, nullptr, &pipeline) == VK_SUCCESS);
    const VkDebugUtilsObjectNameInfoEXT naming{VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, nullptr,
                                               VK_OBJECT_TYPE_PIPELINE, std::bit_cast<std::uint64_t>(pipeline), name};
    if (name != nullptr) REQUIRE(api.vkSetDebugUtilsObjectNameEXT(device, &naming) == VK_SUCCESS);
    api.vkDestroyPipeline(device, pipeline, nullptr);
  }
};

TEST_CASE("a pipeline that the drawing thread makes in play is stutter, under its name or its number") {
  Compiler client{validated};
  client.compile();
  client.frames(10);
  client.compile();
  client.compile("water");
  client.frames(1);
  CHECK(texts_of("stutter") == Texts{"made compute pipeline 2 on the drawing thread, after frame 10",
                                     "made the pipeline \"water\" on the drawing thread, after frame 10"});
  CHECK(texts_of("no-cache").empty());
}

TEST_CASE("a pipeline is no stutter on another thread, or after the last frame") {
  {
    Compiler client;
    client.frames(10);
    std::thread{[&] { client.compile(); }}.join();
    client.frames(1);
    client.compile();
  }
  CHECK(texts_of("stutter").empty());
}

TEST_CASE("the thread that acquires is a drawing thread, also where another presents") {
  Compiler client;
  client.frames(10);
  client.compile();
  const Client::Image image = client.draw(client.acquire());
  std::thread{[&] { CHECK(client.present(image) == VK_SUCCESS); }}.join();
  CHECK(texts_of("stutter").size() == 1);
}

TEST_CASE("pipelines for the first 4 frames of each swapchain are loading") {
  Compiler client;
  for (int swapchain = 0; swapchain < 2; ++swapchain) {
    for (int frame = 0; frame < 5; ++frame) {
      client.compile();
      client.frames(1);
    }
    client.compile();
    client.build();
  }
  CHECK(texts_of("stutter") == Texts{"made compute pipeline 11 on the drawing thread, after frame 9",
                                     "made compute pipeline 5 on the drawing thread, after frame 4"});
}

TEST_CASE("a pipeline with no cache is named even if no frame follows, and the list has an end") {
  {
    Compiler client;
    client.cache = VK_NULL_HANDLE;
    client.compile("sky");
    for (int i = 0; i < 110; ++i) client.compile();
  }
  const Texts texts = texts_of("no-cache");
  REQUIRE(texts.size() == 101);
  CHECK(texts[99] == "made further pipelines with no pipeline cache");
  CHECK(texts[100] == "made the pipeline \"sky\" with no pipeline cache, before the first frame");
}

}  // namespace
}  // namespace phone_tests
