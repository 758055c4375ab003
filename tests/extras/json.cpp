// Reading and writing profiles and reports, and what bad ones are told.
#include <vkeel/boot/read_all_capabilities.hpp>
#include <vkeel/extras/json_profile.hpp>
#include <vkeel/extras/json_report.hpp>
#include <vkeel/extras/json_write_report.hpp>
#include <vkeel/support/need.hpp>

#include "harness/folder.hpp"
#include "harness/harness.hpp"
#include "support/devices.hpp"

namespace json_tests {
namespace {

namespace need = vkeel::need;
using vkeel::ProfileResult;
using vkeel::ProfileSet;

std::string profile_with(const std::string& block, const std::string& more = "", const std::string& name = "VP_A") {
  return R"({"capabilities": {"main": {)" + block + R"(}}, "profiles": {")" + name +
         R"(": {"api-version": "1.1.0", "capabilities": ["main"])" + more + "}}}";
}
std::string report_with(const std::string& properties, const std::string& more = "") {
  return profile_with(R"("properties": {"VkPhysicalDeviceProperties": {"vendorID": 5045)" + properties + "}}" + more);
}

template <class Result>
void check_refused(const Result& result, const std::string& part) {
  INFO(part);
  REQUIRE(result.failed());
  INFO(result.error().message());
  CHECK(result.error().code() == vkeel::ErrorCode::bad_data);
  CHECK(result.error().message().find(part) != std::string::npos);
  CHECK(result.error().message().find("a.json") != std::string::npos);
}
void check_bad_profile(const std::string& json, const std::string& part) {
  check_refused(vkeel::detail::parse_profiles({{"a.json", json}}), part);
}
void check_bad_report(const std::string& json, const std::string& part) {
  check_refused(vkeel::detail::parse_device_report(json, "a.json"), part);
}

bool meets(const vkeel::Capabilities& device, const vkeel::ProfileItem& item) {
  return check_profile(device, {.items = {&item, 1}}).result == ProfileResult::pass;
}

TEST_CASE("a misspelt name anywhere in a profile is an error with its place") {
  const std::pair<std::string, std::string> mistakes[] = {
      {R"("extension": {})", R"(at "/capabilities/main/extension": "extension" is not a part of a block)"},
      {R"("extensions": {"VK_KHR_swapchan": 1})", R"("VK_KHR_swapchan" is not an extension)"},
      {R"("features": {"VkPhysicalDeviceFeature": {}})", "is not a feature struct"},
      {R"("features": {"VkPhysicalDeviceProperties": {}})", "is not a feature struct"},
      {R"("features": {"VkPhysicalDeviceFeatures": {"wideLine": true}})", "/VkPhysicalDeviceFeatures/wideLine"},
      {R"("properties": {"VkPhysicalDeviceProperties": {"limit": {"maxViewports": 1}}})", R"("limit.maxViewports")"},
      {R"("properties": {"VkPhysicalDeviceSubgroupProperties": {"supportedStages": ["VK_QUEUE_COMPUTE_BIT"]}})",
       "supportedStages/0"},
      {R"("formats": {"VK_FORMAT_R8": {}})", "is not a format"},
      {R"("formats": {"VK_FORMAT_R8_UNORM": {"VkFormatProps": {}}})", "VkFormatProps"},
      {R"("formats": {"VK_FORMAT_R8_UNORM": {"VkFormatProperties": {"optimal": []}}})", R"("optimal")"},
      {R"("formats": {"VK_FORMAT_R8_UNORM": {"VkFormatProperties": {"bufferFeatures": ["SAMPLED"]}}})", "SAMPLED"},
      {R"("queueFamiliesProperties": [{"VkQueueFamilyProperties": {"count": 1}}])", R"("count")"},
  };
  for (const auto& [block, part] : mistakes) check_bad_profile(profile_with(block), part);
  check_bad_profile(profile_with("", R"(, "profile": ["VP_B"])"), "is not a key of a profile");
  check_bad_profile(profile_with(R"("extensions": {}, "extensions": {})"),
                    R"(at "/capabilities/main/extensions": this key is given twice)");
  check_bad_profile(R"({"capabilities": {}, "profiles": {"VP_A": {"api-version": "1.1", "capabilities": ["mian"]}}})",
                    R"(no block "mian")");
  check_bad_profile(R"({"capabilities": {}, "profiles": {"VP_A": {"capabilities": []}}})",
                    R"("api-version" is missing)");
}

