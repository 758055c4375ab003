// The requirements and the system that a command line asks a verdict about.
#pragma once

#include <vkeel/extras/json_rules.hpp>
#include <vkeel/support/requirements.hpp>

#include "inputs.hpp"

namespace info {

/// A phone whose report gives no Android version is judged as if it had this level, which is the kindest.
inline constexpr int newest_api_level = 37;

inline std::optional<vkeel::Requirements> find_preset(std::string_view name) {
  if (name == "recommended") return vkeel::android_recommended;
  if (name == "broad") return vkeel::android_broad;
  if (name == "legacy") return vkeel::android_legacy;
  return name == "none" ? std::optional{vkeel::Requirements{}} : std::nullopt;
}

/// `--preset`, `--profile` and `--rules`.
class Policy {
 public:
  explicit Policy(const Settings& settings)
      : tiers_(settings.profiles),
        rules_(settings.rules.empty() ? vkeel::RuleSet{} : or_throw(vkeel::RuleSet::load(settings.rules))),
        needs_(find_preset(settings.preset).value_or(vkeel::Requirements{})) {
    needs_.tiers = tiers_.named();
    needs_.rules = rules_.rules();
  }

  [[nodiscard]] const vkeel::Requirements& needs() const { return needs_; }
  [[nodiscard]] vkeel::QuirkOverrides quirks() const { return rules_.quirks(); }

 private:
  Profiles tiers_;
  vkeel::RuleSet rules_;
  vkeel::Requirements needs_;
};

/// `system`, with what `--api-level` and `--property` say in place of its own.
inline vkeel::SystemFacts system_for(const Settings& settings, vkeel::SystemFacts system) {
  if (settings.api_level) system.android_api_level = settings.api_level;
  system.property = [given = settings.properties, others = system.property](std::string_view name) {
    for (const std::string& property : given) {
      if (property.starts_with(std::string{name} + '=')) return property.substr(name.size() + 1);
    }
    return others ? others(name) : std::string{};
  };
  return system;
}

/// As far as the report tells, so that a rule on a maker or a model applies.
inline vkeel::SystemFacts system_of(const vkeel::DeviceReport& report) {
  vkeel::SystemFacts system;
  if (report.is_android == true) system.android_api_level = report.api_level.value_or(newest_api_level);
  system.property = [maker = report.maker, model = report.model](std::string_view name) {
    if (name == "ro.product.manufacturer") return maker;
    return name == "ro.product.model" ? model : std::string{};
  };
  return system;
}

inline std::string phone_name(const vkeel::DeviceReport& report) {
  return report.maker.empty() ? report.model : report.maker + ' ' + report.model;
}

}  // namespace info
