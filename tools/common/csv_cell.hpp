// A name as one cell of a CSV file.
#pragma once

#include <iomanip>
#include <sstream>
#include <string>
#include <vkeel/core/detail/strings.hpp>

namespace tools {

/// A spreadsheet would run a cell that starts as a formula does, and may part cells at a semicolon.
inline std::string csv_cell(const std::string& name) {
  const bool is_formula =
      name.find_first_of("=+-@") == name.find_first_not_of(' ') && name.find_first_not_of(' ') < name.size();
  std::string text = (is_formula ? "'" : "") + vkeel::detail::printable(name);
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  return (std::ostringstream{} << std::quoted(text, '"', '"')).str();
}

}  // namespace tools
