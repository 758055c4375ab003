// Vulkan or OpenGL ES, for a report or for this machine.
#include <deque>
#include <vkeel/boot/decision.hpp>
#include <vkeel/support/detail/refusing.hpp>

#include "identity.hpp"
#include "policy.hpp"

namespace info {
namespace {

/// Says so where the system had to be assumed.
void add_assumptions(const Settings& settings, const vkeel::SystemFacts& system, const vkeel::DeviceReport& report,
                     vkeel::Verdict& verdict) {
  const auto doubt = [&](const char* id, const std::string& words) {
    verdict.doubts.push_back({.id = id, .text = words});
  };
  if (!system.android_api_level && settings.preset != "none") {
    doubt("not_android", "with no --api-level this is a desktop, where Android's profile and rules do not apply");
  } else if (report.is_android == true && !report.api_level && !settings.api_level) {
    doubt("no_api_level", "the report gives no Android version, so with no --api-level it counts as the newest");
  }
}

}  // namespace

int verdict(const Settings& settings) {
  const Policy policy{settings};
  const bool is_live = settings.files.empty();
  const vkeel::DeviceReport report =
      is_live ? vkeel::DeviceReport{} : or_throw(vkeel::load_device_report(settings.files.front()));
  vkeel::ContextOptions options = live_options();
  options.headless = false;
  options.system = system_for(settings, is_live ? options.system : system_of(report));
  options.requirements = policy.needs();
  options.quirks = policy.quirks();

  std::vector<vkeel::Reason> warnings;
  std::deque<std::string> ids;
  options.log = [&](const vkeel::LogMessage& message) {
    vkeel::default_log(message);
    if (message.severity < vkeel::Severity::warning) return;
    warnings.push_back({ids.emplace_back(message.id), std::string{message.item}, std::string{message.needed},
                        std::string{message.found}, std::string{message.text}});
  };

  vkeel::Verdict verdict =
      is_live ? vkeel::decide(options).verdict() : judge_device(report.device, options.requirements, options.system);
  add_assumptions(settings, options.system, report, verdict);
  const std::vector<std::string> caveats = vkeel::detail::words_of(verdict.doubts);
  const int status = settings.strict && verdict.api != vkeel::GraphicsApi::vulkan ? 1 : 0;
  const Json tier = verdict.tier ? Json(policy.needs().tiers[*verdict.tier]->name) : Json{};
  if (settings.json) {
    Json refusal;
    if (verdict.refusal) {
      refusal = {{"code", to_string(verdict.refusal->code)},
                 {"reasons", json_of(verdict.refusal->reasons)},
                 {"gpus", Json::array()}};
      for (const vkeel::DeviceIdentity& gpu : verdict.refusal->gpus) refusal["gpus"].push_back(json_of(gpu));
    }
    print_json({{"api", to_string(verdict.api)},
                {"reasons", verdict.reasons},
                {"caveats", caveats},
                {"tier", tier},
                {"refusal", refusal},
                {"doubts", json_of(verdict.doubts)},
                {"warnings", json_of(warnings)}});
    return status;
  }
  std::vector<Row> rows;
  if (verdict.tier) rows.push_back({"tier:", tier.get<std::string>()});
  for (const std::string& reason : verdict.reasons) rows.push_back({"reason:", reason});
  for (const std::string& caveat : caveats) rows.push_back({"caveat:", caveat});
  std::cout << to_string(verdict.api) << '\n';
  print_table(rows);
  return status;
}

}  // namespace info
