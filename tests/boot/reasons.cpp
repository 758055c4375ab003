// Refusals, warnings and rules, as data.
#include <vkeel/boot/context.hpp>
#include <vkeel/boot/decision.hpp>

#include "fake_driver.hpp"

namespace reason_tests {
namespace {

using test::FakeDriver;
using test::Names;
using vkeel::Context;
using vkeel::ErrorCode;

/// "gpu id item needed found" for each.
Names data_of(const vkeel::Refusal& refusal) {
  Names all;
  for (const vkeel::Reason& each : refusal.reasons) {
    CHECK_FALSE(each.text.empty());
    all.push_back((each.gpu ? std::to_string(*each.gpu) : "-") + '|' + std::string{each.id} + '|' + each.item + '|' +
                  each.needed + '|' + each.found);
  }
  return all;
}

TEST_CASE("a refusal keeps its code, each GPU's identity and each reason's values, from one probe") {
  FakeDriver driver;
  driver.gpus = {
      {.name = "Old", .version = {1, 0}, .vendor_id = 0x13B5},
      {.name = "Small", .type = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, .extensions = {}, .memory = 1U << 20U}};
  vkeel::ContextOptions options = driver.options();
  options.requirements.min_version = {1, 1};
  options.device.min_memory = 4U << 20U;
  const Names expected{"1|memory||4|1", "1|extension|VK_KHR_swapchain|VK_KHR_swapchain|", "0|version||1.1|1.0"};

  const vkeel::Verdict verdict = vkeel::decide(options).verdict();
  CHECK(driver.instances_made == 1);
  for (const vkeel::Refusal& refusal : {*verdict.refusal, explain(Context::create(options).error())}) {
    CHECK(refusal.code == ErrorCode::no_suitable_device);
    CHECK(data_of(refusal) == expected);
    REQUIRE(refusal.gpus.size() == 2);
    CHECK(refusal.gpus[0].vendor_id == 0x13B5);
    CHECK(refusal.gpus[1].name == "Small");
  }
  CHECK(verdict.refusal->reasons[2].text == verdict.reasons[2]);
}

TEST_CASE("a profile gives a reason of its own, and then one for each item") {
  static constexpr vkeel::ProfileItem items[] = {
      {.kind = vkeel::detail::Kind::device_extension, .name = "VK_EXT_ours"}};
  static constexpr vkeel::Profile high{.name = "high", .items = items};
  static constexpr const vkeel::Profile* tiers[] = {&high};
  const vkeel::Verdict verdict = judge_device({.identity = {"Saved", {1, 1}}}, {.tiers = tiers}, vkeel::SystemFacts{});
  CHECK(data_of(*verdict.refusal) == Names{"0|profile|high||", "0|profile_item|extension:VK_EXT_ours|it|none"});
  CHECK(verdict.reasons.size() == 1);
}

TEST_CASE("refusals from before there is a GPU, and errors of a call, have reasons too") {
  FakeDriver driver;
  const auto reasons = [&](const auto& change) {
    vkeel::ContextOptions options = driver.options();
    change(options);
    Names data = data_of(explain(Context::create(options).error()));
    CHECK(data_of(*vkeel::decide(options).verdict().refusal) == data);
    return data;
  };
  CHECK(reasons([](auto& options) { options.instance.layers = {"A", "B"}; }) == Names{"-|layer|A||", "-|layer|B||"});
  CHECK(reasons([](auto& options) { options.instance.extensions = {"A"}; }) == Names{"-|extension|A|A|"});
  CHECK(reasons([](auto& options) {
          options.requirements.android_api_level = 29;
          options.system.android_api_level = 28;
        }) == Names{"-|api_level||29|28"});
  driver.failing["vkCreateInstance"] = VK_ERROR_INCOMPATIBLE_DRIVER;
  CHECK(reasons([](auto&) {}) == Names{"-|no_driver|||VK_ERROR_INCOMPATIBLE_DRIVER"});
}

TEST_CASE("a device that cannot be made is refused with the GPU's identity") {
  FakeDriver driver;
  driver.gpus[0].device_result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
  const vkeel::Refusal refusal = explain(Context::create(driver.options()).error());
  CHECK(refusal.code == ErrorCode::out_of_memory);
  CHECK(data_of(refusal) == Names{"0|driver_failed|||VK_ERROR_OUT_OF_DEVICE_MEMORY"});
  CHECK(refusal.gpus.at(0).name == "Fake GPU");
}

TEST_CASE("a fallback's warning has its id, item and result") {
  FakeDriver driver;
  driver.gpus[0].extensions.emplace_back("VK_GOOGLE_display_timing");
  driver.poison = {"VK_GOOGLE_display_timing"};
  vkeel::ContextOptions options = driver.options();
  Names said;
  options.log = [&](const vkeel::LogMessage& message) {
    if (message.severity == vkeel::Severity::warning)
      said = {std::string{message.id}, std::string{message.item}, std::string{message.found}};
  };
  CHECK(Context::create(options));
  CHECK(said == Names{"optional_dropped", "VK_GOOGLE_display_timing", "VK_ERROR_INITIALIZATION_FAILED"});
}

TEST_CASE("a rule can switch off optional extras and keep the GPU, and the search for a rule goes on") {
  const vkeel::detail::Feature timeline = &vk::PhysicalDeviceVulkan12Features::timelineSemaphore;
  static constexpr vkeel::DriverRule rules[] = {
      {.effect = vkeel::RuleEffect::without, .extras = "VK_GOOGLE_*|VK_KHR_swapchain"},
      {.effect = vkeel::RuleEffect::without, .name = "Fake*", .extras = "timelineSemaphore"},
      {.reason = "denied", .name = "Bad"}};
  FakeDriver driver;
  driver.gpus[0].extensions.emplace_back("VK_GOOGLE_display_timing");
  driver.gpus[0].features = timeline;
  vkeel::ContextOptions options = driver.options();
  options.requirements.rules = rules;
  for (const char* name : {"Fake", "Other"}) {
    driver.gpus[0].name = name;
    const Context context = test::must(Context::create(options));
    CHECK(driver.device.extensions == Names{"VK_KHR_swapchain"});
    CHECK(context.gpu().enabled.has_feature(timeline) == (name[0] == 'O'));
  }
  driver.gpus[0].name = "Bad";
  CHECK(data_of(explain(Context::create(options).error())) == Names{"0|driver_rule|denied||"});
}

}  // namespace
}  // namespace reason_tests
