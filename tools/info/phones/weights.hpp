// The rows of a studio's table of players by model.
#pragma once

#include <cmath>
#include <set>

#include "../../common/csv_table.hpp"
#include "amounts.hpp"

namespace info {

using tools::plain_name;
using Cells = tools::CsvTable::Cells;

/// The players of one model, in one row.
struct Weight {
  std::string maker{};
  std::vector<std::string> names{};  ///< The most exact first.
  double players = 0;
  bool has_code_name = false;  ///< The last of `names` is from a column named Device.
  std::string day{};
  std::size_t row = 0;
  double rounding = 0;  ///< How far `players` may be from the truth, if it is a share or a mean.

  [[nodiscard]] std::string label() const {
    const std::string name = names.empty() ? "(no name)" : names.front();
    return maker.empty() || plain_name(name).starts_with(plain_name(maker)) ? name : maker + ' ' + name;
  }
};

/// Play Console heads a column "Installed audience (All users, Unique users, Per interval, Daily): VALUE".
/// Gives the metric and the value, or nothing for any other heading.
inline std::optional<std::pair<std::string, std::string>> play_heading(const std::string& heading) {
  const std::size_t end = heading.find("): ");
  if (end == std::string::npos || heading.find(" (") > end) return std::nullopt;
  return std::pair{heading.substr(0, heading.find(" (")), heading.substr(end + 3)};
}

class WeightsReader {
 public:
  /// An empty name of a column leaves it to be found among the usual ones.
  WeightsReader(const std::string& bytes, const std::string& name, const std::string& model_column,
                const std::string& weight_column)
      : table_(
            bytes, name,
            [&](const std::string& cell) {
              return is_among(cell, model_names(model_column)) ||
                     (model_column.empty() && play_heading(cell) && cell.find(", ") < cell.find("): "));
            },
            "no row of several cells names a column as one of: " + vkeel::detail::join(model_names(model_column)) +
                "; say which holds the model with --model-column"),
        names_(table_.columns(model_names(model_column))),
        makers_(table_.columns({"manufacturer", "device manufacturer", "maker", "make", "oem", "brand", "device brand",
                                "retail branding"})) {
    table_.require_unicode();
    Cells metrics = table_.header();
    for (std::string& heading : metrics) {
      if (has_column_per_model()) heading = play_heading(heading).value_or(std::pair<std::string, std::string>{}).first;
    }
    find_amounts(metrics, weight_column);
    if (!has_column_per_model()) std::ignore = table_.columns({metric_});  // It refuses two of one name.
  }

  [[nodiscard]] const tools::CsvTable& table() const { return table_; }
  /// As in a download of Play Console's statistics, which has a row for each day.
  [[nodiscard]] bool has_column_per_model() const { return names_.empty(); }

  // The headings of the columns that it uses.
  [[nodiscard]] const std::string& players_column() const { return metric_; }
  [[nodiscard]] std::string maker_column() const { return makers_.empty() ? "" : table_.header()[makers_.front()]; }
  [[nodiscard]] Cells model_columns() const {
    Cells headings;
    for (const std::size_t column : names_) headings.push_back(table_.header()[column]);
    return headings;
  }

  /// Those with any players, in the table's order. Totals are still among them.
  [[nodiscard]] std::vector<Weight> read() const {
    constexpr std::size_t most = 1'000'000;
    const std::vector<std::size_t> dates = table_.columns({"date"});
    const std::optional<char> point = decimal_point();
    std::vector<Weight> weights;
    table_.each_row([&](std::size_t row, const Cells& cells) {
      if (weights.size() > most) table_.fail(row, "there are more than 1,000,000 numbers of players");
      if (has_column_per_model()) return add_day(row, cells, point, weights);
      Weight weight = weight_in(row, cells[amounts_.front()], point);
      for (const std::size_t column : names_) {
        if (plain_name(cells[column]).empty()) continue;
        weight.names.push_back(cells[column]);
        weight.has_code_name = plain_name(table_.header()[column]) == "device";
      }
      if (!makers_.empty()) weight.maker = cells[makers_.front()];
      if (!dates.empty()) weight.day = cells[dates.front()];
      if (is_called_total(cells.front())) weight.names = {cells.front()};
      if (weight.players > 0) weights.push_back(std::move(weight));
    });
    if (weights.empty()) table_.fail("no row below it has any players in " + metric_);
    return weights;
  }

  static bool is_called_total(const std::string& cell) {
    static const std::set<std::string> words{"total", "total:", "totals", "subtotal", "sum", "all devices"};
    const std::string plain = plain_name(cell);
    return words.contains(plain) || plain.ends_with(" total") || plain.ends_with(" subtotal");
  }

