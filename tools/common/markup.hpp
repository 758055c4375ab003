// Any bytes as text in XML or HTML.
#pragma once

#include <string>
#include <string_view>
#include <vkeel/core/detail/strings.hpp>

namespace tools {

/// For use between tags or in double quotes. What XML forbids is spelt as `printable` spells a control character.
inline std::string markup_text(std::string_view text) {
  std::string safe;
  for (const char letter : vkeel::detail::printable(text)) {
    const bool is_markup = std::string_view{"&<>\""}.find(letter) != std::string_view::npos;
    safe += is_markup ? "&#" + std::to_string(int{letter}) + ';' : std::string{letter};
    if (safe.ends_with("\xEF\xBF\xBE")) safe.replace(safe.size() - 3, 3, "\\ufffe");
    if (safe.ends_with("\xEF\xBF\xBF")) safe.replace(safe.size() - 3, 3, "\\uffff");
  }
  return safe;
}

}  // namespace tools