TEST_CASE("an extension that is newer than the tables is judged by its name") {
  for (const std::string name : {"VK_KHR_from_a_later_release", "VK_KHR_maintenance99", "VK_KHR_hdr_metadata"}) {
    const auto set = vkeel::detail::parse_profiles({{"a.json", profile_with(R"("extensions": {")" + name + "\": 1}")}});
    REQUIRE_FALSE(set.failed());
    vkeel::Capabilities device = test::device_with({});
    CHECK(check_profile(device, *set->find("VP_A")).result == ProfileResult::fail);
    device.recorded.device_extensions.push_back(name);
    CHECK(check_profile(device, *set->find("VP_A")).result == ProfileResult::pass);
  }
}

TEST_CASE("any other requirement that vkeel cannot judge is unknown, and never met") {
  const std::pair<std::string, std::string> parts[] = {
      {R"("features": {"VkPhysicalDeviceMaintenance99FeaturesKHR": {"maintenance99": true}})",
       "feature:VkPhysicalDeviceMaintenance99FeaturesKHR.maintenance99"},
      {R"("properties": {"VkPhysicalDeviceVulkan19Properties": {"maxThings": 4}})",
       "property:VkPhysicalDeviceVulkan19Properties.maxThings"},
      {R"("properties": {"VkPhysicalDeviceVulkan14Properties": {"pCopySrcLayouts": ["VK_IMAGE_LAYOUT_GENERAL"]}})",
       "property:VkPhysicalDeviceVulkan14Properties.pCopySrcLayouts"},
      {R"("properties": {"VkPhysicalDeviceDriverProperties": {"driverID": "VK_DRIVER_ID_LATER"}})",
       "value:VK_DRIVER_ID_LATER"},
      {R"("formats": {"VK_FORMAT_LATER_EXT": {"VkFormatProperties": {}}})", "format:VK_FORMAT_LATER_EXT"},
      {R"("formats": {"VK_FORMAT_R8_UNORM": {"VkFormatProperties4KHR": {}}})",
       "format:VK_FORMAT_R8_UNORM.VkFormatProperties4KHR"},
      {R"("formats": {"VK_FORMAT_R8_UNORM": {"VkFormatProperties3": {"bufferFeatures": ["VK_FORMAT_FEATURE_2_NEW"]}}})",
       "value:VK_FORMAT_FEATURE_2_NEW"},
      {R"("queueFamiliesProperties": [{"VkQueueFamilyVideoPropertiesKHR": {}}])",
       "queue-family:VkQueueFamilyVideoPropertiesKHR"},
      {R"("videoProfiles": [{}])", "part:videoProfiles"}};
  for (const auto& [block, item] : parts) {
    const std::string expected = item;
    INFO(expected);
    const auto set = vkeel::detail::parse_profiles({{"a.json", profile_with(block)}});
    CHECK_FALSE(set.failed());
    if (!set) continue;
    const vkeel::ProfileCheck check = check_profile(test::device_with({}), *set->find("VP_A"));
    CHECK(check.result == ProfileResult::unknown);
    CHECK(std::ranges::count(check.unknown, expected, &vkeel::ProfileGap::item) == 1);
  }
}

