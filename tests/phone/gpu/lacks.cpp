// What the phone has and the host lacks is listed, and its use is a finding and no crash.
#include <cstring>
#include <vkeel/shader/shader_module.hpp>

#include "fetch.vert.hpp"
#include "reported.hpp"

namespace gpu_tests {
namespace {

/// Uploads one block of a compressed texture, and gives the first texel as a vertex shader reads it.
std::uint32_t first_texel(const Reported& phone, vk::Format format, const std::array<std::uint32_t, 4>& block) {
  const vkeel::Dispatcher& api = phone.api;
  const vk::Device device = phone.device;
  const auto image = device.createImageUnique(
      Reported::image_of(format, vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst), nullptr,
      api);
  const vk::MemoryRequirements needs = device.getImageMemoryRequirements(*image, api);
  const auto memory = device.allocateMemoryUnique(
      {needs.size, test::must(phone.gpu.memory_type(needs.memoryTypeBits, {}))}, nullptr, api);
  device.bindImageMemory(*image, *memory, 0, api);
  const vk::ImageSubresourceRange all{vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1};
  const auto view = device.createImageViewUnique({{}, *image, vk::ImageViewType::e2D, format, {}, all}, nullptr, api);
  const auto sampler = device.createSamplerUnique({}, nullptr, api);
  const Reported::Buffer buffer =
      phone.buffer(test::must(phone.gpu.memory_type(~0U, vk::MemoryPropertyFlagBits::eHostCoherent)));
  std::memcpy(buffer.words, block.data(), sizeof block);

  constexpr auto sampled = vk::DescriptorType::eCombinedImageSampler;
  constexpr auto storage = vk::DescriptorType::eStorageBuffer;
  const std::array bindings{vk::DescriptorSetLayoutBinding{0, sampled, 1, vk::ShaderStageFlagBits::eVertex},
                            vk::DescriptorSetLayoutBinding{1, storage, 1, vk::ShaderStageFlagBits::eVertex}};
  const auto set_layout = device.createDescriptorSetLayoutUnique({{}, bindings}, nullptr, api);
  const auto layout = device.createPipelineLayoutUnique({{}, *set_layout}, nullptr, api);
  const vkeel::ShaderModule shader = test::must(vkeel::ShaderModule::create(phone.gpu, shaders::fetch_vert));
  const vk::SubpassDescription subpass;
  const auto pass = device.createRenderPassUnique({{}, {}, subpass}, nullptr, api);
  const auto framebuffer = device.createFramebufferUnique({{}, *pass, {}, 1, 1, 1}, nullptr, api);
  const vk::PipelineShaderStageCreateInfo stage = shader.stage_info();
  const vk::PipelineVertexInputStateCreateInfo no_input;
  const vk::PipelineInputAssemblyStateCreateInfo points;
  const auto no_pixels = vk::PipelineRasterizationStateCreateInfo{}.setRasterizerDiscardEnable(VK_TRUE).setLineWidth(1);
  vk::GraphicsPipelineCreateInfo drawing{{}, stage, &no_input, &points, nullptr, nullptr, &no_pixels};
  const auto pipeline =
      device.createGraphicsPipelineUnique({}, drawing.setLayout(*layout).setRenderPass(*pass), nullptr, api);
  const std::array sizes{vk::DescriptorPoolSize{sampled, 1}, vk::DescriptorPoolSize{storage, 1}};
  const auto pool = device.createDescriptorPoolUnique({{}, 1, sizes}, nullptr, api);
  const vk::DescriptorSet set = device.allocateDescriptorSets({*pool, *set_layout}, api).front();
  const vk::DescriptorImageInfo picture{*sampler, *view, vk::ImageLayout::eShaderReadOnlyOptimal};
  const vk::DescriptorBufferInfo result{*buffer.handle, 0, VK_WHOLE_SIZE};
  device.updateDescriptorSets(
      {vk::WriteDescriptorSet{set, 0, 0, sampled, picture}, vk::WriteDescriptorSet{set, 1, 0, storage, {}, result}}, {},
      api);

  phone.run([&](vk::CommandBuffer commands) {
    using Stage = vk::PipelineStageFlagBits;
    constexpr auto written = vk::AccessFlagBits::eTransferWrite;
    constexpr auto filling = vk::ImageLayout::eTransferDstOptimal;
    commands.pipelineBarrier(Stage::eTopOfPipe, Stage::eTransfer, {}, {}, {},
                             vk::ImageMemoryBarrier{{}, written, {}, filling, 0, 0, *image, all}, api);
    commands.copyBufferToImage(*buffer.handle, *image, filling,
                               vk::BufferImageCopy{0, 0, 0, {all.aspectMask, 0, 0, 1}, {}, {4, 4, 1}}, api);
    commands.pipelineBarrier(Stage::eTransfer, Stage::eAllCommands, {}, {}, {},
                             vk::ImageMemoryBarrier{written, {}, filling, picture.imageLayout, 0, 0, *image, all}, api);
  });
  phone.run([&](vk::CommandBuffer commands) {
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipeline.value, phone.api);
    commands.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, *layout, 0, set, {}, phone.api);
    commands.beginRenderPass({*pass, *framebuffer, {{}, {1, 1}}}, vk::SubpassContents::eInline, api);
    commands.draw(1, 1, 0, 0, api);
    commands.endRenderPass(api);
  });
  return buffer.words[0];
}

void without_validation(vkeel::ContextOptions& options) { options.validation = vkeel::Validation::off; }

