#include <vkeel/core/detail/raw.hpp>
#include "fake_driver.hpp"

namespace messages_tests {
namespace {

using namespace test;
using namespace vkeel;

constexpr const char* layer = "VK_LAYER_KHRONOS_validation";

/// Breaks a rule that the driver does not depend on.
void make_a_mistake(const Gpu& gpu) {
  auto info = detail::make<VkFenceCreateInfo>(VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO);
  VkFence fence = VK_NULL_HANDLE;
  if (gpu.dispatch().vkCreateFence(detail::raw(gpu.device), &info, nullptr, &fence) == VK_SUCCESS) {
    gpu.dispatch().vkDestroyFence(detail::raw(gpu.device), fence, nullptr);
  }
}
constexpr const char* mistake = "VUID-VkFenceCreateInfo-sType-sType";

TEST_CASE("validation that is merely wished for warns where the layer is missing") {
  FakeDriver driver;
  driver.log.expect("is not installed, so nothing is validated");
  auto options = driver.options();
  options.validation = Validation::if_present;
  CHECK(must(Context::create(options)).gpu().enabled.layers.empty());
}

TEST_CASE("messages come through debug report where there is no debug utils") {
  FakeDriver driver;
  driver.layers[layer] = {};
  driver.extensions.emplace_back("VK_EXT_debug_report");
  driver.log.expect("VUID-heard: ");
  auto options = driver.options();
  options.validation = Validation::required;
  options.debug.muted = {"VUID-muted"};
  const Instance instance = must(Instance::create(options));
  REQUIRE(driver.messengers == 1);
  for (const char* text : {"Validation Error: [ VUID-heard ] one", "Validation Error: [ VUID-muted ] two"}) {
    driver.report.pfnCallback(VK_DEBUG_REPORT_ERROR_BIT_EXT, {}, 0, 0, 0, "", text, driver.report.pUserData);
  }
  CHECK(instance.message_counts().errors == 1);
}

TEST_CASE("the driver can be heard without validation, filtered by severity and source") {
  FakeDriver driver;
  driver.extensions.emplace_back("VK_EXT_debug_utils");
  Names heard;
  auto options = driver.options();
  options.log = [&](const LogMessage& message) { heard.emplace_back(message.text); };
  options.debug = {.always_listen = true, .severity = Severity::error, .muted_sources = {LogSource::performance}};
  const Instance instance = must(Instance::create(options));
  REQUIRE(driver.messengers == 1);
  CHECK(driver.messenger.messageSeverity == 0x1100);
  const auto say = [&](auto severity, VkDebugUtilsMessageTypeFlagsEXT type, const char* text) {
    VkDebugUtilsMessengerCallbackDataEXT data{};
    data.pMessage = text;
    driver.messenger.pfnUserCallback(severity, type, &data, driver.messenger.pUserData);
  };
  say(VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT, VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT, "mild");
  say(VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT, VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT, "slow");
  say(VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT, VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT, "grave");
  CHECK(heard == Names{"grave"});
  CHECK(instance.message_counts().warnings == 1);
  CHECK(instance.message_counts().errors == 1);
}

TEST_CASE("checks and settings are stated in the way that the layer understands") {
  FakeDriver driver;
  auto options = driver.options();
  options.validation = Validation::required;
  options.debug = {.best_practices = true,
                   .gpu_assisted = true,
                   .shader_printf = true,
                   .disabled = {vk::ValidationFeatureDisableEXT::eThreadSafety}};
  options.instance.layer_settings = {
      {layer, "validate_sync", false}, {layer, "i", -2}, {layer, "u", 3U}, {layer, "f", 0.5F}, {layer, "s", "word"}};
  Names expected;
  SUBCASE("a new layer") {
    driver.layers[layer] = {"VK_EXT_validation_features", "VK_EXT_layer_settings"};
    expected = {"validate_sync=false",
                "i=-2",
                "u=3u",
                "f=0.500000",
                "s=word",
                "validate_best_practices=true",
                "gpuav_enable=true",
                "printf_enable=true",
                "syncval_shader_accesses_heuristic=true",
                "thread_safety=false"};
    SUBCASE("on a desktop") {}
    SUBCASE("on Android") {
      options.system.android_api_level = 35;
      expected.insert(expected.end() - 1, {"validate_best_practices_arm=true", "validate_best_practices_img=true"});
    }
  }
  SUBCASE("an old layer") {
    driver.layers[layer] = {"VK_EXT_validation_features"};
    driver.log.expect("layer_settings are ignored");
    expected = {"+4", "+2", "+0", "+3", "-2"};
  }
  must(Instance::create(options));
  CHECK(driver.instance.settings == expected);
}

TEST_SUITE("driver") {
  TEST_CASE("a validation error reaches the sink and is counted, unless it is muted or its check is off") {
    Log log;
    auto options = test::options(log);
    std::uint32_t errors = 0;
    SUBCASE("heard") {
      log.expect(mistake);
      errors = 1;
    }
    SUBCASE("muted") { options.debug.muted = {mistake}; }
    SUBCASE("off") { options.debug.disabled = {vk::ValidationFeatureDisableEXT::eApiParameters}; }
    const Context context = must(Context::create(options));
    make_a_mistake(context.gpu());
    CHECK(context.instance().message_counts().errors == errors);
  }
}

}  // namespace
}  // namespace messages_tests
