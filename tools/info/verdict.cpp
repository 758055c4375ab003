// Vulkan or OpenGL ES, for a report or for this machine.
#include <vkeel/boot/decision.hpp>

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

  vkeel::Verdict verdict = settings.files.empty() ? vkeel::decide(options).verdict()
                                                  : judge_device(devices_for(settings).front().capabilities,
                                                                 options.requirements, options.system);
  if (!options.system.android_api_level && settings.preset != "none") {
    verdict.caveats.emplace_back(
        "with no --api-level this is a desktop, where Android's profile and rules do not apply");
  }
  const Json tier = verdict.tier ? Json(tiers.named()[*verdict.tier]->name) : Json{};
  if (settings.json) {
    print_json(
        {{"api", to_string(verdict.api)}, {"reasons", verdict.reasons}, {"caveats", verdict.caveats}, {"tier", tier}});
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
