// Finds what keeps a pattern in a file of rules from meaning what it says. Each function gives the mistake, or "".
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "../../support/detail/rule_matching.hpp"
#include "json_names.hpp"
#include "json_parsing.hpp"

namespace vkeel::detail {

/// Control characters, and the spaces, dashes and quotes that word processors and web pages put in.
[[nodiscard]] inline std::string mistake_in_letters(std::string_view utf8) {
  constexpr std::pair<unsigned, unsigned> ranges[] = {{0, 0x1F},        {0x7F, 0xA0},     {0xAD, 0xAD},
                                                      {0x2000, 0x206F}, {0x2212, 0x2212}, {0x3000, 0x3000},
                                                      {0xFEFF, 0xFEFF}, {0xFF0A, 0xFF0A}, {0xFF5C, 0xFF5C}};
  for (; !utf8.empty(); utf8.remove_prefix(letter_size(utf8))) {
    std::uint32_t code = 0;
    decode_utf8(utf8, code);
    if (std::ranges::none_of(ranges, [&](const auto& range) { return code >= range.first && code <= range.second; }))
      continue;
    const std::string digits = hex(0x10000 + code).substr(3);  // Four of them.
    return text({"it holds U+", digits, ", which is invisible or only looks like ASCII; type it again"});
  }
  return {};
}

/// `set` is what stands between the brackets.
[[nodiscard]] inline std::string mistake_in_set(std::string_view set) {
  if (set.starts_with('^') || set.starts_with('!')) set.remove_prefix(1);
  if (set.empty()) return "a set is empty";
  if (set.starts_with("[:")) return "a set has no named classes; write a range such as [0-9]";
  if (std::ranges::any_of(set, [](unsigned char byte) { return byte > 127; })) return "a set can hold only ASCII";
  for (std::size_t i = 0; i + 2 < set.size(); ++i) {
    if (set[i + 1] != '-') continue;
    if (set[i] > set[i + 2]) return text({"the range ", set.substr(i, 3), " runs backwards"});
    i += 2;
  }
  return {};
}

[[nodiscard]] inline std::string mistake_in_alternative(std::string_view pattern, bool may_hold_versions) {
  if (pattern.starts_with(' ') || pattern.ends_with(' ')) return "it has a space at an end or beside a |";
  bool is_regex = pattern.starts_with('^') || pattern.ends_with('$') || pattern.starts_with(".*");
  while (!pattern.empty()) {
    const bool has_set = pattern.find('[') != std::string_view::npos;
    const std::string_view plain = take(pattern, '[');
    is_regex = is_regex || plain.find_first_of("\\{") != std::string_view::npos ||
               (!may_hold_versions && plain.find(".*") != std::string_view::npos);
    if (!has_set) break;
    if (pattern.find(']') == std::string_view::npos) return "a [ is never closed";
    if (std::string mistake = mistake_in_set(take(pattern, ']')); !mistake.empty()) return mistake;
  }
  return is_regex ? "it is written as a regular expression, but a pattern has only *, ?, [...] and |" : "";
}

[[nodiscard]] inline std::string mistake_in_pattern(std::string_view pattern, bool may_hold_versions) {
  int depth = 0;
  bool is_grouped = false;
  for (const char letter : pattern) {
    depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
    is_grouped = is_grouped || (letter == '|' && depth > 0);
  }
  if (is_grouped && depth == 0) return "parentheses do not group; write each alternative in full";
  std::string mistake = mistake_in_letters(pattern);
  while (mistake.empty() && !pattern.empty()) mistake = mistake_in_alternative(take(pattern, '|'), may_hold_versions);
  return mistake;
}

/// An application may enable an extension that is newer than the tables, but no such feature.
[[nodiscard]] inline bool names_extra(std::string_view pattern) {
  for (const KnownExtension& known : known_extensions) {
    if (!known.is_instance && matches_one(pattern, known.name)) return true;
  }
  for (const KnownStruct& owner : known_structs) {
    const auto matches = [&](const KnownMember& member) { return matches_one(pattern, member.name); };
    if (owner.holds_features && std::ranges::any_of(members_of(owner), matches)) return true;
  }
  const auto untagged = [](std::string_view name) { return name.substr(name.find('_', 3) + 1); };
  const auto has_other_tag = [&](const KnownExtension& known) { return untagged(known.name) == untagged(pattern); };
  // Nothing would show such a mistake later, as a profile's check does, so the name must be far from any known one.
  return untagged(pattern).find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ") == std::string_view::npos &&
         may_be_newer(pattern, "VK_", known_extensions, 3) && std::ranges::none_of(known_extensions, has_other_tag);
}

[[nodiscard]] inline std::string mistake_in_extras(std::string_view extras) {
  if (std::string mistake = mistake_in_pattern(extras, false); !mistake.empty()) return mistake;
  while (!extras.empty()) {
    const std::string_view extra = take(extras, '|');
    if (!extra.empty() && !names_extra(extra)) return in_quotes(extra) + " matches no device extension or feature";
  }
  return {};
}

}  // namespace vkeel::detail
