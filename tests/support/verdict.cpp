#include <map>
#include <vkeel/support/detail/device_judge.hpp>
#include <vkeel/support/detail/refusing.hpp>
#include <vkeel/support/detail/rule_matching.hpp>

#include "devices.hpp"
#include "harness/harness.hpp"

namespace verdict_tests {
namespace {

using vkeel::DriverRule;
using vkeel::DriverVersion;
using vkeel::GraphicsApi;
using vkeel::RuleEffect;
namespace vendor = vkeel::vendor;

DriverVersion decoded(std::uint32_t vendor_id, std::uint32_t packed, std::uint32_t driver_id = 0) {
  return vkeel::DeviceIdentity{.vendor_id = vendor_id, .driver_version = packed, .driver_id = driver_id}
      .driver()
      .value();
}
std::string driver(std::uint32_t vendor_id, std::uint32_t packed, std::uint32_t driver_id = 0) {
  return to_string(decoded(vendor_id, packed, driver_id));
}

constexpr std::uint32_t turnip = 18;

TEST_CASE("driver versions are decoded in each vendor's way") {
  CHECK(driver(vendor::qualcomm, 0x801F6000) == "512.502.0");
  CHECK(driver(vendor::qualcomm, 0x8034A013) == "512.842.19");
  CHECK(driver(vendor::qualcomm, 23U << 22U | 3U << 12U | 2U, turnip) == "23.3.2");
  CHECK(driver(vendor::arm, 0x09801000) == "38.1.0");
  CHECK(driver(vendor::imagination, 6133109) == "1.473.1397");
  CHECK(driver(vendor::nvidia, 0x6E100000) == "440.64.0");
  CHECK(driver(vendor::nvidia, 0x6E100041) == "440.64.1.1");
  CHECK(driver(vendor::intel, 0x195688) == "101.5768.0");
  CHECK(driver(vendor::intel, 23U << 22U | 3U << 12U | 2U) == "23.3.2");
  CHECK(driver(vendor::amd, 10209, 14) == "1.2.9");
}

TEST_CASE("an early driver's number with no order ranks below every real version") {
  CHECK(driver(vendor::arm, 0xAA9C4B29) == "early build 0xAA9C4B29");
  CHECK(decoded(vendor::arm, 0xAA9C4B29) < DriverVersion{1});
  CHECK(decoded(vendor::qualcomm, 54185879) < DriverVersion{1});
}

TEST_CASE("a pattern matches the whole text") {
  using vkeel::detail::matches_pattern;
  CHECK(matches_pattern("Mali-T*", "Mali-T880"));
  CHECK(matches_pattern("a*b*c", "aXbXbXc"));
  CHECK(matches_pattern("x|6[0-4]?", "642"));
  CHECK(matches_pattern("G7[12][0-9a-f]", "G72c"));
  CHECK_FALSE(matches_pattern("G7[13]", "G72"));
  CHECK(matches_pattern("", ""));
  CHECK_FALSE(matches_pattern("6[0-4]?", "652"));
  CHECK_FALSE(matches_pattern("Adreno", "Turnip Adreno"));
  CHECK_FALSE(matches_pattern("?*", ""));
  CHECK_FALSE(matches_pattern("*a*a*a*a*a*a*a*a*b", std::string(200, 'a')));
}

TEST_CASE("a set that starts with ^ or ! matches any other character") {
  using vkeel::detail::matches_pattern;
  for (const char* pattern : {"Mali-G[^7]*", "Mali-G[!6-9]*"}) {
    CHECK(matches_pattern(pattern, "Mali-G52"));
    CHECK_FALSE(matches_pattern(pattern, "Mali-G78"));
    CHECK_FALSE(matches_pattern(pattern, "Mali-G"));
  }
}

TEST_CASE("? and a negated set match a whole character in any language") {
  CHECK(vkeel::detail::matches_pattern("?[^a] 8", "小米 8"));
  CHECK_FALSE(vkeel::detail::matches_pattern("???", "小"));
}

vkeel::Capabilities gpu(const char* name, std::uint32_t vendor_id, DriverVersion version, std::uint32_t driver_id = 0) {
  vkeel::Capabilities device = test::device_meeting(vkeel::profiles::android_2022);
  device.identity = {name,      {1, 1, 128}, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                     vendor_id, 7,           version.major << 22U | version.minor << 12U | version.patch,
                     driver_id};
  return device;
}

vkeel::SystemFacts android(int level, std::map<std::string, std::string> properties = {}) {
  return {level, [all = std::move(properties)](std::string_view name) mutable { return all[std::string{name}]; }};
}

bool gets_vulkan(const vkeel::Capabilities& device, const vkeel::Requirements& needs = vkeel::android_recommended,
                 const vkeel::SystemFacts& system = android(33)) {
  const vkeel::Verdict verdict = judge_device(device, needs, system);
  CHECK(verdict.reasons.empty() == (verdict.api == GraphicsApi::vulkan));
  return verdict.api == GraphicsApi::vulkan;
}

TEST_CASE("each built-in rule denies up to its edge and no further") {
  CHECK_FALSE(gets_vulkan(gpu("Adreno (TM) 540", vendor::qualcomm, {512, 600})));
  CHECK_FALSE(gets_vulkan(gpu("Adreno (TM) 650", vendor::qualcomm, {512, 501, 9})));
  CHECK_FALSE(gets_vulkan(gpu("Adreno (TM) 642L", vendor::qualcomm, {46, 763, 2268})));
  CHECK(gets_vulkan(gpu("Adreno (TM) 650", vendor::qualcomm, {512, 502})));
  CHECK(gets_vulkan(gpu("Adreno (TM) 660", vendor::qualcomm, {512, 490})));
  CHECK(gets_vulkan(gpu("Adreno (TM) 630", vendor::qualcomm, {24, 1}, turnip)));
  CHECK_FALSE(gets_vulkan(gpu("Mali-T880", vendor::arm, {28})));
  CHECK(gets_vulkan(gpu("Mali-G31", vendor::arm, {16})));
  CHECK_FALSE(gets_vulkan(gpu("PowerVR Rogue GE8320", vendor::imagination, {1, 473, 1396})));
  CHECK_FALSE(gets_vulkan(gpu("PowerVR BXM-8-256", vendor::imagination, {1, 400})));
  CHECK(gets_vulkan(gpu("PowerVR BXM-8-256", vendor::imagination, {1, 473, 1397})));
  CHECK(gets_vulkan(gpu("PowerVR D-Series DXT-48", vendor::imagination, {1, 400})));
}

TEST_CASE("software and the emulator are denied on Android unless the application allows them") {
  vkeel::Capabilities software = gpu("SwiftShader Device", vendor::google, {5});
  software.identity.type = VK_PHYSICAL_DEVICE_TYPE_CPU;
  const vkeel::Capabilities good = gpu("Mali-G78", vendor::arm, {38});
  const vkeel::SystemFacts emulator = android(35, {{"ro.hardware", "ranchu"}});
  CHECK_FALSE(gets_vulkan(software));
  CHECK(vkeel::detail::words_of(vkeel::detail::system_lacks(vkeel::android_recommended, emulator)) ==
        std::vector<std::string>{"this is the Android emulator"});

  vkeel::Requirements needs = vkeel::android_recommended;
  needs.rules = {&vkeel::allow_software_rendering, 1};
  CHECK(gets_vulkan(software, needs, emulator));
  // The system's stage cannot know that the rule will not match, so it leaves the denial to the driver's.
  CHECK(vkeel::detail::system_lacks(needs, emulator).empty());
  CHECK_FALSE(gets_vulkan(good, needs, emulator));
}

TEST_CASE("an application's rules come first, and each of a rule's conditions must hold") {
  const vkeel::Capabilities device = gpu("Mali-G78", vendor::arm, {38, 1});
  const vkeel::SystemFacts system = android(33, {{"ro.product.board", "oriole"}});
  const DriverRule all{RuleEffect::deny,
                       "ours",
                       vendor::arm,
                       7,
                       "Mali-G7?",
                       VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                       false,
                       DriverVersion{38, 1},
                       DriverVersion{38, 2},
                       33,
                       34,
                       "ro.product.board",
                       "raven|oriole"};
  const auto denies = [&](const auto& change) {
    DriverRule rule = all;
    change(rule);
    return !gets_vulkan(device, {.rules = {&rule, 1}}, system);
  };
  CHECK(denies([](DriverRule&) {}));
  CHECK_FALSE(denies([](DriverRule& rule) { rule.vendor_id = vendor::qualcomm; }));
  CHECK_FALSE(denies([](DriverRule& rule) { rule.property = ""; }));
  CHECK_FALSE(denies([](DriverRule& rule) { rule.device_id = 8; }));
  CHECK_FALSE(denies([](DriverRule& rule) { rule.name = "Mali-G7"; }));
  CHECK_FALSE(denies([](DriverRule& rule) { rule.type = VK_PHYSICAL_DEVICE_TYPE_CPU; }));
  CHECK_FALSE(denies([](DriverRule& rule) { rule.mesa = true; }));
  CHECK_FALSE(denies([](DriverRule& rule) { rule.driver_from = {38, 2}; }));
  CHECK_FALSE(denies([](DriverRule& rule) { rule.driver_below = {38, 1}; }));
  CHECK_FALSE(denies([](DriverRule& rule) { rule.api_level_from = 34; }));
  CHECK_FALSE(denies([](DriverRule& rule) { rule.api_level_below = 33; }));
  CHECK_FALSE(denies([](DriverRule& rule) { rule.property_value = "raven"; }));

  const DriverRule tested{.effect = RuleEffect::allow, .reason = "tested", .name = "Adreno (TM) 540"};
  vkeel::Requirements needs = vkeel::android_recommended;
  needs.rules = {&tested, 1};
  CHECK(gets_vulkan(gpu("Adreno (TM) 540", vendor::qualcomm, {512, 384}), needs));
  CHECK_FALSE(gets_vulkan(gpu("Adreno (TM) 530", vendor::qualcomm, {512, 384}), needs));
}

TEST_CASE("the presets differ in API level, version and profile") {
  const vkeel::Capabilities good = gpu("Mali-G78", vendor::arm, {38});
  CHECK(gets_vulkan(good, vkeel::android_recommended, android(29)));
  CHECK(judge_device(good, vkeel::android_recommended, android(28)).stage == vkeel::VerdictStage::system);
  CHECK(gets_vulkan(good, vkeel::android_legacy, android(24)));
  CHECK_FALSE(gets_vulkan(good, vkeel::android_legacy, android(23)));

  vkeel::Capabilities bare{.identity = good.identity};
  CHECK_FALSE(gets_vulkan(bare));
  bare.identity.api_version = {1, 0, 3};
  CHECK(gets_vulkan(bare, vkeel::android_legacy));
  bare.identity.api_version = {1, 0, 2};
  CHECK_FALSE(gets_vulkan(bare, vkeel::android_legacy));
}

TEST_CASE("off Android only the version is left of a preset, and with no preset any device will do") {
  vkeel::Capabilities bad{.identity = gpu("Mali-T880", vendor::arm, {28}).identity};
  CHECK(gets_vulkan(bad, vkeel::android_recommended, {}));
  bad.identity.api_version = {1, 0};
  CHECK_FALSE(gets_vulkan(bad, vkeel::android_recommended, {}));
  CHECK(gets_vulkan(bad, {}, android(24, {{"ro.hardware", "goldfish"}})));
}

TEST_CASE("a report that is silent on a profile or on a rule gets Vulkan, with a caveat") {
  vkeel::Capabilities device = gpu("", vendor::arm, {38});
  device.recorded.instance_extensions.clear();
  device.recorded.lists_instance_extensions = false;
  const vkeel::Verdict verdict = judge_device(device, vkeel::android_recommended, android(33));
  CHECK(verdict.api == GraphicsApi::vulkan);
  const std::vector<std::string> caveats = vkeel::detail::words_of(verdict.doubts);
  CHECK(caveats.size() == 2);
  CHECK(test::mentions(caveats, "Midgard"));
  CHECK(test::mentions(caveats, "extension:VK_KHR_android_surface"));
}

}  // namespace
}  // namespace verdict_tests
