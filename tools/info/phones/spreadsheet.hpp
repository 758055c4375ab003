// A table as a spreadsheet or Play Console saves it: CSV with commas, semicolons or tabs, in UTF-8 or UTF-16.
#pragma once

#include <csv.h>
#include <unicase.h>
#include <uniconv.h>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>
#include <vkeel/core/detail/strings.hpp>

namespace info {

inline constexpr std::size_t largest_table = std::size_t{64} << 20U;
inline constexpr std::size_t most_cells = 4'000'000;

/// Takes over what libunistring made.
inline std::string text_from(std::uint8_t* letters, std::size_t size) {
  std::string text{letters, letters + (letters != nullptr ? size : 0)};
  std::free(letters);
  return text;
}

/// What names are compared by: in one case and one Unicode form, with one space between words.
inline std::string plain_name(const std::string& name) {
  std::size_t size = 0;
  std::uint8_t* const folded = u8_casefold(reinterpret_cast<const std::uint8_t*>(name.data()), name.size(), nullptr,
                                           UNINORM_NFKC, nullptr, &size);
  std::string plain;
  for (const char letter : text_from(folded, size)) {
    if (std::string_view{" _\t\r\n"}.find(letter) == std::string_view::npos) {
      plain += letter;
    } else if (!plain.empty() && plain.back() != ' ') {
      plain += ' ';
    }
  }
  return plain.substr(0, plain.find_last_not_of(' ') + 1);
}

class Spreadsheet {
 public:
  using Cells = std::vector<std::string>;

  /// The header is the first row of several cells that has one of `known_columns`, so a title may stand above it.
  Spreadsheet(const std::string& bytes, std::string name, const Cells& known_columns, std::string_view remedy)
      : name_(std::move(name)) {
    const std::string text = decoded(bytes);
    for (const char separator : {',', ';', '\t'}) {
      split(std::string_view{text}.substr(0, 1U << 16U), separator);
      for (header_ = 0; header_ < rows_.size(); ++header_) {
        if (rows_[header_].size() < 2 || columns(known_columns).empty()) continue;
        if (!split(text, separator)) fail(rows_.size() - 1, "a quotation mark is out of place or never closed");
        if (cells_ > most_cells) throw std::runtime_error{name_ + ": it has more than 4,000,000 cells"};
        return;
      }
    }
    throw std::runtime_error{vkeel::detail::text(
        {name_, ": no row of several cells names a column as one of: ", vkeel::detail::join(known_columns), remedy})};
  }

  [[nodiscard]] const Cells& header() const { return rows_[header_]; }

  /// In the order of `names`.
  [[nodiscard]] std::vector<std::size_t> columns(const Cells& names) const {
    std::vector<std::size_t> found;
    for (const std::string& name : names) {
      const auto at = std::ranges::find(header(), plain_name(name), plain_name);
      if (at != header().end()) found.push_back(static_cast<std::size_t>(at - header().begin()));
    }
    return found;
  }

  /// Calls `visit(row's index, cells)` for the rows below the header, each as wide as it.
  template <class Visit>
  void each_row(const Visit& visit) const {
    for (std::size_t row = header_ + 1; row < rows_.size(); ++row) {
      Cells cells = rows_[row];
      while (!cells.empty() && cells.back().empty()) cells.pop_back();
      if (cells.empty()) continue;
      if (cells.size() > header().size())
        fail(row, "it has more cells than the header; put a value with a separator in quotes");
      cells.resize(header().size());
      if (cells != header()) visit(row, cells);
    }
  }

  [[noreturn]] void fail(std::size_t row, const std::string& why) const {
    throw std::runtime_error{vkeel::detail::text({name_, ": row ", row + 1, ": ", why})};
  }
  [[noreturn]] void fail(const std::string& why) const { fail(header_, why); }

 private:
  [[nodiscard]] std::string decoded(const std::string& bytes) const {
    if (bytes.starts_with("PK\3\4"))
      throw std::runtime_error{name_ + ": it is a workbook or a ZIP file; save it as CSV"};
    const bool is_wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
    std::size_t size = 0;
    std::uint8_t* const letters = u8_conv_from_encoding(is_wide ? "UTF-16" : "UTF-8", iconveh_error, bytes.data(),
                                                        bytes.size(), nullptr, nullptr, &size);
    const std::string text = text_from(letters, size);
    if (text.empty() != bytes.empty() || text.find('\0') != std::string::npos) {
      throw std::runtime_error{
          vkeel::detail::text({name_, ": it is not UTF-8, or UTF-16 with a byte order mark; save it as CSV UTF-8"})};
    }
    return text.starts_with("\uFEFF") ? text.substr(3) : text;
  }

  /// False if the quotation marks make no sense.
  bool split(std::string_view text, char separator) {
    rows_.assign(1, {});
    cells_ = 0;
    const auto add_cell = [](void* letters, std::size_t size, void* owner) {
      auto& self = *static_cast<Spreadsheet*>(owner);
      if (++self.cells_ <= most_cells)
        self.rows_.back().emplace_back(std::string_view{static_cast<char*>(letters), size});
    };
    const auto end_row = [](int ending, void* owner) {
      auto& self = *static_cast<Spreadsheet*>(owner);
      const bool is_rest_of_break = ending == '\n' && self.last_ending_ == '\r' && self.rows_.back().empty();
      self.last_ending_ = ending;
      if (!is_rest_of_break && ++self.cells_ <= most_cells) self.rows_.emplace_back();
    };
    csv_parser parser{};
    csv_init(&parser, CSV_STRICT_FINI | CSV_STRICT | CSV_REPALL_NL);
    csv_set_delim(&parser, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser, 1U << 20U);
    const bool is_sound = csv_parse(&parser, text.data(), text.size(), add_cell, end_row, this) == text.size() &&
                          csv_fini(&parser, add_cell, end_row, this) == 0;
    csv_free(&parser);
    return is_sound;
  }

  std::string name_;
  std::vector<Cells> rows_;
  std::size_t header_ = 0;
  std::size_t cells_ = 0;
  int last_ending_ = 0;
};

}  // namespace info
