// The official profiles and real devices' reports, from the outside data.
#include <vkeel/core/detail/strings.hpp>
#include <vkeel/extras/json_profile.hpp>
#include <vkeel/extras/json_report.hpp>

#include "harness/folder.hpp"
#include "harness/harness.hpp"
#include "support/devices.hpp"

namespace real_reports_tests {
namespace {

using nlohmann::json;

json data_json(const std::string& name) { return json::parse(test::read_text(test::data_file(name))); }

const vkeel::Capabilities& report(const std::string& name) {
  static std::map<std::string, vkeel::Capabilities> loaded;
  if (!loaded.contains(name)) loaded[name] = test::must(vkeel::load_report(test::data_file("devices/" + name)));
  return loaded[name];
}

void check_all_pairs(std::span<const vkeel::Profile* const> profiles) {
  int pairs = 0;
  const json expected = data_json("devices/expected.json");
  for (const auto& file : expected.items()) {
    for (const auto& profile : file.value().items()) {
      INFO(file.key(), " against ", profile.key());
      const vkeel::ProfileCheck check =
          check_profile(report(file.key()), *vkeel::find_profile(profile.key(), profiles));
      const json found{{"verdict", to_string(check.result)},
                       {"unmet", test::items_of(check.unmet)},
                       {"unknown", test::items_of(check.unknown)}};
      // The expected lists do not count what an extension implies.
      json wanted = profile.value();
      std::erase_if(wanted["unknown"].get_ref<json::array_t&>(),
                    [](const json& item) { return item.get<std::string>().ends_with(".shaderDrawParameters"); });
      CHECK(json::diff(wanted, found).dump() == "[]");
      ++pairs;
    }
  }
  CHECK(pairs == 455);
}

TEST_CASE("all 455 pairs of a real device and a built-in profile give the expected lists" *
          doctest::skip(!test::has_data)) {
  check_all_pairs(vkeel::profiles::all);
}

TEST_CASE("the official files, loaded as JSON, give the same" * doctest::skip(!test::has_data)) {
  std::vector<std::string> paths;
  for (const auto& file : std::filesystem::directory_iterator{test::data_file("profiles")}) {
    if (file.path().extension() == ".json") paths.push_back(file.path().string());
  }
  const vkeel::ProfileSet loaded = test::must(vkeel::ProfileSet::load(paths));
  check_all_pairs(loaded.all());
  // No real device passes the newest ones, so each must also accept what just meets the other.
  for (const vkeel::Profile* profile : loaded.all()) {
    const vkeel::Profile& built_in = *vkeel::find_profile(profile->name);
    CHECK(check_profile(test::device_meeting(built_in), *profile).result == vkeel::ProfileResult::pass);
    CHECK(check_profile(test::device_meeting(*profile), built_in).result == vkeel::ProfileResult::pass);
  }
}

struct Expected {
  const char* report;
  const char* recommended;  ///< Part of a reason for OpenGL ES, or nothing for Vulkan.
  const char* legacy;
};
constexpr const char* too_old = "API level 29";
constexpr Expected verdicts[] = {
    {"adreno504-galaxy-tab-a-2019-android11", "Adreno 5xx", "Adreno 5xx"},
    {"adreno505-moto-g5-android7", too_old, "Adreno 5xx"},
    {"adreno530-xperia-xz-android7.1", too_old, "Adreno 5xx"},
    {"adreno610-redmi-note-12-android15", "", ""},
    {"adreno615-pixel-3a-android9", too_old, "below 512.502"},
    {"adreno630-galaxy-s9-android8", too_old, "below 512.502"},
    {"adreno650-oneplus-9r-android14", "", ""},
    {"adreno730-galaxy-s22-plus-android15", "", ""},
    {"adreno735-turnip-redmi-turbo-3-android15", "", ""},
    {"adreno740-moto-edge-40-pro-android15", "", ""},
    {"adreno830-oneplus-pkr110-android15", "", ""},
    {"adreno830-qualcomm-reference-android16", "", ""},
    {"maleoon920-huawei-plr-al00-android12", "profile_2022", ""},
    {"mali-g51-huawei-mate-20-lite-android8.1", too_old, ""},
    {"mali-g52-vivo-v2333-android14", "", ""},
    {"mali-g57-moto-g-power-2025-android15", "", ""},
    {"mali-g71-galaxy-s8-android7", too_old, ""},
    {"mali-g715-pixel-9-android15", "", ""},
    {"mali-g72-oppo-cph2021-android11", "", ""},
    {"mali-g77-galaxy-s20-ultra-android10", "", ""},
    {"mali-g78-pixel-6-android13-export", "", ""},
    {"mali-g78-pixel-6-android16", "", ""},
    {"mali-g925-vivo-v2458a-android15", "", ""},
    {"mali-t830-galaxy-a7-android10", "Vulkan 1.1 (has 1.0.82)", "Midgard"},
    {"mali-t880-xperia-xa1-android7", too_old, "Midgard"},
    {"powervr-bxm8-moto-g55-android15", "", ""},
    {"powervr-ge8320-vivo-v2254-android13", "PowerVR Rogue and B", "PowerVR Rogue and B"},
    {"powervr-gt7400-meizu-pro-7-android7", too_old, "PowerVR Rogue and B"},
    {"xclipse920-galaxy-s22-ultra-android15", "", ""},
    {"xclipse940-galaxy-s24-fe-android15", "", ""},
};

TEST_CASE("each real phone gets its verdict under both presets" * doctest::skip(!test::has_data)) {
  const json index = data_json("devices/index.json");
  CHECK(std::count_if(index.begin(), index.end(), [](const json& each) { return each["kind"] == "android"; }) ==
        std::ssize(verdicts));
  for (const Expected& expected : verdicts) {
    const std::string name = expected.report + std::string{".json"};
    const vkeel::SystemFacts system{.android_api_level = index[name]["api_level"].get<int>()};
    for (const bool legacy : {false, true}) {
      const auto verdict =
          judge_device(report(name), legacy ? vkeel::android_legacy : vkeel::android_recommended, system);
      const std::string_view reason = legacy ? expected.legacy : expected.recommended;
      INFO(name, ", legacy: ", legacy, ", reasons: ", vkeel::detail::join(verdict.reasons));
      CHECK((verdict.api == vkeel::GraphicsApi::vulkan) == reason.empty());
      CHECK(test::mentions(verdict.reasons, reason) == !reason.empty());
    }
  }
}

}  // namespace
}  // namespace real_reports_tests
