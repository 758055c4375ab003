// The phone shows its report's GPU, and validation holds a program to it.
#include "reported.hpp"

namespace gpu_tests {
namespace {

TEST_CASE("with no report the phone meets android_recommended, and has nothing to find") {
  for (const int level : {29, 33, 35, 37}) {
    CAPTURE(level);
    test::new_phone(level);
    test::Log log;
    vkeel::ContextOptions options = test::phone_options(log);
    options.requirements = vkeel::android_recommended;
    test::must(vkeel::Context::create(options));
    CHECK(lacks().empty());
  }
}

TEST_CASE("validation holds a program to the report's limits") {
  Reported phone{small_phone()};
  const auto set = phone.device.createDescriptorSetLayoutUnique({}, nullptr, phone.api);
  const auto make_layout = [&](std::size_t sets, std::uint32_t bytes) {
    const std::vector all(sets, *set);
    const vk::PushConstantRange constants{vk::ShaderStageFlagBits::eVertex, 0, bytes};
    const vk::PipelineLayoutCreateInfo info{{}, all, constants};
    vk::PipelineLayout layout;
    if (phone.device.createPipelineLayout(&info, nullptr, &layout, phone.api) == vk::Result::eSuccess)
      phone.device.destroyPipelineLayout(layout, nullptr, phone.api);
  };
  make_layout(4, 128);
  CHECK(phone.log.count("VUID") == 0);
  // SwiftShader has no more than this phone, and is not made to take more.
  if (on_the_host([](const vkeel::Gpu& host) { return host.properties.limits.maxBoundDescriptorSets > 4; })) {
    phone.log.expect("VUID-VkPipelineLayoutCreateInfo-setLayoutCount-00286");
    make_layout(5, 128);
  }
  phone.log.expect("VUID-VkPushConstantRange-size-00298");
  make_layout(1, 132);
  CHECK(lacks().empty());
}

TEST_CASE("the phone has its report's formats and no others, up to its report's size") {
  Reported phone{small_phone()};
  const auto largest = [&](vk::Format format, vk::ImageUsageFlags usage) {
    vk::ImageFormatProperties most;
    const vk::Result result = phone.gpu.physical_device.getImageFormatProperties(
        format, vk::ImageType::e2D, vk::ImageTiling::eOptimal, usage, {}, &most, phone.api);
    return result == vk::Result::eSuccess ? most.maxExtent.width : 0;
  };
  CHECK(largest(vk::Format::eR8G8B8A8Unorm, vk::ImageUsageFlagBits::eSampled) == 4096);
  CHECK(largest(vk::Format::eR8G8B8A8Unorm, vk::ImageUsageFlagBits::eStorage) == 0);
  CHECK(largest(vk::Format::eBc7UnormBlock, vk::ImageUsageFlagBits::eSampled) == 0);
  CHECK(phone.gpu.physical_device.getFormatProperties(vk::Format::eBc7UnormBlock, phone.api) == vk::FormatProperties{});

  phone.log.expect("VUID-VkImageCreateInfo-imageCreateMaxMipLevels-02251");
  const vk::ImageCreateInfo info = Reported::image_of(vk::Format::eBc7UnormBlock, vk::ImageUsageFlagBits::eSampled);
  vk::Image image;
  if (phone.device.createImage(&info, nullptr, &image, phone.api) == vk::Result::eSuccess)
    phone.device.destroyImage(image, nullptr, phone.api);
}

TEST_CASE("the phone has its report's queue family") {
  const Reported phone{small_phone()};
  using Kind = vk::QueueFlagBits;
  const vk::QueueFamilyProperties family{Kind::eGraphics | Kind::eCompute | Kind::eTransfer, 2, 48, {1, 1, 1}};
  CHECK(phone.gpu.physical_device.getQueueFamilyProperties(phone.api) == std::vector{family});
}

TEST_CASE("a report whose memory makes no sense is refused, with the place") {
  for (const auto& [place, value, words] : {std::tuple{"/memory/memoryTypes/1/heapIndex", Json(1), "names no heap"},
                                            {"/memory/memoryHeaps/0/size", Json("big"), "size must be"},
                                            {"/memory/memoryHeaps/0/size", Json(-1), "size must be"},
                                            {"/memory/memoryHeaps", Json(7), "memoryHeaps must be"},
                                            {"/memory/memoryTypes", Json(33, Json::object()), "at most 32"}}) {
    Json report = small_phone();
    report[Json::json_pointer{place}] = value;
    const test::Folder folder;
    test::write_text(folder.file("bad.json"), report.dump());
    const auto answer = vkeel_phone::run("device " + folder.file("bad.json"));
    REQUIRE(answer.failed());
    CHECK(answer.error().message().find("bad.json: /memory") != std::string::npos);
    CHECK(answer.error().message().find(words) != std::string::npos);
  }
}

}  // namespace
}  // namespace gpu_tests
