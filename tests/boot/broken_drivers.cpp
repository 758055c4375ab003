// Start-up on drivers that do not keep their word.
#include <vkeel/boot/context.hpp>
#include <vkeel/boot/decision.hpp>
#include <vkeel/support/detail/providers.hpp>

#include "fake_driver.hpp"

namespace broken_driver_tests {
namespace {

using test::FakeDriver;
using test::FakeGpu;
using test::must;
using vkeel::Context;
using vkeel::ErrorCode;

constexpr auto timeline = &vk::PhysicalDeviceVulkan12Features::timelineSemaphore;
constexpr auto anisotropy = &vk::PhysicalDeviceFeatures::samplerAnisotropy;
constexpr auto present_id = &vk::PhysicalDevicePresentIdFeaturesKHR::presentId;
constexpr auto present_wait = &vk::PhysicalDevicePresentWaitFeaturesKHR::presentWait;
constexpr const char* validation = "VK_LAYER_KHRONOS_validation";

FakeGpu well_equipped() {
  return {.extensions = {"VK_KHR_swapchain", "VK_KHR_present_id", "VK_KHR_present_wait", "VK_GOOGLE_display_timing",
                         "VK_EXT_memory_budget"},
          .features = {timeline, anisotropy, present_id, present_wait},
          .families = {{}, {VK_QUEUE_TRANSFER_BIT}}};
}

FakeGpu discrete() { return {.name = "Discrete", .type = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU}; }

TEST_CASE("a timeline semaphore that is listed and cannot be made gives way to fences, and leaves the record") {
  FakeDriver driver;
  driver.gpus = {well_equipped()};
  driver.failing["vkCreateSemaphore"] = VK_ERROR_INITIALIZATION_FAILED;
  driver.log.expect("timelineSemaphore");
  const Context context = must(Context::create(driver.options()));
  CHECK(context.gpu().sync.timeline == vkeel::Provided::no);
  CHECK_FALSE(context.gpu().enabled.has_feature(timeline));
  CHECK(driver.log.count("") == 1);
}

TEST_CASE("a layer whose library is missing is done without, unless it is required") {
  FakeDriver driver;
  driver.layers = {{validation, {"VK_EXT_debug_utils"}}, {"VK_LAYER_ours", {}}};
  driver.poison = {validation};
  vkeel::ContextOptions options = driver.options();
  options.instance.optional_layers = {"VK_LAYER_ours"};
  options.validation = vkeel::Validation::required;
  CHECK(Context::create(options).error().result() == VK_ERROR_LAYER_NOT_PRESENT);

  options.validation = vkeel::Validation::if_present;
  driver.log.expect(validation);
  CHECK(must(Context::create(options)).gpu().enabled.layers == test::Names{"VK_LAYER_ours"});
  CHECK(driver.log.count("") == 1);
}

TEST_CASE("layers that cannot be listed, and a messenger that cannot be made, do not stop start-up") {
  for (const char* call : {"vkEnumerateInstanceLayerProperties", "vkCreateDebugUtilsMessengerEXT"}) {
    FakeDriver driver;
    driver.layers = {{validation, {"VK_EXT_debug_utils"}}};
    driver.failing[call] = VK_ERROR_OUT_OF_HOST_MEMORY;
    driver.log.expect("doing without");
    vkeel::ContextOptions options = driver.options();
    options.validation = vkeel::Validation::if_present;
    CHECK(Context::create(options));
  }
}

TEST_CASE("whichever optional part breaks the instance or the device, start-up goes on without it and keeps the rest") {
  const test::Names parts{"VK_EXT_debug_utils",
                          "VK_KHR_portability_enumeration",
                          "VK_EXT_swapchain_colorspace",
                          "VK_GOOGLE_display_timing",
                          "VK_KHR_present_wait",
                          "VK_EXT_memory_budget",
                          vkeel::detail::to_string(timeline),
                          vkeel::detail::to_string(anisotropy),
                          "two queues"};
  for (const std::string& broken : parts) {
    INFO(broken);
    FakeDriver driver;
    driver.extensions.insert(driver.extensions.end(), parts.begin(), parts.begin() + 3);
    driver.gpus = {well_equipped()};
    driver.poison = {broken};
    driver.log.expect(broken == "two queues" ? "separate queues" : broken);
    vkeel::ContextOptions options = driver.options();
    options.device.optional_features = anisotropy;
    options.device.optional_groups = {{"budget", {"VK_EXT_memory_budget"}}};
    const Context context = must(Context::create(options));
    const vkeel::Gpu& gpu = context.gpu();

    test::Names had = gpu.enabled.instance_extensions;
    CHECK(had == driver.instance.extensions);
    CHECK(gpu.enabled.device_extensions == driver.device.extensions);
    had.insert(had.end(), driver.device.extensions.begin(), driver.device.extensions.end());
    for (const vkeel::detail::Feature feature : gpu.enabled.features) had.push_back(to_string(feature));
    if (gpu.transfer.family != gpu.graphics.family) had.emplace_back("two queues");
    for (const std::string& part : parts) CHECK((std::ranges::count(had, part) == 1) == (part != broken));
    CHECK(gpu.enabled.has_group("budget") == (broken != "VK_EXT_memory_budget"));
    CHECK(gpu.enabled.has_feature(present_wait) == (broken != "VK_KHR_present_wait"));
    CHECK(driver.log.count("") == 1);
  }
}

TEST_CASE("a required part that breaks the device is an error, and is never left out") {
  FakeDriver driver;
  driver.gpus = {well_equipped()};
  driver.poison = {vkeel::detail::to_string(timeline)};
  vkeel::ContextOptions options = driver.options();
  options.device.features = timeline;
  CHECK(test::refused(Context::create(options), ErrorCode::vulkan_call_failed).result() ==
        VK_ERROR_INITIALIZATION_FAILED);
}

TEST_CASE("the driver that present wait breaks never has it enabled, and its successor does") {
  for (const std::uint32_t patch : {11U, 13U}) {
    FakeDriver driver;
    driver.gpus = {well_equipped()};
    driver.gpus[0].vendor_id = vkeel::vendor::nvidia;
    driver.gpus[0].driver_version = 525U << 22U | 60U << 14U | patch << 6U;
    const Context context = must(Context::create(driver.options()));
    CHECK(context.gpu().enabled.has_feature(present_id) == (patch == 13));
    CHECK(std::ranges::count(driver.device.extensions, "VK_KHR_present_wait") == (patch == 13 ? 1 : 0));
  }
}

TEST_CASE("when the best GPU's device cannot be made, the next is taken with a warning") {
  FakeDriver driver;
  driver.gpus = {FakeGpu{}, discrete()};
  driver.gpus[1].device_result = VK_ERROR_INITIALIZATION_FAILED;
  driver.log.expect("vkCreateDevice on Discrete");
  CHECK(must(Context::create(driver.options())).gpu().name() == "Fake GPU");

  vkeel::Decision decision = vkeel::decide(driver.options());
  CHECK(decision.candidate().name == "Discrete");
  CHECK(must(decision.create_context(driver.options())).gpu().name() == "Fake GPU");
  CHECK(decision.candidate().name == "Fake GPU");
  CHECK(driver.log.count("") == 2);

  driver.gpus[0].device_result = VK_ERROR_DEVICE_LOST;
  CHECK(Context::create(driver.options()).error().result() == VK_ERROR_INITIALIZATION_FAILED);
}

TEST_CASE("a GPU that fails a query or has no format for the window gives way to one that works") {
  for (int fault = 0; fault < 4; ++fault) {
    INFO(fault);
    FakeDriver driver;
    driver.gpus = {discrete(), FakeGpu{}};
    if (fault == 0) driver.gpus[0].formats_result = VK_ERROR_SURFACE_LOST_KHR;
    if (fault == 1) driver.gpus[0].formats = 0;
    if (fault == 2) driver.gpus[0].surface_support_result = VK_ERROR_SURFACE_LOST_KHR;
    if (fault == 3) driver.gpus[0].extensions_result = VK_ERROR_OUT_OF_HOST_MEMORY;
    vkeel::ContextOptions options = driver.options();
    options.window = driver.window();
    CHECK(must(Context::create(options)).gpu().name() == "Fake GPU");
  }
}

TEST_CASE("a card's own driver ranks above one on top of Direct3D that is listed first") {
  FakeDriver driver;
  driver.gpus = {discrete(), discrete()};
  driver.gpus[0].name = "Microsoft Direct3D12";
  driver.gpus[0].driver_id = 23;
  CHECK(must(Context::create(driver.options())).gpu().name() == "Discrete");
  driver.gpus[1].type = VK_PHYSICAL_DEVICE_TYPE_CPU;
  CHECK(must(Context::create(driver.options())).gpu().name() == "Microsoft Direct3D12");
}

TEST_CASE("success with no handle is a failure") {
  for (const char* call : {"vkCreateInstance", "vkCreateAndroidSurfaceKHR", "vkCreateDevice", "vkGetDeviceQueue"}) {
    INFO(call);
    FakeDriver driver;
    driver.giving_null = {call};
    vkeel::ContextOptions options = driver.options();
    options.window = driver.window();
    test::refused(Context::create(options), ErrorCode::vulkan_call_failed);
  }
}

TEST_CASE("a count of heaps beyond their array is held to it") {
  FakeDriver driver;
  driver.gpus[0].heaps = 100'000;
  CHECK(must(Context::create(driver.options())).gpu().memory.memoryHeapCount == VK_MAX_MEMORY_HEAPS);
}

}  // namespace
}  // namespace broken_driver_tests
