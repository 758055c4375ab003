// A studio's players by model, and a table of the other names that a model goes by.
#pragma once

#include <cmath>
#include <map>
#include <set>

#include "amounts.hpp"
#include "spreadsheet.hpp"

namespace info {

/// The players of one model.
struct Weight {
  std::string maker{};
  std::vector<std::string> names{};  ///< The most exact first.
  double players = 0;

  [[nodiscard]] std::string label() const {
    const std::string name = names.empty() ? "(no name)" : names.front();
    return maker.empty() || plain_name(name).starts_with(plain_name(maker)) ? name : maker + ' ' + name;
  }
};

class WeightsReader {
 public:
  /// An empty name of a column leaves it to be found among the usual ones.
  WeightsReader(const std::string& bytes, const std::string& name, const std::string& model_column,
                const std::string& weight_column)
      : table_(bytes, name, model_names(model_column), "; say which holds the model with --model-column"),
        names_(table_.columns(model_names(model_column))) {
    const Cells counts{"active device installs",
                       "installed audience",
                       "installs",
                       "players",
                       "active users",
                       "users",
                       "devices",
                       "count"};
    const std::vector<std::size_t> counted = table_.columns(counts);
    std::vector<std::size_t> found = weight_column.empty() ? counted : table_.columns({weight_column});
    if (found.empty() && weight_column.empty()) found = table_.columns({"install base", "weight", "share"});
    if (found.empty() && weight_column.empty() && table_.header().size() == 2) found = {1 - names_.front()};
    if (found.empty())
      table_.fail("say with --weight-column which of these holds the players: " + vkeel::detail::join(table_.header()));
    amount_ = found.front();
    is_count_ = std::ranges::count(counted, amount_) != 0;
  }

  /// Rows of one model are added up. With a column of dates, the result is the mean of a day.
  [[nodiscard]] std::vector<Weight> read() const {
    const std::vector<std::size_t> makers = table_.columns({"manufacturer", "maker", "brand"});
    const std::vector<std::size_t> dates = table_.columns({"date"});
    std::set<std::string> days;
    std::map<std::pair<std::string, Cells>, double> players;
    double sum = 0;
    const std::optional<char> point = decimal_point();
    table_.each_row([&](std::size_t row, const Cells& cells) {
      const double amount = amount_in(row, cells[amount_], point);
      Cells names;
      for (const std::size_t column : names_) {
        if (!plain_name(cells[column]).empty()) names.push_back(cells[column]);
      }
      if (amount == 0 || is_total(cells) || (names.empty() && std::abs(amount - sum) <= sum * 1e-9)) return;
      if (!dates.empty()) days.insert(cells[dates.front()]);
      players[{makers.empty() ? "" : cells[makers.front()], names}] += amount;
      sum += amount;
    });
    if (players.empty()) table_.fail("no row below it has any players in " + table_.header()[amount_]);
    std::vector<Weight> weights;
    weights.reserve(players.size());
    for (const auto& [model, amount] : players)
      weights.push_back(
          {model.first, model.second, amount / static_cast<double>(std::max<std::size_t>(days.size(), 1))});
    return weights;
  }

 private:
  using Cells = Spreadsheet::Cells;

  static Cells model_names(const std::string& given) {
    if (!given.empty()) return {given};
    return {"model", "device model", "model name", "marketing name", "device name", "phone", "device"};
  }

  [[nodiscard]] bool is_total(const Cells& cells) const {
    static const std::set<std::string> words{"total",    "total:", "totals",     "grand total",
                                             "subtotal", "sum",    "all devices"};
    return words.contains(plain_name(cells.front())) || words.contains(plain_name(cells[names_.front()]));
  }

  /// From the first number that can be read in only one way.
  [[nodiscard]] std::optional<char> decimal_point() const {
    std::optional<char> point;
    table_.each_row([&](std::size_t /*row*/, const Cells& cells) {
      if (point || cells[amount_].find_first_of(".,") == std::string::npos) return;
      const std::string bare = bare_amount(cells[amount_]);
      const bool with_stop = read_amount(bare, '.').has_value();
      if (with_stop != read_amount(bare, ',').has_value()) point = with_stop ? '.' : ',';
    });
    return point;
  }

  [[nodiscard]] double amount_in(std::size_t row, const std::string& cell, std::optional<char> point) const {
    const std::string bare = bare_amount(cell);
    const std::string quoted = '"' + cell.substr(0, 60) + '"';
    const std::optional<double> amount = read_amount(bare, point.value_or('.'));
    if (!amount)
      table_.fail(row,
                  quoted + " in " + table_.header()[amount_] + " is not a number from 0 up, written like the others");
    if (point || bare.find_first_of(".,") == std::string::npos) return *amount;
    if (!is_count_ || cell.find('%') != std::string::npos)
      table_.fail(
          row, quoted + " may hold thousands or a fraction; save the column without separators, or with two decimals");
    return std::max(*amount, read_amount(bare, ',').value_or(0));  // Players come whole.
  }

  Spreadsheet table_;
  std::vector<std::size_t> names_;
  std::size_t amount_ = 0;
  bool is_count_ = false;
};

/// From the plain form of a code name or a marketing name, to those of the models that it stands for.
using OtherNames = std::map<std::string, std::set<std::string>>;

/// Google's list of supported devices has such columns.
inline OtherNames read_other_names(const std::string& bytes, const std::string& name) {
  const Spreadsheet table{bytes, name, {"model"}, ""};
  const std::size_t model = table.columns({"model"}).front();
  const std::vector<std::size_t> others = table.columns({"device", "marketing name"});
  if (others.empty()) table.fail("it has no column named Device or Marketing Name");
  OtherNames names;
  table.each_row([&](std::size_t /*row*/, const Spreadsheet::Cells& cells) {
    for (const std::size_t other : others) names[plain_name(cells[other])].insert(plain_name(cells[model]));
  });
  return names;
}

}  // namespace info
