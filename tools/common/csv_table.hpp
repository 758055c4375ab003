// A table as a spreadsheet or another tool saves it: CSV with commas, semicolons or tabs, in UTF-8 or UTF-16.
// Mistakes throw `std::runtime_error`, naming the file and the row.
#pragma once

#include <csv.h>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>
#include <vkeel/core/detail/strings.hpp>

#include "unicode.hpp"

namespace tools {

inline constexpr std::size_t largest_table = std::size_t{64} << 20U;

class CsvTable {
 public:
  using Cells = std::vector<std::string>;
  /// Takes a row's index and its cells.
  using Visit = std::function<void(std::size_t, const Cells&)>;

  /// The header is the first row of several cells of which `names_column` accepts one, so a title may stand above it.
  CsvTable(const std::string& bytes, std::string name, const std::function<bool(const std::string&)>& names_column,
           const std::string& if_none)
      : name_(std::move(name)),
        text_(bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ? decoded(bytes, "UTF-16") : bytes) {
    if (bytes.starts_with("PK\3\4"))
      throw std::runtime_error{name_ + ": it is a workbook or a ZIP file; save it as CSV"};
    if (text_.empty() != bytes.empty() || text_.find('\0') != std::string::npos) refuse_encoding();
    if (text_.starts_with("\uFEFF")) text_.erase(0, 3);
    for (const char separator : {',', ';', '\t'}) {
      separator_ = separator;
      split(std::string_view{text_}.substr(0, block), [&](std::size_t row, const Cells& cells) {
        if (!header_.empty() || cells.size() < 2 || std::ranges::none_of(cells, names_column)) return;
        header_ = cells;
        header_row_ = row;
      });
      if (!header_.empty()) return;
    }
    throw std::runtime_error{name_ + ": " + if_none};
  }

  /// For a table whose words matter, and not only its numbers.
  void require_unicode() const {
    if (decoded(text_, "UTF-8").empty()) refuse_encoding();
  }

  [[nodiscard]] const Cells& header() const { return header_; }
  [[nodiscard]] char separator() const { return separator_; }

  /// Those that it has, in the order of `names` and in any case.
  [[nodiscard]] std::vector<std::size_t> columns(const Cells& names) const {
    std::vector<std::size_t> found;
    for (const std::string& name : names) {
      const auto is_it = [plain = plain_name(name)](const std::string& cell) { return plain_name(cell) == plain; };
      if (std::ranges::count_if(header_, is_it) > 1) fail("two columns are named " + name + "; rename one");
      const auto at = std::ranges::find_if(header_, is_it);
      if (at != header_.end()) found.push_back(static_cast<std::size_t>(at - header_.begin()));
    }
    return found;
  }

  /// The rows below the header that are not empty, each as wide as it.
  void each_row(const Visit& visit) const {
    std::size_t rows = 0;
    const bool is_sound = split(text_, [&](std::size_t row, Cells& cells) {
      rows = row + 1;
      while (!cells.empty() && cells.back().empty()) cells.pop_back();
      if (row <= header_row_ || cells.empty()) return;
      if (cells.size() > header_.size())
        fail(row, "it has more cells than the header; put a value with a separator in quotes");
      cells.resize(header_.size());
      if (cells != header_) visit(row, cells);
    });
    if (!is_sound) fail(rows, "a quotation mark is out of place or never closed");
  }

  [[noreturn]] void fail(std::size_t row, const std::string& why) const {
    throw std::runtime_error{vkeel::detail::text({name_, ": row ", row + 1, ": ", why})};
  }
  [[noreturn]] void fail(const std::string& why) const { fail(header_row_, why); }

 private:
  static constexpr std::size_t block = 1U << 16U;

  /// What the parser has given so far. The last row is still open.
  struct Parsed {
    std::vector<Cells> rows = std::vector<Cells>(1);
    int last_ending = 0;

    static void add_cell(void* letters, std::size_t size, void* owner) {
      static_cast<Parsed*>(owner)->rows.back().emplace_back(std::string_view{static_cast<char*>(letters), size});
    }
    static void end_row(int ending, void* owner) {
      auto& self = *static_cast<Parsed*>(owner);
      const bool is_rest_of_break = ending == '\n' && self.last_ending == '\r' && self.rows.back().empty();
      self.last_ending = ending;
      if (!is_rest_of_break) self.rows.emplace_back();
    }
  };

  [[noreturn]] void refuse_encoding() const {
    throw std::runtime_error{name_ + ": it is not UTF-8, or UTF-16 with a byte order mark; save it as CSV UTF-8"};
  }

  /// A block at a time, so that a long capture takes little memory. False if the quotation marks make no sense.
  bool split(std::string_view text, const std::function<void(std::size_t, Cells&)>& visit) const {
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT_FINI | CSV_STRICT | CSV_REPALL_NL);
    const std::unique_ptr<csv_parser, decltype(&csv_free)> owner{&parser, csv_free};
    csv_set_delim(&parser, static_cast<unsigned char>(separator_));
    csv_set_blk_size(&parser, 1U << 20U);
    Parsed parsed;
    bool is_sound = true;
    for (std::size_t row = 0; is_sound && !text.empty();) {
      const std::size_t size = std::min(text.size(), block);
      is_sound = csv_parse(&parser, text.data(), size, Parsed::add_cell, Parsed::end_row, &parsed) == size;
      text.remove_prefix(size);
      if (is_sound && text.empty()) is_sound = csv_fini(&parser, Parsed::add_cell, Parsed::end_row, &parsed) == 0;
      for (std::size_t i = 0; i + 1 < parsed.rows.size(); ++i) visit(row++, parsed.rows[i]);
      parsed.rows.erase(parsed.rows.begin(), parsed.rows.end() - 1);
      if (parsed.rows.back().size() > 2 * block) fail(row, "it has too many cells");
    }
    return is_sound;
  }

  std::string name_;
  std::string text_;
  char separator_ = ',';
  Cells header_;
  std::size_t header_row_ = 0;
};

}  // namespace tools
