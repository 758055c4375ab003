// Start-up in steps, where a later step is given options that require more than the first had.
#include <vkeel/boot/decision.hpp>

#include "fake_driver.hpp"

namespace changed_options_tests {
namespace {

using test::must;
using test::refused;
using vkeel::ContextOptions;
using vkeel::ErrorCode;

/// Each way to start in two steps.
void start_with(const ContextOptions& first, const ContextOptions& second,
                const std::function<void(const vkeel::Result<vkeel::Context>&)>& check) {
  check(vkeel::decide(first).create_context(second));
  const vkeel::Instance instance = must(vkeel::Instance::create(first));
  check(vkeel::Context::create(instance, must(select_device(instance, first)), second));
}

TEST_CASE("what only the last step of start-up requires is enabled if the GPU has it") {
  test::FakeDriver driver;
  driver.gpus[0].extensions.emplace_back("VK_EXT_memory_budget");
  driver.gpus[0].features = {&vk::PhysicalDeviceFeatures::wideLines};
  ContextOptions more = driver.options();
  more.device = {.extensions = {"VK_EXT_memory_budget"}, .features = {&vk::PhysicalDeviceFeatures::wideLines}};
  start_with(driver.options(), more, [](const vkeel::Result<vkeel::Context>& context) {
    REQUIRE(context);
    CHECK(context->gpu().enabled.has_extension("VK_EXT_memory_budget"));
    CHECK(context->gpu().enabled.has_feature(&vk::PhysicalDeviceFeatures::wideLines));
  });

  ContextOptions optional = driver.options();
  optional.device.optional_extensions = more.device.extensions;
  driver.poison = {"VK_EXT_memory_budget"};
  start_with(optional, more, [](const vkeel::Result<vkeel::Context>& context) { CHECK(context.failed()); });
}

TEST_CASE("what only the last step of start-up requires is refused if it cannot be had") {
  test::FakeDriver driver;
  driver.layers = {{"VK_LAYER_KHRONOS_validation", {}}};
  driver.extensions.emplace_back("VK_KHR_display");
  driver.gpus[0].version = {1, 1};
  static constexpr vkeel::DriverRule deny_all[] = {{.reason = "denied", .name = "*"}};
  ContextOptions first = driver.options();
  ContextOptions more = first;
  ErrorCode code = ErrorCode::no_suitable_device;
  SUBCASE("an extension") { more.device.extensions = {"VK_EXT_memory_budget"}; }
  SUBCASE("a feature") { more.device.features = {&vk::PhysicalDeviceFeatures::wideLines}; }
  SUBCASE("a version") { more.requirements.min_version = {1, 3}; }
  SUBCASE("a rule") { more.requirements.rules = deny_all; }
  SUBCASE("memory") { more.device.min_memory = VkDeviceSize{1} << 40U; }
  SUBCASE("a queue") { more.device.queues.transfer = vkeel::QueueNeed::separate; }
  SUBCASE("an API level") {
    more.system.android_api_level = 28;
    more.requirements = vkeel::android_recommended;
    code = ErrorCode::ruled_out;
  }
  SUBCASE("of the instance") {
    code = ErrorCode::invalid_argument;
    SUBCASE("an extension") { more.instance.extensions = {"VK_KHR_display"}; }
    SUBCASE("a layer") { more.instance.layers = {"VK_LAYER_KHRONOS_validation"}; }
    SUBCASE("validation") { more.validation = vkeel::Validation::required; }
    SUBCASE("surfaces") { first.headless = true; }
  }
  start_with(first, more, [&](const vkeel::Result<vkeel::Context>& context) { refused(context, code); });
}

TEST_CASE("a candidate whose queues were chosen before a separate one was required is refused") {
  test::FakeDriver driver;
  driver.gpus[0].families = {{}, {VK_QUEUE_TRANSFER_BIT}};
  ContextOptions options = driver.options();
  options.device.queues.transfer = vkeel::QueueNeed::none;
  const vkeel::Instance instance = must(vkeel::Instance::create(options));
  const vkeel::Candidate choice = must(select_device(instance, options));
  options.device.queues.transfer = vkeel::QueueNeed::dedicated;
  refused(vkeel::Context::create(instance, choice, options), ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace changed_options_tests