TEST_CASE("a value of the wrong type is an error in a profile and in a report") {
  const std::pair<std::string, std::string> mistakes[] = {
      {R"("maxViewports": "many")", R"(maxViewports": expected a whole number from 0 to 4294967295, but found "many")"},
      {R"("maxViewports": -1)", "but found -1"},
      {R"("maxViewports": 1.5)", "but found 1.5"},
      {R"("maxViewports": 4294967296)", "but found 4294967296"},
      {R"("strictLines": "yes")", "expected true or false"},
      {R"("pointSizeRange": [1])", "expected a list of 2"},
      {R"("maxSamplerLodBias": null)", "expected a number, but found null"},
  };
  for (const auto& [limit, part] : mistakes) {
    check_bad_profile(report_with(R"(, "limits": {)" + limit + "}"), part);
    check_bad_report(report_with(R"(, "limits": {)" + limit + "}"), part);
  }
  check_bad_report(report_with("", R"(, "extensions": [])"), "expected an object, but found array");
  check_bad_profile(R"({"capabilities": {}, "profiles": {"VP_A": {"api-version": "one", "capabilities": []}}})",
                    "a version such as");
}

TEST_CASE("a file of the wrong kind is named for what it is") {
  check_bad_report("{\n\"profiles\": [1,,2]}", "line 2, column 16");
  check_bad_report("", "it is empty");
  check_bad_report(R"({"a": NaN})", "N");
  check_bad_report("[1,]", "a comma too many");
  check_bad_report(profile_with("", R"(, "version": 2)", "VP_VKEEL_report"), "a later release");
  check_bad_report("[]", "not in the Vulkan Profiles layout");
  check_bad_report(R"({"devices": []})", "vkjson");
  check_bad_report(std::string{"\xFF\xFE{\0}\0", 6}, "UTF-16");
  check_bad_report(profile_with(""), "a profile and not a device report");
  check_bad_profile(report_with(R"(, "deviceName": "Mali")"), "a device report and not a profile");
  CHECK(vkeel::load_report("no such file").error().code() == vkeel::ErrorCode::file_missing);
  const test::Folder folder;
  CHECK(ProfileSet::load({folder.path()}).error().message().find(folder.path()) != std::string::npos);
}

TEST_CASE("input over 64 MiB or 64 levels deep is refused") {
  const auto nested = [](std::size_t levels) {
    return report_with(R"(, "x": )" + std::string(levels - 5, '[') + std::string(levels - 5, ']'));
  };
  test::must(vkeel::detail::parse_device_report(nested(64)));
  check_bad_report(nested(65), "more than 64 levels");
  check_bad_profile(std::string(1'000'000, '['), "more than 64 levels");
  const test::Folder folder;
  test::write_text(folder.file("a.json"), "{");
  std::filesystem::resize_file(folder.file("a.json"), vkeel::detail::largest_json + 1);
  check_refused(vkeel::load_report(folder.file("a.json")), "is larger than 64 MiB");
}

TEST_CASE("a profile inherits from any file and from the built-in ones, but not in a cycle") {
  const vkeel::detail::ProfileSource child{"a.json", profile_with("", R"(, "profiles": ["VP_B"])")};
  const auto with_parent = [&](const std::string& grandparent) {
    return vkeel::detail::parse_profiles(
        {child, {"b.json", profile_with("", R"(, "profiles": [")" + grandparent + "\"]", "VP_B")}});
  };
  const ProfileSet set = test::must(with_parent("VP_ANDROID_baseline_2021"));
  CHECK(check_profile(test::device_with({}), *set.find("VP_A")).result == ProfileResult::fail);
  CHECK(check_profile(test::device_meeting(vkeel::profiles::android_2022), *set.find("VP_A")).result ==
        ProfileResult::pass);
  check_refused(with_parent("VP_A"), R"(cycle: "VP_A" inherits "VP_B" inherits "VP_A")");
  check_refused(vkeel::detail::parse_profiles({child}), R"("VP_B" is neither built in nor in these files)");
  check_refused(vkeel::detail::parse_profiles({child, child}), "also in a.json");
}

