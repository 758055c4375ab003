// Reports in the database's own layout and from vkjson, and what a report says of its phone.
#include <vkeel/extras/json_report.hpp>
#include <vkeel/support/need.hpp>

#include "harness/folder.hpp"
#include "harness/harness.hpp"
#include "support/devices.hpp"

namespace layouts_tests {
namespace {

namespace need = vkeel::need;
using nlohmann::json;
using vkeel::ProfileResult;

json database_report() {
  return json::parse(R"({"environment": {"name": "android", "version": "13.0"}, "extensions": [], "formats": [],
      "platformdetails": {"android.ProductManufacturer": "Sample", "android.ProductModel": "One"},
      "properties": {"apiVersion": 4198528, "deviceName": "Mali", "displayName": "Shown name"}})");
}

vkeel::DeviceReport read(const json& report) { return test::must(vkeel::detail::parse_device_report(report.dump())); }

ProfileResult result_of(const vkeel::DeviceReport& report, const vkeel::ProfileItem& item) {
  return check_profile(report.device, {.items = {&item, 1}}).result;
}

TEST_CASE("a report names its maker and model, or else what it was shown as") {
  json report = database_report();
  CHECK(read(report).maker + '|' + read(report).model == "Sample|One");
  report["platformdetails"]["android.ProductModel"] = "";
  CHECK(read(report).maker + '|' + read(report).model == "|Shown name");
  report["environment"] = {{"name", "windows"}, {"version", "10"}};
  CHECK(read(report).is_android == false);
  CHECK(!read(report).api_level);
}

TEST_CASE("each way of writing an Android version gives its API level") {
  const std::tuple<const char*, const char*, int> versions[] = {
      {"6.0", "6", 23}, {"7.0", "7", 24},   {"7.1.2_r33", "7.1", 25}, {"O", "8", 26},     {"8.1.0", "8.1", 27},
      {"9", "9", 28},   {"P", "9", 28},     {"10.0", "10", 29},       {"12.0", "12", 31}, {"12.1", "12.1", 32},
      {"13", "13", 33}, {"16.0", "16", 36}, {"-1.-1", "", 0},         {"", "", 0}};
  json report = database_report();
  for (const auto& [written, version, level] : versions) {
    report["environment"]["version"] = written;
    CHECK(read(report).android_version == version);
    CHECK(read(report).api_level.value_or(0) == level);
    CHECK(read(report).is_android == true);
  }
}

TEST_CASE("an export's label gives the phone, and no other profile's does") {
  const auto labelled = [](const char* profile, const char* label) {
    json report =
        json::parse(R"({"capabilities": {"a": {"properties": {"VkPhysicalDeviceProperties": {"vendorID": 1}}}}})");
    report["profiles"][profile] = {{"api-version", "1.1"}, {"label", label}};
    return read(report);
  };
  for (const char* label : {"Sample One driver 36.0.0 on Android 13.0", "Sample One, Mali-G78, Android 13.0"}) {
    CHECK(labelled("VP_GPUINFO_a", label).model == "Sample One");
    CHECK(labelled("VP_GPUINFO_a", label).api_level == 33);
    CHECK(!labelled("VP_OURS", label).is_android.has_value());
  }
  CHECK(labelled("VP_GPUINFO_a", "Radeon driver 2.0 on Windows 11").is_android == false);
}

TEST_CASE("an extension implies its feature from the version that has both, unless the report says otherwise") {
  constexpr auto feature = need::feature("VkPhysicalDeviceVulkan11Features.shaderDrawParameters");
  json report = database_report();
  CHECK(result_of(read(report), feature) == ProfileResult::unknown);
  report["extensions"].push_back({{"extensionName", "VK_KHR_shader_draw_parameters"}});
  CHECK(result_of(read(report), feature) == ProfileResult::pass);
  report["properties"]["apiVersion"] = VK_API_VERSION_1_0;
  CHECK(result_of(read(report), feature) == ProfileResult::fail);
  report["properties"]["apiVersion"] = VK_API_VERSION_1_2;
  report["core11"]["features"]["shaderDrawParameters"] = 0;
  CHECK(result_of(read(report), feature) == ProfileResult::fail);
}

TEST_CASE("a damaged report or dump names its mistake") {
  const auto changed = [](const char* patch) {
    json report = database_report();
    report.merge_patch(json::parse(patch));
    return report.dump();
  };
  const std::pair<std::string, std::string> mistakes[] = {
      {changed(R"({"formats": null})"), R"("formats" is missing)"},
      {changed(R"({"formats": [[37]]})"), R"(at "/formats/0": expected a format and its features)"},
      {changed(R"({"formats": [[37, {"bufferFeatures": "all"}]]})"), R"(but found "all")"},
      {changed(R"({"features": {"logicOp": 2}})"), R"(at "/features/logicOp")"},
      {changed(R"({"environment": {"version": 13}})"), "expected a string"},
      {R"({"devices": []})", "no Vulkan driver"},
      {R"({"devices": [{}]})", "too new for vkjson"},
      {"{}", "no working Vulkan"}};
  for (const auto& [report, part] : mistakes) {
    const auto result = vkeel::detail::parse_device_report(report);
    REQUIRE(result.failed());
    CHECK_MESSAGE(result.error().message().find(part) != std::string::npos, result.error().message());
  }
}

TEST_CASE("six real phones lack the same in the database's layout as when converted" * doctest::skip(!test::has_data)) {
  const json index = json::parse(test::read_text(test::data_file("devices/index.json")));
  int twins = 0;
  for (const auto& entry : index.items()) {
    const std::string original =
        test::data_file("database/" + entry.value().value("gpuinfo_report", json{}).dump() + ".json");
    if (!std::filesystem::exists(original)) continue;
    ++twins;
    const vkeel::DeviceReport ours = test::must(vkeel::load_device_report(original));
    const vkeel::DeviceReport converted =
        test::must(vkeel::load_device_report(test::data_file("devices/" + entry.key())));
    CHECK(ours.api_level == entry.value()["api_level"].get<int>());
    CHECK(converted.api_level == ours.api_level);
    for (const vkeel::Profile* profile : vkeel::profiles::all) {
      CHECK(test::items_of(check_profile(ours.device, *profile).unmet) ==
            test::items_of(check_profile(converted.device, *profile).unmet));
    }
  }
  CHECK(twins == 6);
}

TEST_CASE("the broad preset drops two demands and no more") {
  const vkeel::Capabilities device = test::device_meeting(*vkeel::android_broad.android_profile);
  std::size_t compressed = 0;
  std::vector<std::string> others;
  for (const vkeel::ProfileGap& gap : check_profile(device, vkeel::profiles::android_2022).unmet) {
    if (gap.item.ends_with("_BLOCK.linearTilingFeatures")) {
      ++compressed;
    } else {
      others.push_back(gap.item);
    }
  }
  CHECK(compressed == 38);
  CHECK(others == std::vector<std::string>{"extension:VK_GOOGLE_display_timing"});
}

}  // namespace
}  // namespace layouts_tests