  [[noreturn]] void refuse_split() const {
    table_.fail("its columns are for " + vkeel::detail::printable(value_of(amounts_.back())) +
                " and the like, and none is for a model with a report. Download statistics that are split by device, "
                "and give --names for their code names");
  }

 private:
  static Cells model_names(const std::string& given) {
    if (!given.empty()) return {given};
    return {"model", "device model", "model name", "marketing name", "device name", "phone", "device"};
  }

  static bool is_among(const std::string& cell, const Cells& names) {
    return std::ranges::find(names, plain_name(cell), plain_name) != names.end();
  }

  /// No other column is guessed at, since a rank, a year or a price looks like a number of players.
  void find_amounts(const Cells& metrics, const std::string& given) {
    const Cells counts{"active device installs",
                       "installed audience",
                       "installs",
                       "players",
                       "active users",
                       "daily active users",
                       "monthly active users",
                       "dau",
                       "mau",
                       "total users",
                       "unique users",
                       "users",
                       "active devices",
                       "devices",
                       "count"};
    Cells wanted = counts;
    wanted.insert(wanted.end(), {"install base", "weight", "share"});
    for (const std::string& name : given.empty() ? wanted : Cells{given}) {
      for (std::size_t column = 0; column < metrics.size(); ++column) {
        if (plain_name(metrics[column]) == plain_name(name)) amounts_.push_back(column);
      }
      if (amounts_.empty()) continue;
      metric_ = metrics[amounts_.front()];
      is_count_ = is_among(metric_, counts) || (has_column_per_model() && plain_name(metric_) == "install base");
      return;
    }
    Cells choices;
    for (const std::string& metric : metrics) {
      if (!metric.empty()) vkeel::detail::add_once(choices, metric);
    }
    table_.fail((given.empty() ? "no column counts players, to judge by its name" : "no column is named " + given) +
                "; say with --weight-column which of these holds the players: " + vkeel::detail::join(choices));
  }

  [[nodiscard]] std::string value_of(std::size_t column) const {
    return play_heading(table_.header()[column]).value_or(std::pair<std::string, std::string>{}).second;
  }

  /// A download has only the devices that were chosen for the chart, and a column for all.
  void add_day(std::size_t row, const Cells& cells, std::optional<char> point, std::vector<Weight>& weights) const {
    Weight rest{.names = {"(other devices)"}, .day = std::to_string(row), .row = row};
    for (const std::size_t column : amounts_) {
      const Weight weight = weight_in(row, cells[column], point);
      const std::string value = value_of(column);
      if (value.starts_with("All countries")) refuse_split();
      const bool is_all = value.starts_with("All ");
      rest.players += is_all ? weight.players : -weight.players;
      if (!is_all && weight.players > 0) weights.push_back({"", {value}, weight.players, true, rest.day, row});
    }
    if (rest.players > 0) weights.push_back(rest);
  }

  /// From the first number that can be read in only one way.
  [[nodiscard]] std::optional<char> decimal_point() const {
    std::optional<char> point;
    table_.each_row([&](std::size_t /*row*/, const Cells& cells) {
      for (const std::size_t column : amounts_) {
        if (point || cells[column].find_first_of(".,") == std::string::npos) continue;
        const std::string bare = bare_amount(cells[column]);
        const bool with_stop = read_amount(bare, '.').has_value();
        if (with_stop != read_amount(bare, ',').has_value()) point = with_stop ? '.' : ',';
      }
    });
    return point;
  }

  [[nodiscard]] Weight weight_in(std::size_t row, const std::string& cell, std::optional<char> point) const {
    const std::string bare = bare_amount(cell);
    const std::string quoted = '"' + cell.substr(0, 60) + '"';
    const bool is_percent = cell.find('%') != std::string::npos;
    const std::optional<double> amount = read_amount(bare, point.value_or('.'));
    if (!amount) table_.fail(row, quoted + " in " + metric_ + " is not a number from 0 up, written like the others");
    if (!point && bare.find_first_of(".,") != std::string::npos) {
      if (!is_count_ || is_percent)
        table_.fail(
            row,
            quoted + " may hold thousands or a fraction; save the column without separators, or with two decimals");
      return {.players = std::max(*amount, read_amount(bare, ',').value_or(0)), .row = row};  // Players come whole.
    }
    const std::size_t decimals = bare.size() - std::min(bare.find(point.value_or('.')), bare.size() - 1) - 1;
    const bool is_rounded = is_percent || *amount != std::floor(*amount);
    return {.players = *amount, .row = row, .rounding = is_rounded ? std::pow(0.1, decimals) / 2 : 0};
  }

  tools::CsvTable table_;
  std::vector<std::size_t> names_;
  std::vector<std::size_t> makers_;
  std::vector<std::size_t> amounts_;
  std::string metric_;
  bool is_count_ = false;
};

}  // namespace info
