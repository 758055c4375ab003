// Whether a driver rule applies.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "../../core/detail/strings.hpp"
#include "../driver_rule.hpp"

namespace vkeel::detail {

/// The bytes of the first character of UTF-8 text, which must not be empty.
constexpr std::size_t letter_size(std::string_view text) {
  std::size_t size = 1;
  while (size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U) ++size;
  return size;
}

/// How many characters at the start of `pattern` stand for `letter`; 0 if they do not.
constexpr std::size_t match_letter(std::string_view pattern, char letter) {
  if (pattern.empty()) return 0;
  if (const std::size_t end = pattern.find(']'); pattern[0] == '[' && end != std::string_view::npos) {
    const bool is_negated = pattern[1] == '^' || pattern[1] == '!';
    for (std::size_t i = is_negated ? 2 : 1; i < end; ++i) {
      const char first = pattern[i];
      if (i + 2 < end && pattern[i + 1] == '-') i += 2;
      if (letter >= first && letter <= pattern[i]) return is_negated ? 0 : end + 1;
    }
    return is_negated ? end + 1 : 0;
  }
  return pattern[0] == '?' || pattern[0] == letter ? 1 : 0;
}

constexpr bool matches_one(std::string_view pattern, std::string_view text) {
  std::optional<std::string_view> after_star;
  std::string_view retry;
  while (!text.empty()) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      after_star = pattern;
      retry = text;
    } else if (const std::size_t used = match_letter(pattern, text[0]); used != 0) {
      text.remove_prefix(pattern[0] == text[0] ? 1 : letter_size(text));
      pattern.remove_prefix(used);
    } else if (after_star) {
      pattern = *after_star;
      retry.remove_prefix(letter_size(retry));
      text = retry;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

constexpr bool matches_pattern(std::string_view patterns, std::string_view text) {
  do {
    if (matches_one(take(patterns, '|'), text)) return true;
  } while (!patterns.empty());
  return false;
}

constexpr bool concerns_device(const DriverRule& rule) {
  return rule.vendor_id || rule.device_id || !rule.name.empty() || rule.type || rule.mesa || rule.driver_from ||
         rule.driver_below || !rule.driver_info.empty();
}

[[nodiscard]] inline bool matches_system(const DriverRule& rule, const SystemFacts& system) {
  const std::optional<int> level = system.android_api_level;
  if (rule.api_level_from && (!level || *level < *rule.api_level_from)) return false;
  if (rule.api_level_below && (!level || *level >= *rule.api_level_below)) return false;
  // A value with no property to hold it must not turn into a rule for everyone.
  if (rule.property.empty()) return rule.property_value == DriverRule{}.property_value;
  return (system.property && matches_pattern(rule.property_value, system.property(rule.property)));
}

/// Nothing if no condition fails but the report lacks what one of them asks about.
[[nodiscard]] inline std::optional<bool> matches_device(const DriverRule& rule, const DeviceIdentity& device) {
  bool all = true;
  bool unsure = false;
  const auto condition = [&](bool is_set, bool is_known, bool holds) {
    all = all && (!is_set || !is_known || holds);
    unsure = unsure || (is_set && !is_known);
  };
  const std::optional<DriverVersion> driver = device.driver();
  condition(rule.vendor_id.has_value(), device.vendor_id.has_value(), rule.vendor_id == device.vendor_id);
  condition(rule.device_id.has_value(), device.device_id.has_value(), rule.device_id == device.device_id);
  condition(!rule.name.empty(), !device.name.empty(), matches_pattern(rule.name, device.name));
  condition(rule.type.has_value(), device.type.has_value(), rule.type == device.type);
  condition(rule.mesa.has_value(), true, rule.mesa == is_mesa(device.driver_id));
  condition(rule.driver_from.has_value(), driver.has_value(), driver >= rule.driver_from);
  condition(rule.driver_below.has_value(), driver.has_value(), driver < rule.driver_below);
  condition(!rule.driver_info.empty(), !device.driver_info.empty(),
            matches_pattern(rule.driver_info, device.driver_info));
  if (all && unsure) return std::nullopt;
  return all;
}

}  // namespace vkeel::detail
