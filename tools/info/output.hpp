// Tables for people and JSON for programs. Text from drivers and files never reaches a terminal as control codes.
#pragma once

#include <filesystem>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <vector>
#include <vkeel/platform/detail/files.hpp>

namespace info {

using Json = nlohmann::ordered_json;
using Row = std::vector<std::string>;

template <class T>
auto or_throw(vkeel::Result<T> result) {
  if (!result) throw std::runtime_error{result.error().message()};
  return *std::move(result);
}

/// Control characters, and all outside ASCII, become escapes as in JSON.
inline std::string printable(const std::string& text) {
  const std::string escaped = Json(text).dump(-1, ' ', true, Json::error_handler_t::replace);
  std::string plain;
  for (std::size_t i = 1; i + 1 < escaped.size(); ++i) {
    if (escaped[i] == '\\' && (escaped[i + 1] == '"' || escaped[i + 1] == '\\')) ++i;
    plain += escaped[i];
  }
  return plain;
}

inline void complain(const std::string& message) { std::cerr << "vkeel-info: " + printable(message) + '\n'; }

inline void print_json(const Json& json) {
  std::cout << json.dump(1, ' ', true, Json::error_handler_t::replace) << '\n';
}

inline void print_table(std::vector<Row> rows, const std::string& indent = "  ") {
  std::vector<std::size_t> widths;
  for (Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      row[column] = printable(row[column]);
      widths[column] = std::max(widths[column], row[column].size());
    }
  }
  for (const Row& row : rows) {
    std::string line = indent;
    for (std::size_t column = 0; column < row.size(); ++column) {
      line += row[column] + std::string(widths[column] - row[column].size() + 2, ' ');
    }
    std::cout << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
  }
}

/// To standard output if no file is named. A link, a pipe or a device is written through, and not replaced.
inline void save(const std::string& file, const std::string& text) {
  if (file.empty()) {
    std::cout << text;
  } else if (std::filesystem::is_other(file)) {
    if (!(std::ofstream{file} << text << std::flush)) throw std::runtime_error{"cannot write " + file};
  } else {
    or_throw(vkeel::detail::replace_file(std::filesystem::weakly_canonical(file).string(), {text}));
  }
}

}  // namespace info
