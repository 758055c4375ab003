#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <utility>

#include "../../support/detail/rule_matching.hpp"
#include "../json_rules.hpp"
#include "json_patterns.hpp"
#include "json_values.hpp"

namespace vkeel {

namespace detail {

inline constexpr std::size_t most_rules = 1000;         ///< In one file.
inline constexpr std::size_t longest_rule_text = 1000;  ///< The bytes of a pattern or a reason.
inline constexpr int rules_format = 1;
inline constexpr int lowest_api_level = 21;  ///< The NDK builds for none before it.

/// In the order of their enums.
inline constexpr std::string_view effect_names[] = {"deny", "allow", "without"};
inline constexpr std::string_view device_type_names[] = {"other", "integrated_gpu", "discrete_gpu", "virtual_gpu",
                                                         "cpu"};

inline constexpr std::pair<std::string_view, std::uint32_t> vendor_names[] = {
    {"amd", vendor::amd},        {"apple", vendor::apple},
    {"arm", vendor::arm},        {"broadcom", vendor::broadcom},
    {"google", vendor::google},  {"huawei", vendor::huawei},
    {"intel", vendor::intel},    {"imagination", vendor::imagination},
    {"mesa", vendor::mesa},      {"microsoft", vendor::microsoft},
    {"nvidia", vendor::nvidia},  {"qualcomm", vendor::qualcomm},
    {"samsung", vendor::samsung}};

inline constexpr std::pair<std::string_view, std::string_view DriverRule::*> rule_texts[] = {
    {"reason", &DriverRule::reason},     {"name", &DriverRule::name},
    {"property", &DriverRule::property}, {"property_value", &DriverRule::property_value},
    {"extras", &DriverRule::extras},     {"driver_info", &DriverRule::driver_info}};

template <class Enum>
[[nodiscard]] Enum read_choice(const Node& node, std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, node.string());
  const std::string choices = "one of " + join({names.begin(), names.end()});
  return node.expect(found != names.end(), choices.c_str()) ? static_cast<Enum>(found - names.begin()) : Enum{};
}

[[nodiscard]] inline std::uint32_t read_vendor(const Node& node) {
  for (const auto& [name, id] : vendor_names) {
    if (node->is_string() && node.string() == name) return id;
    if (node->is_number() && "0x" + node->dump() == hex(id)) node.fail({"write it as \"", hex(id), "\", or by name"});
  }
  const auto id = whole_number<std::uint32_t>(*node);
  return node.expect(id.has_value(), R"(a vendor such as "arm" or "0x13B5")") ? id.value_or(0) : 0;
}

/// It must be text, since 38.10 and 38.1 are one number.
[[nodiscard]] inline DriverVersion read_driver_version(const Node& node) {
  std::string_view rest = node->is_string() ? node.string() : "";
  DriverVersion version;
  bool good = !rest.empty() && !rest.ends_with('.');
  for (std::uint32_t* part : {&version.major, &version.minor, &version.patch, &version.build}) {
    const auto number = rest.empty() ? std::optional<std::uint32_t>{0} : whole_number<std::uint32_t>(take(rest, '.'));
    good = good && number;
    *part = number.value_or(0);
  }
  static_cast<void>(node.expect(good && rest.empty(), R"(a driver version in quotes, such as "512.502" or "38.1")"));
  return version;
}

[[nodiscard]] inline QuirkOverrides read_quirks(const Node& switches) {
  QuirkOverrides overrides;
  switches.each_member([&](const Node& list) {
    if (list.key() != "present" && list.key() != "absent") return list.fail({R"(expected "present" or "absent")"});
    list.each_element([&](const Node& name) {
      const KnownQuirk* known = std::ranges::find(known_quirks, name.string(), &KnownQuirk::name);
      if (known == std::end(known_quirks)) return refuse_name(name, "a quirk", name.string());
      (list.key() == "present" ? overrides.present : overrides.absent) |= {known->quirk};
    });
  });
  for (const KnownQuirk& known : known_quirks) {
    if (overrides.present.has(known.quirk) && overrides.absent.has(known.quirk))
      switches.fail({known.name, " is both present and absent"});
  }
  return overrides;
}

inline void read_rule_value(const Node& node, DriverRule& rule) {
  const std::string_view key = node.key();
  if (key == "effect") {
    rule.effect = read_choice<RuleEffect>(node, effect_names);
  } else if (key == "vendor_id") {
    rule.vendor_id = read_vendor(node);
  } else if (key == "device_id") {
    rule.device_id = static_cast<std::uint32_t>(read_integer<std::uint32_t>(node));
  } else if (key == "type") {
    rule.type = read_choice<VkPhysicalDeviceType>(node, device_type_names);
  } else if (key == "mesa") {
    rule.mesa = read_element(node, Type::boolean) != 0;
  } else if (key == "driver_from" || key == "driver_below") {
    (key == "driver_from" ? rule.driver_from : rule.driver_below) = read_driver_version(node);
  } else if (key == "api_level_from" || key == "api_level_below") {
    (key == "api_level_from" ? rule.api_level_from : rule.api_level_below) =
        static_cast<int>(read_integer<std::uint8_t>(node));
  } else if (key == "quirks") {
    rule.quirks = read_quirks(node);
  } else {
    refuse_name(node, "a key of a rule", key);
  }
}

/// What is well formed, and still cannot be what was meant.
[[nodiscard]] inline const char* mistake_in(const DriverRule& rule, const Json& written) {
  const bool changes_something =
      !rule.extras.empty() || rule.quirks.present != Quirks{} || rule.quirks.absent != Quirks{};
  if (written.contains("property_value") && rule.property.empty()) return R"("property_value" needs a "property")";
  if (!concerns_device(rule) && !rule.api_level_from && !rule.api_level_below && rule.property.empty())
    return R"(it has no condition; to match every device, write "name": "*")";
  if (changes_something != (rule.effect == RuleEffect::without))
    return R"("effect": "without" needs "extras" or "quirks", and no other effect takes them)";
  if (rule.api_level_below && *rule.api_level_below < lowest_api_level)
    return R"("api_level_below" takes an API level such as 33, and not an Android version)";
  if ((rule.driver_below && rule.driver_from.value_or(DriverVersion{}) >= rule.driver_below) ||
      (rule.api_level_below && rule.api_level_from >= rule.api_level_below))
    return "its range is empty, so it can never match";
  return nullptr;
}

[[nodiscard]] inline std::string mistake_in_text(std::string_view key, std::string_view value) {
  if (key == "reason") return {};
  if (key == "extras") return mistake_in_extras(value);
  // A GPU's name has dots only in the version of a software driver's compiler.
  if (key != "property") return mistake_in_pattern(value, key != "name" || value.find("LLVM") < value.size());
  const auto is_odd = [](unsigned char c) {
    return c <= ' ' || c > 'z' || c == '*' || c == '?' || c == '[' || c == '=';
  };
  return std::ranges::any_of(value, is_odd) ? in_quotes(value) + " is not the name of a system property" : "";
}

[[nodiscard]] inline DriverRule read_rule(const Node& written, std::vector<std::unique_ptr<const std::string>>& texts) {
  DriverRule rule;
  written.each_member([&](const Node& node) {
    for (const auto& [key, member] : rule_texts) {
      if (key != node.key()) continue;
      if (node.string().empty() || node.string().size() > longest_rule_text)
        return node.fail({"it must have 1 to ", longest_rule_text, " bytes"});
      if (const std::string mistake = mistake_in_text(key, node.string()); !mistake.empty())
        return node.fail({mistake});
      rule.*member = *texts.emplace_back(std::make_unique<const std::string>(node.string()));
      return;
    }
    read_rule_value(node, rule);
  });
  if (const char* mistake = mistake_in(rule, *written)) written.fail({mistake});
  return rule;
}

}  // namespace detail

