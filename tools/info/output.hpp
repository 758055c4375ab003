// Tables for people and JSON for programs. Text from drivers and files never reaches a terminal as control codes.
#pragma once

#include <array>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>
#include <vkeel/core/detail/strings.hpp>
#include <vkeel/core/reason.hpp>
#include <vkeel/platform/detail/files.hpp>

#include "../common/files.hpp"

namespace info {

using Json = nlohmann::ordered_json;
using Row = std::vector<std::string>;

template <class T>
auto or_throw(vkeel::Result<T> result) {
  if (!result) throw std::runtime_error{result.error().message()};
  return *std::move(result);
}

using vkeel::detail::printable;

inline void complain(const std::string& message) { std::cerr << "vkeel-info: " + printable(message) + '\n'; }

inline void print_json(const Json& json) {
  std::cout << json.dump(1, ' ', true, Json::error_handler_t::replace) << '\n';
}

/// Holds standard output back in a temporary file, so that a command which fails halfway prints no result.
class Spool {
 public:
  Spool() {
    const auto path = std::filesystem::temp_directory_path() / ("vkeel-info-" + std::to_string(std::random_device{}()));
    file_.open(path, std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
    if (!file_) throw std::runtime_error{"cannot write " + path.string()};
    std::error_code kept_while_open;
    remove(path, kept_while_open);
    real_ = std::cout.rdbuf(file_.rdbuf());
  }
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  ~Spool() {
    if (real_ != nullptr) std::cout.rdbuf(real_);
  }

  void release() {
    if (!std::cout.flush()) throw std::runtime_error{"cannot write a temporary file"};
    std::cout.rdbuf(std::exchange(real_, nullptr));
    file_.seekg(0);
    std::array<char, 1U << 16U> block{};
    while (file_.read(block.data(), block.size()).gcount() != 0) std::cout.write(block.data(), file_.gcount());
  }

 private:
  std::fstream file_;
  std::streambuf* real_ = nullptr;
};

/// Prints an object a member at a time, so that any number of them will do.
class JsonStream {
 public:
  void add(const std::string& key, Json value) {
    const std::string text = Json{{key, std::move(value)}}.dump(1, ' ', true, Json::error_handler_t::replace);
    std::cout << (std::exchange(is_open_, true) ? ',' : '{') << std::string_view{text}.substr(1, text.size() - 3);
  }
  void close() const { std::cout << (is_open_ ? "\n}\n" : "{}\n"); }

 private:
  bool is_open_ = false;
};

inline Json json_of(const std::vector<vkeel::Reason>& reasons) {
  Json all = Json::array();
  for (const vkeel::Reason& each : reasons) {
    all.push_back({{"id", each.id},
                   {"item", each.item},
                   {"needed", each.needed},
                   {"found", each.found},
                   {"text", each.text},
                   {"gpu", each.gpu ? Json(*each.gpu) : Json{}}});
  }
  return all;
}

inline std::size_t letters_in(const std::string& text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; }));
}

inline void print_table(std::vector<Row> rows, const std::string& indent = "  ", std::ostream& out = std::cout) {
  std::vector<std::size_t> widths;
  for (Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      row[column] = printable(row[column]);
      widths[column] = std::max(widths[column], letters_in(row[column]));
    }
  }
  for (const Row& row : rows) {
    std::string line = indent;
    for (std::size_t column = 0; column < row.size(); ++column) {
      line += row[column] + std::string(widths[column] - letters_in(row[column]) + 2, ' ');
    }
    out << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
  }
}

using tools::save;

}  // namespace info