TEST_CASE("an ASTC or ETC2 texture is decoded by a host that can, and on any other is magenta and a finding") {
  const bool host_can = on_the_host([](const vkeel::Gpu& host) {
    return host.physical_device.getFeatures(host.dispatch()).textureCompressionASTC_LDR;
  });
  const Reported phone{Json{}, [](vkeel::ContextOptions& options) {
                         options.requirements = vkeel::android_recommended;
                         options.device.features = {&vk::PhysicalDeviceFeatures::vertexPipelineStoresAndAtomics};
                       }};
  constexpr std::array all_green{0xFFFFFDFCU, 0xFFFFFFFFU, 0xFFFF0000U, 0xFFFF0000U};
  CHECK(first_texel(phone, vk::Format::eAstc4x4UnormBlock, all_green) == (host_can ? 0xFF00FF00 : 0xFFFF00FF));
  CHECK(first_texel(phone, vk::Format::eEtc2R8G8B8UnormBlock, {0xFF00}) == (host_can ? 0xFF02FF02 : 0xFFFF00FF));
  CHECK(lacks() ==
        (host_can ? Texts{} : Texts{"used VK_FORMAT_ASTC_4x4_UNORM_BLOCK", "used VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK"}));
}

TEST_CASE("an extension that the host lacks can be enabled, and only a call of its command is a finding") {
  Json report = small_phone();
  report["extensions"].push_back({{"extensionName", "VK_QCOM_tile_properties"}});
  const Reported phone{report, [](vkeel::ContextOptions& options) {
                         without_validation(options);
                         options.device.extensions = {"VK_QCOM_tile_properties"};
                       }};
  CHECK(lacks().empty());
  CHECK((phone.api.vkCmdDrawMeshTasksEXT == nullptr));
  REQUIRE((phone.api.vkGetDynamicRenderingTilePropertiesQCOM != nullptr));
  const vk::RenderingInfo rendering;
  vk::TilePropertiesQCOM tiles;
  CHECK(phone.device.getDynamicRenderingTilePropertiesQCOM(&rendering, &tiles, phone.api) ==
        vk::Result::eErrorFeatureNotPresent);
  CHECK(lacks() == Texts{"used VK_QCOM_tile_properties"});
}

TEST_CASE(
    "a feature that the host lacks can be enabled from read-only memory, and a shader that needs it is a finding") {
  Json report = small_phone();
  const char* const extension = "VK_EXT_fragment_density_map";
  report["extensions"].push_back({{"extensionName", extension}});
  report["extended"]["devicefeatures2"].push_back(
      {{"extension", extension}, {"name", "fragmentDensityMap"}, {"supported", true}});
  const Reported phone{report, without_validation};
  static constexpr vk::PhysicalDeviceFragmentDensityMapFeaturesEXT reported{VK_TRUE};
  static constexpr vk::PhysicalDeviceFragmentDensityMapFeaturesEXT too_much{VK_TRUE, VK_TRUE};
  const float priority = 1;
  const vk::DeviceQueueCreateInfo queue{{}, 0, 1, &priority};
  vk::DeviceCreateInfo info{{}, queue, {}, extension, nullptr, &too_much};
  vk::Device device;
  CHECK(phone.gpu.physical_device.createDevice(&info, nullptr, &device, phone.api) ==
        vk::Result::eErrorFeatureNotPresent);
  info.pNext = &reported;
  REQUIRE(phone.gpu.physical_device.createDevice(&info, nullptr, &device, phone.api) == vk::Result::eSuccess);
  vkeel::Dispatcher api = phone.api;
  api.init(device);
  CHECK(lacks().empty());

  // A header, and OpCapability FragmentDensityEXT.
  const std::array<std::uint32_t, 7> code{0x07230203, 0x10000, 0, 1, 0, 0x20011, 5291};
  const vk::ShaderModuleCreateInfo source{{}, code};
  vk::ShaderModule shader;
  CHECK(device.createShaderModule(&source, nullptr, &shader, api) == vk::Result::eErrorFeatureNotPresent);
  CHECK(lacks() == Texts{"used fragmentDensityMap"});
  device.destroy(nullptr, api);
}

TEST_CASE("a layout or an image that is within the phone's limits and over the host's is a finding") {
  constexpr std::uint32_t huge = 1U << 30U;
  Json report = small_phone();
  for (const char* limit : {"maxPushConstantsSize", "maxPerStageDescriptorUniformBuffers", "maxImageDimension2D"})
    report["properties"]["limits"][limit] = huge;
  const Reported phone{report, without_validation};
  constexpr auto refused = vk::Result::eErrorFeatureNotPresent;

  const vk::PushConstantRange constants{vk::ShaderStageFlagBits::eVertex, 0, huge};
  const vk::PipelineLayoutCreateInfo pipeline_info{{}, {}, constants};
  vk::PipelineLayout pipeline_layout;
  CHECK(phone.device.createPipelineLayout(&pipeline_info, nullptr, &pipeline_layout, phone.api) == refused);

  const vk::DescriptorSetLayoutBinding binding{0, vk::DescriptorType::eUniformBuffer, huge, constants.stageFlags};
  const vk::DescriptorSetLayoutCreateInfo set_info{{}, binding};
  vk::DescriptorSetLayout set_layout;
  CHECK(phone.device.createDescriptorSetLayout(&set_info, nullptr, &set_layout, phone.api) == refused);

  vk::ImageCreateInfo image_info = Reported::image_of(vk::Format::eR8G8B8A8Unorm, vk::ImageUsageFlagBits::eSampled);
  image_info.extent.width = huge;
  vk::Image image;
  CHECK(phone.device.createImage(&image_info, nullptr, &image, phone.api) == refused);

  CHECK(lacks() == Texts{"used 1073741824 bytes of push constants", "used 1073741824 uniform buffers in a stage",
                         "used VK_FORMAT_R8G8B8A8_UNORM at 1073741824x4 with 1 samples"});
}

}  // namespace
}  // namespace gpu_tests
