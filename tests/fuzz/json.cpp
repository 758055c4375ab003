// libFuzzer's way into the readers of profiles, reports and rules. Run it with `tools/dev fuzz`.
#include <cstdlib>
#include <vkeel/extras/json_profile.hpp>
#include <vkeel/extras/json_report.hpp>
#include <vkeel/extras/json_rules.hpp>
#include <vkeel/extras/json_write_report.hpp>
#include <vkeel/support/verdict.hpp>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string json{data, size};
  const auto report = vkeel::detail::parse_device_report(json);
  if (report) {
    static_cast<void>(judge_device(report->device, vkeel::android_recommended, {.android_api_level = 33}));
    const std::string written = report_json(report->device);
    const auto again = vkeel::detail::parse_device_report(written);
    if (!again || report_json(again->device) != written) std::abort();
  }
  if (const auto profiles = vkeel::detail::parse_profiles({{"input", json}})) {
    for (const vkeel::Profile* profile : profiles->all()) {
      static_cast<void>(check_profile(report ? report->device : vkeel::Capabilities{}, *profile));
    }
  }
  if (const auto rules = vkeel::RuleSet::parse(json)) {
    const vkeel::Capabilities mali{.identity = {.name = "Mali-G78", .driver_info = "v1.r47p0-01eac0.32ea38cf"}};
    static_cast<void>(judge_device(mali, {.rules = rules->rules()}, {.android_api_level = 33}));
  }
  return 0;
}