inline Result<RuleSet> RuleSet::parse(std::string_view json, std::string_view name) {
  std::vector<std::string> refuse_repeats;
  const Result<detail::Json> document = detail::parse_json(json, name, &refuse_repeats);
  if (!document) return document.error();
  std::string mistake;
  const detail::Node root{*document, mistake};
  const bool has_format = root.with("format", [](const detail::Node& format) {
    if (*format != detail::rules_format)
      format.fail({"this file is for a later release of vkeel, or damaged: the format must be ", detail::rules_format});
  });
  if (!has_format && mistake.empty()) mistake = R"(it is not a file of rules, which has "format": 1 at the top)";

  RuleSet set;
  root.each_member([&](const detail::Node& part) {
    if (part.key() == "rules") {
      if (part->size() > detail::most_rules) part.fail({"there are more than ", detail::most_rules});
      part.each_element([&](const detail::Node& rule) { set.rules_.push_back(read_rule(rule, set.texts_)); });
    } else if (part.key() == "quirks") {
      set.quirks_ = read_quirks(part);
    } else if (part.key() != "format") {
      refuse_name(part, "a part of a file of rules", part.key());
    }
  });
  if (!mistake.empty()) return detail::refusal(ErrorCode::bad_data, {name, ": ", mistake});
  return set;
}

inline Result<RuleSet> RuleSet::load(const std::string& path) {
  const Result<std::string> json = detail::read_file(path, detail::largest_json);
  if (!json) return json.error();
  return parse(*json, path);
}

}  // namespace vkeel
