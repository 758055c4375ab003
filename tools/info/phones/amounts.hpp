// Numbers as a spreadsheet shows them in any country: 1,234.5 or 1.234,5 or 1 234,5, perhaps with a percent sign.
#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <regex>
#include <string>

namespace info {

/// Without a percent sign, and with an apostrophe for each kind of space between thousands.
inline std::string bare_amount(const std::string& cell) {
  static const std::regex around{"^ +|( |\u00A0|\u202F)*%? *$"};
  static const std::regex gap{" |\u00A0|\u202F|\u2019"};
  constexpr std::size_t longest = 60;
  return cell.size() > longest ? "?" : std::regex_replace(std::regex_replace(cell, around, ""), gap, "'");
}

/// Nothing unless it is a number from 0 up, where `point` stands before the fraction. An empty cell is 0.
inline std::optional<double> read_amount(std::string bare, char point) {
  // India groups all but the last three digits in twos.
  static const std::regex form{R"((\d*|[1-9]\d{0,2}([,']\d{2,3})*[,']\d{3})(\.\d+)?([eE][-+]?\d\d?)?)"};
  if (bare.empty()) return 0;
  if (point == ',')
    std::ranges::transform(bare, bare.begin(),
                           [](char c) { return c == ',' || c == '.' ? static_cast<char>(',' + '.' - c) : c; });
  if (!std::regex_match(bare, form)) return std::nullopt;
  std::erase_if(bare, [](char c) { return c == ',' || c == '\''; });
  double amount = 0;
  const bool is_read = std::from_chars(bare.data(), bare.data() + bare.size(), amount).ec == std::errc{};
  return is_read ? std::optional{amount} : std::nullopt;
}

}  // namespace info