TEST_CASE("profiles keep the order in which they are written") {
  const ProfileSet set = test::must(vkeel::detail::parse_profiles({{"a.json", R"({"capabilities": {}, "profiles": {
      "VP_ultra": {"api-version": "1.3", "capabilities": []}, "VP_low": {"api-version": "1.0", "capabilities": []}}})"}}));
  CHECK(set.all().front()->name == "VP_ultra");
}

TEST_CASE("a report is read as exporters and editors write it, and what is not known is skipped") {
  const vkeel::Capabilities device =
      test::must(
          vkeel::detail::parse_device_report(
              "\xEF\xBB\xBF// Saved from the lab\r\n" +
              report_with(R"(, "future": {"x": 1}, "limits": {"bufferImageGranularity": "64", "maxViewports": 16.0,
                       "nonCoherentAtomSize": "0x40", "maxSamplerLodBias": 15, "strictLines": 1}},
                     "VkPhysicalDeviceFutureProperties": {"x": []},
                     "VkPhysicalDeviceSubgroupProperties": {"supportedStages": ["VK_SHADER_STAGE_ALL", "VK_NEW", 16])",
                          R"(, "extensions": {"VK_VENDOR_secret": 1}, "formats": {"VK_FORMAT_NEW": {}}, "more": 1)")))
          .device;
  CHECK(device.has_extension("VK_VENDOR_secret"));
  CHECK(device.identity.api_version == vkeel::Version{1, 1});
  CHECK_FALSE(device.identity.driver());
  CHECK(meets(device, need::property("bufferImageGranularity", 64)));
  CHECK(meets(device, need::property("nonCoherentAtomSize", 64)));
  CHECK(meets(device, need::property("maxViewports", 16)));
  CHECK(meets(device, need::property("maxSamplerLodBias", 14.5)));
  CHECK(meets(device, need::property("strictLines", true)));
  CHECK(meets(device, need::property("VkPhysicalDeviceSubgroupProperties.supportedStages", 16)));
  CHECK_FALSE(meets(device, need::property("VkPhysicalDeviceSubgroupProperties.supportedStages", 32)));
}

TEST_CASE("a driver's text stays text in a report") {
  vkeel::Capabilities device = test::device_with({});
  device.identity.name = "\"}, \\ \x1B[2J\n";
  CHECK(test::must(vkeel::detail::parse_device_report(report_json(device))).device.identity.name ==
        device.identity.name);
  device.identity.name = "bad \xFF";
  CHECK(test::must(vkeel::detail::parse_device_report(report_json(device))).device.identity.name == "bad \xEF\xBF\xBD");
}

TEST_CASE("a saved report keeps an instance extension that the driver lists as a device's where it was") {
  vkeel::Capabilities device = test::device_with({});
  device.recorded.device_extensions = {"VK_EXT_debug_utils", "VK_KHR_surface"};
  const vkeel::Capabilities read = test::must(vkeel::detail::parse_device_report(report_json(device))).device;
  CHECK(read.recorded.device_extensions == device.recorded.device_extensions);
  CHECK(read.recorded.lists_instance_extensions == device.recorded.lists_instance_extensions);
}

TEST_SUITE("driver") {
  TEST_CASE("a live check equals the check of that device's own saved report") {
    test::Log log;
    const vkeel::ContextOptions options = test::options(log);
    const vkeel::Instance instance = test::must(vkeel::Instance::create(options));
    const vkeel::Candidate gpu = test::must(vkeel::select_device(instance, options));
    const std::string json = report_json(test::must(read_all_capabilities(instance, gpu.handle)));
    const vkeel::Capabilities saved = test::must(vkeel::detail::parse_device_report(json)).device;
    MESSAGE(saved.identity.name, ": ", saved.recorded.facts.entries().size(), " features and properties");
    CHECK(report_json(saved) == json);
    CHECK(saved.identity.driver_version == gpu.properties.driverVersion);
    for (const vkeel::Profile* profile : vkeel::profiles::all) {
      INFO(profile->name);
      vkeel::Capabilities asked = test::must(read_capabilities(instance, gpu.handle, profile));
      if (instance.version() < vkeel::Version{1, 1}) vkeel::detail::add_implied_feature(asked);
      const auto live = check_profile(asked, *profile);
      const auto from_file = check_profile(saved, *profile);
      CHECK(live.result == from_file.result);
      CHECK(test::items_of(live.unmet) == test::items_of(from_file.unmet));
      CHECK(test::items_of(live.unknown) == test::items_of(from_file.unknown));
    }
  }
}

}  // namespace
}  // namespace json_tests
