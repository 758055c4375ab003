// Tells a misspelt name from one that is newer than vkeel's tables.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

namespace vkeel::detail {

/// Whether so many slips turn one into the other. A slip adds, drops or changes a letter, or swaps two.
[[nodiscard]] inline bool is_within(int slips, std::string_view a, std::string_view b) {
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  a.remove_prefix(same);
  b.remove_prefix(same);
  if (a.empty() || b.empty() || slips == 0) return std::cmp_less_equal(a.size() + b.size(), slips);
  const auto skipping = [&](std::size_t of_a, std::size_t of_b) {
    return is_within(slips - 1, a.substr(of_a), b.substr(of_b));
  };
  const bool is_swap = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return skipping(1, 0) || skipping(0, 1) || skipping(1, 1) || (is_swap && skipping(2, 2));
}

/// A successor differs in its number, as VK_KHR_maintenance11 does from VK_KHR_maintenance10.
[[nodiscard]] inline bool is_successor(std::string name, std::string known) {
  if (name == known) return false;
  for (std::string* each : {&name, &known}) std::erase_if(*each, [](char c) { return c >= '0' && c <= '9'; });
  return name == known;
}

/// Whether a later release of Vulkan could have added the name: it is well formed, and is neither within `slips` of
/// one of `known` nor the first words of one.
template <class Rows>
[[nodiscard]] bool may_be_newer(std::string_view name, std::string_view prefix, const Rows& known, int slips = 1) {
  constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
  constexpr std::size_t longest_tag = 5;  // Promotion to core drops a tag such as _KHR.
  if (!name.starts_with(prefix) || name.find_first_not_of(letters) != std::string_view::npos) return false;
  return std::ranges::none_of(known, [&](const auto& row) {
    if (is_within(slips, name, row.name)) return !is_successor(std::string{name}, std::string{row.name});
    return row.name.size() > name.size() + longest_tag && row.name.starts_with(name) && row.name[name.size()] == '_';
  });
}

}  // namespace vkeel::detail
