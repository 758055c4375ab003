// Vulkan or OpenGL ES, for a report or for this machine.
#include <deque>
#include <vkeel/boot/decision.hpp>

#include "identity.hpp"
#include "inputs.hpp"

namespace info {
namespace {

vkeel::SystemFacts system_for(const Settings& settings) {
  vkeel::SystemFacts system = settings.files.empty() ? vkeel_phone::system_facts() : vkeel::SystemFacts{};
  if (settings.api_level) system.android_api_level = settings.api_level;
  system.property = [given = settings.properties, others = system.property](std::string_view name) {
    for (const std::string& property : given) {
      if (property.starts_with(std::string{name} + '=')) return property.substr(name.size() + 1);
    }
    return others ? others(name) : std::string{};
  };
  return system;
}

}  // namespace

int verdict(const Settings& settings) {
  const Profiles tiers{settings.profiles};
  vkeel::ContextOptions options = live_options();
  options.headless = false;
  options.system = system_for(settings);
  if (settings.preset != "none") {
    options.requirements = settings.preset == "legacy" ? vkeel::android_legacy : vkeel::android_recommended;
  }
  options.requirements.tiers = tiers.named();

  std::vector<vkeel::Reason> warnings;
  std::deque<std::string> ids;
  options.log = [&](const vkeel::LogMessage& message) {
    vkeel::default_log(message);
    if (message.severity < vkeel::Severity::warning) return;
    warnings.push_back({ids.emplace_back(message.id), std::string{message.item}, std::string{message.needed},
                        std::string{message.found}, std::string{message.text}});
  };

  vkeel::Verdict verdict = settings.files.empty() ? vkeel::decide(options).verdict()
                                                  : judge_device(or_throw(vkeel::load_report(settings.files.front())),
                                                                 options.requirements, options.system);
  if (!options.system.android_api_level && settings.preset != "none") {
    verdict.caveats.emplace_back(
        "with no --api-level this is a desktop, where Android's profile and rules do not apply");
    verdict.doubts.push_back({.id = "not_android", .text = verdict.caveats.back()});
  }
  const Json tier = verdict.tier ? Json(tiers.named()[*verdict.tier]->name) : Json{};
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
                {"caveats", verdict.caveats},
                {"tier", tier},
                {"refusal", refusal},
                {"doubts", json_of(verdict.doubts)},
                {"warnings", json_of(warnings)}});
    return 0;
  }
  std::vector<Row> rows;
  if (verdict.tier) rows.push_back({"tier:", tier.get<std::string>()});
  for (const std::string& reason : verdict.reasons) rows.push_back({"reason:", reason});
  for (const std::string& caveat : verdict.caveats) rows.push_back({"caveat:", caveat});
  std::cout << to_string(verdict.api) << '\n';
  print_table(rows);
  return 0;
}

}  // namespace info
