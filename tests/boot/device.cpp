#include <vkeel/core/detail/feature_traits.hpp>
#include "fake_driver.hpp"

namespace device_tests {
namespace {

using namespace test;
using namespace vkeel;

using Base = vk::PhysicalDeviceFeatures;
using Core11 = vk::PhysicalDeviceVulkan11Features;
using Core12 = vk::PhysicalDeviceVulkan12Features;
using Core13 = vk::PhysicalDeviceVulkan13Features;

TEST_CASE("optional extensions and features are enabled where they exist, and nothing that was not asked for") {
  FakeDriver driver;
  driver.gpus[0].extensions = {"VK_KHR_swapchain", "VK_EXT_here", "VK_EXT_unwanted"};
  driver.gpus[0].features = {&Base::robustBufferAccess, &Base::fullDrawIndexUint32, &Base::wideLines};
  auto options = driver.options();
  options.device = {.features = {&Base::robustBufferAccess},
                    .optional_extensions = {"VK_EXT_absent", "VK_EXT_here"},
                    .optional_features = {&Base::geometryShader, &Base::fullDrawIndexUint32,
                                          &vk::PhysicalDeviceRayQueryFeaturesKHR::rayQuery}};
  const Enabled enabled = must(Context::create(options)).gpu().enabled;
  CHECK(driver.device.extensions == Names{"VK_KHR_swapchain", "VK_EXT_here"});
  CHECK(driver.device.features == std::vector<Stated>{{detail::base_features, 0}, {detail::base_features, 1}});
  CHECK(enabled.device_extensions == driver.device.extensions);
  CHECK(enabled.has_feature(&Base::fullDrawIndexUint32));
  CHECK(std::ranges::size(enabled.features) == 2);
  CHECK_FALSE(driver.queried.contains(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_QUERY_FEATURES_KHR));
}

TEST_CASE("an optional group is enabled in full or not at all") {
  FakeDriver driver;
  driver.gpus[0].extensions = {"VK_KHR_swapchain", "VK_EXT_a", "VK_EXT_b"};
  driver.gpus[0].features = {&Base::wideLines, &Base::largePoints};
  auto options = driver.options();
  options.device.optional_groups = {{"no feature", {"VK_EXT_a"}, {&Base::wideLines, &Base::geometryShader}},
                                    {"no extension", {"VK_EXT_a", "VK_EXT_absent"}, {&Base::wideLines}},
                                    {"whole", {"VK_EXT_b"}, {&Base::largePoints}}};
  const Enabled enabled = must(Context::create(options)).gpu().enabled;
  CHECK(enabled.groups == Names{"whole"});
  CHECK(driver.device.extensions == Names{"VK_KHR_swapchain", "VK_EXT_b"});
  CHECK(driver.device.features.size() == 1);
  CHECK(enabled.has_feature(&Base::largePoints));
}

TEST_CASE("a device extension brings the instance extensions that it depends on") {
  FakeDriver driver;
  driver.extensions.emplace_back("VK_KHR_display");
  driver.gpus[0].extensions.emplace_back("VK_KHR_display_swapchain");
  auto options = driver.options();
  options.headless = true;
  options.device.extensions = {"VK_KHR_display_swapchain"};
  CHECK(must(Context::create(options)).gpu().enabled.has_extension("VK_KHR_display"));
  CHECK(driver.device.extensions == Names{"VK_KHR_swapchain", "VK_KHR_display_swapchain"});
}

TEST_CASE("a feature asked for in both spellings is stated once, in the struct that the version has") {
  FakeDriver driver;
  driver.gpus[0].extensions = {"VK_KHR_timeline_semaphore", "VK_EXT_descriptor_indexing", "VK_KHR_maintenance3"};
  driver.gpus[0].features = {&Core12::timelineSemaphore, &Core12::runtimeDescriptorArray, &Base::robustBufferAccess};
  vk::PhysicalDeviceDescriptorIndexingFeatures indexing;
  indexing.runtimeDescriptorArray = VK_TRUE;
  vk::PhysicalDeviceFeatures2 head;
  head.features.robustBufferAccess = VK_TRUE;
  head.pNext = &indexing;
  auto options = driver.options();
  options.headless = true;
  options.device.features = {head, &Base::robustBufferAccess, &Core12::runtimeDescriptorArray,
                             &Core12::timelineSemaphore,
                             &vk::PhysicalDeviceTimelineSemaphoreFeatures::timelineSemaphore};
  const std::vector<std::uint32_t> promoted{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DESCRIPTOR_INDEXING_FEATURES,
                                            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TIMELINE_SEMAPHORE_FEATURES};
  const std::vector<std::uint32_t> summary{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  constexpr std::size_t extensions_needed[] = {3, 2, 0, 0};
  for (std::uint32_t minor = 0; minor <= 3; ++minor) {
    CAPTURE(minor);
    driver.gpus[0].version = {1, minor};
    must(Context::create(options));
    CHECK(driver.device.chain == (minor < 2 ? promoted : summary));
    CHECK(driver.device.features.size() == 3);
    CHECK(driver.device.extensions.size() == extensions_needed[minor]);
  }
}

TEST_CASE("a feature that was once only an extension goes together with that extension") {
  FakeDriver driver;
  driver.gpus[0].extensions = {"VK_KHR_draw_indirect_count"};
  driver.gpus[0].features = {&Core12::drawIndirectCount};
  auto options = driver.options();
  options.headless = true;
  options.device = {.extensions = {"VK_KHR_draw_indirect_count"}};
  must(Context::create(options));
  CHECK(driver.device.features == std::vector<Stated>{{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, 1}});

  options.max_version = {1, 1};
  options.device = {.features = {&Core12::drawIndirectCount}};
  must(Context::create(options));
  CHECK(driver.device.extensions == Names{"VK_KHR_draw_indirect_count"});
  CHECK(driver.device.chain.empty());
}

TEST_CASE("a 1.0 device without the properties extension has only the 1.0 features") {
  FakeDriver driver;
  driver.extensions = {"VK_KHR_surface"};
  driver.gpus = {{.version = {1, 0, 3},
                  .extensions = {"VK_KHR_swapchain", "VK_KHR_timeline_semaphore"},
                  .features = {&Base::wideLines, &Core12::timelineSemaphore}}};
  auto options = driver.options();
  options.device.features = {&Base::wideLines};
  CHECK(must(Context::create(options)).gpu().sync.timeline == Provided::no);
  CHECK(driver.device.chain.empty());

  options.device.features = {&Core12::timelineSemaphore};
  CHECK(refused(Context::create(options), ErrorCode::no_suitable_device)
            .message()
            .ends_with("lacks the feature timelineSemaphore (needs VK_KHR_get_physical_device_properties2)"));
}

TEST_CASE("the caller's chain is passed on, but a feature struct in it is refused by name") {
  FakeDriver driver;
  auto options = driver.options();
  vk::DevicePrivateDataCreateInfo extra;
  options.device.next = &extra;
  const Instance instance = must(Instance::create(options));
  const Candidate choice = must(select_device(instance, options));
  must(Context::create(instance, choice, options));
  CHECK(driver.device.chain == std::vector<std::uint32_t>{VK_STRUCTURE_TYPE_DEVICE_PRIVATE_DATA_CREATE_INFO});

  const vk::PhysicalDeviceTimelineSemaphoreFeatures timeline;
  extra.pNext = &timeline;
  refused(select_device(instance, options), ErrorCode::invalid_argument);
  const Error error = refused(Context::create(instance, choice, options), ErrorCode::invalid_argument);
  CHECK(error.message().starts_with("device.next holds VkPhysicalDeviceTimelineSemaphoreFeatures, which may not"));
}

TEST_CASE("a C feature struct without its sType is refused") {
  FakeDriver driver;
  VkPhysicalDeviceVulkan12Features untyped{};
  untyped.timelineSemaphore = VK_TRUE;
  auto options = driver.options();
  options.device.optional_features = {untyped};
  refused(Context::create(options), ErrorCode::invalid_argument);
}

TEST_CASE("on a 1.1.213 device timelines come from the extension, if its functions are really there") {
  FakeDriver driver;
  driver.gpus = {{.name = "Mali-G78",
                  .version = {1, 1, 213},
                  .extensions = {"VK_KHR_swapchain", "VK_KHR_timeline_semaphore"},
                  .features = {&Core12::timelineSemaphore}}};
  driver.withheld = {"vkWaitSemaphores", "vkSignalSemaphore", "vkGetSemaphoreCounterValue"};
  auto options = driver.options();
  CHECK(must(Context::create(options)).gpu().sync.timeline == Provided::extension);
  CHECK(driver.device.extensions == driver.gpus[0].extensions);
  CHECK(driver.device.features ==
        std::vector<Stated>{{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TIMELINE_SEMAPHORE_FEATURES, 0}});

  SUBCASE("a function is missing") {
    driver.withheld.insert("vkWaitSemaphoresKHR");
    driver.log.expect("timelineSemaphore is enabled, but");
  }
  SUBCASE("the extension is missing") { driver.gpus[0].extensions.pop_back(); }
  SUBCASE("the application declines") { options.device.builtins.timeline_semaphore = false; }
  CHECK(must(Context::create(options)).gpu().sync.timeline == Provided::no);
}

TEST_SUITE("driver") {
  TEST_CASE("features of every version make a valid device at this one") {
    Log log;
    auto options = test::options(log);
    options.device.features = {&Core11::multiview,        &Core11::shaderDrawParameters,
                               &Core12::hostQueryReset,   &Core12::drawIndirectCount,
                               &Core13::dynamicRendering, &vk::PhysicalDeviceHostQueryResetFeatures::hostQueryReset,
                               &Base::fullDrawIndexUint32};
    const Context context = must(Context::create(options));
    const Gpu& gpu = context.gpu();
    CHECK(gpu.api_version == vulkan_version());
    CHECK(gpu.enabled.has_extension("VK_KHR_dynamic_rendering") == (gpu.api_version < Version{1, 3}));
    CHECK(gpu.sync.timeline == (gpu.api_version < Version{1, 2} ? Provided::extension : Provided::core));
    CHECK(gpu.sync.synchronization2 == (gpu.api_version < Version{1, 3} ? Provided::extension : Provided::core));
  }

  TEST_CASE("wishing for every core feature at once makes a valid device") {
    Log log;
    auto options = test::options(log);
    for (const std::uint32_t structure : {detail::base_features, 49U, 51U, 53U}) {
      for (std::uint32_t i = 0; i < detail::feature_count(structure); ++i)
        options.device.optional_features.add(detail::Feature{structure, i});
    }
    const Context context = must(Context::create(options));
    CHECK(context.gpu().enabled.has_feature(&Core13::maintenance4) == (vulkan_version() >= Version{1, 1}));
    CHECK(context.gpu().enabled.has_feature(&Core12::imagelessFramebuffer));
  }
}

}  // namespace
}  // namespace device_tests
