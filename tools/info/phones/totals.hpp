// Finds the rows of a table of players that only sum up others.
#pragma once

#include <functional>
#include <map>
#include <span>

#include "weights.hpp"

namespace info {

/// What a row's name says about it.
enum class Named : unsigned char {
  model,    ///< One with a report, so it is no total whatever its number.
  nothing,  ///< No model, or only a maker.
  unknown,  ///< A model with no report, or a total in some language.
};

class Totals {
 public:
  /// Takes the totals out of `weights`, and gives their rows. It refuses the table where it cannot tell.
  static std::set<std::size_t> remove(std::vector<Weight>& weights, const std::function<Named(const Weight&)>& name_of,
                                      const tools::CsvTable& table) {
    Totals totals{table};
    for (const Weight& weight : weights) {
      const Named named = name_of(weight);
      totals.rounding_ = std::max(totals.rounding_, weight.rounding);
      if (named != Named::model && std::ranges::any_of(weight.names, WeightsReader::is_called_total)) {
        totals.found_.insert(weight.row);
      } else {
        totals.rows_.push_back({&weight, named});
      }
    }
    totals.both_ways(&Totals::find_subtotals);
    totals.both_ways(&Totals::find_nameless);
    totals.find_grand_totals();
    totals.both_ways(&Totals::refuse_doubts);
    std::erase_if(weights, [&](const Weight& weight) { return totals.found_.contains(weight.row); });
    if (weights.empty()) table.fail("every row below it is a total");
    return totals.found_;
  }

 private:
  struct Row {
    const Weight* weight;
    Named named;

    [[nodiscard]] double players() const { return weight->players; }
    [[nodiscard]] bool is_beside(const Row& other) const {
      return weight->maker == other.weight->maker && weight->day == other.weight->day;
    }
    [[nodiscard]] std::string last_word() const { return weight->label().substr(weight->label().rfind(' ') + 1); }
  };

  explicit Totals(const tools::CsvTable& table) : table_(table) {}

  /// Each search looks for totals below their rows, so it runs again on the table upside down.
  void both_ways(void (Totals::*search)()) {
    for (int way = 0; way < 2; ++way) {
      (this->*search)();
      std::erase_if(rows_, [&](const Row& row) { return found_.contains(row.weight->row); });
      std::ranges::reverse(rows_);
    }
  }

  [[nodiscard]] bool adds_up(double total, double sum, std::size_t rows) const {
    return std::abs(total - sum) <= std::clamp(rounding_ * static_cast<double>(rows + 1), total * 1e-9, total * 0.02);
  }

  [[nodiscard]] double whole() const {
    double sum = 0;
    for (const Row& row : rows_) sum += row.players();
    return sum;
  }

  [[noreturn]] void refuse(const Row& row) const {
    const char* const remedy = row.named == Named::nothing ? "give it a name" : "split its players over two rows";
    table_.fail(row.weight->row,
                vkeel::detail::text({"\"", row.weight->label(), "\"",
                                     " may be a total of other rows. If it is, call it Total; if not, ", remedy}));
  }

  /// The last row of each group, if all the rows fall into groups that end in their sum.
  [[nodiscard]] std::vector<Row> ends_of_groups(std::span<const Row> rows) const {
    std::vector<Row> ends;
    while (!rows.empty()) {
      const Row& end = ends.emplace_back(rows.back());
      double sum = 0;
      std::size_t size = 0;
      for (rows = rows.first(rows.size() - 1); !rows.empty() && sum + rows.back().players() / 2 < end.players();
           ++size) {
        sum += rows.back().players();
        rows = rows.first(rows.size() - 1);
      }
      if (end.named == Named::model || !adds_up(end.players(), sum, size)) return {};
    }
    return ends;
  }

  /// As a pivot table has them, perhaps with a grand total at one end.
  void find_subtotals() {
    if (rows_.size() < 4) return;
    const std::span<const Row> all = rows_;
    for (const auto rows : {all, all.subspan(1), all.first(all.size() - 1)}) {
      const std::vector<Row> ends = ends_of_groups(rows);
      if (ends.size() < 2) continue;
      // Pairs of equal rows prove little, unless their names agree.
      const auto is_labelled = [&](const Row& end) {
        return end.named == Named::nothing || end.last_word() == ends.front().last_word();
      };
      if (rows.size() == 2 * ends.size() && !std::ranges::all_of(ends, is_labelled)) {
        if (ends.front().players() != ends.back().players()) refuse(ends.front());
        continue;
      }
      for (const Row& end : ends) found_.insert(end.weight->row);
      return;
    }
  }

  /// A row with no model that sums up those since the start, since another such row, or since a new maker or day.
  void find_nameless() {
    std::map<double, std::size_t> starts{{0, 0}};  // The players above each, and its index.
    double sum = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const Row& row = rows_[i];
      const auto is_start = [&](auto at) { return adds_up(row.players(), sum - at->first, i - at->second); };
      const auto near = starts.lower_bound(sum - row.players());
      if (row.named == Named::nothing &&
          ((near != starts.end() && is_start(near)) || (near != starts.begin() && is_start(std::prev(near))))) {
        found_.insert(row.weight->row);
        starts.emplace(sum, i);
        continue;
      }
      if (i > 0 && !row.is_beside(rows_[i - 1])) starts.emplace(sum, i);
      sum += row.players();
    }
  }

  /// It may stand anywhere, and both at the top and at the bottom.
  void find_grand_totals() {
    if (rows_.empty()) return;
    const Row largest = std::ranges::max(rows_, {}, &Row::players);
    const auto is_largest = [&](const Row& row) {
      return row.named != Named::model && row.players() == largest.players();
    };
    const auto copies = static_cast<std::size_t>(std::ranges::count_if(rows_, is_largest));
    const std::size_t others = rows_.size() - copies;
    const double sum = whole() - static_cast<double>(copies) * largest.players();
    if (copies == 0 || copies > 2 || others < 2) return;
    if (adds_up(largest.players(), sum, others)) {
      for (const Row& row : rows_) {
        if (is_largest(row)) found_.insert(row.weight->row);
      }
      std::erase_if(rows_, is_largest);
      return;
    }
    // A total of unique users is a little below the sum, since some have two phones. That of a top ten is above it.
    if (others > 2 && std::abs(largest.players() - sum) < 0.05 * sum) refuse(largest);
    if (others > 4 && is_largest(rows_.back()) && largest.players() > sum) refuse(rows_.back());
  }

  /// What could be a total and would change the result: many players with no model, or a lone subtotal.
  void refuse_doubts() {
    const double all = whole();
    const bool is_sorted = std::ranges::is_sorted(rows_, {}, &Row::players) ||
                           std::ranges::is_sorted(rows_, std::greater{}, &Row::players);
    double nameless = 0;
    double sum = 0;
    std::size_t start = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const Row& row = rows_[i];
      nameless += row.named == Named::nothing ? row.players() : 0;
      if (nameless > 0.4 * all) refuse(row);
      // Small counts often add up by chance.
      const bool is_large = row.players() >= 0.01 * all && (row.players() >= 20 || rounding_ > 0);
      const bool may_be_total = row.named != Named::model && !is_sorted && is_large;
      if (may_be_total && i - start >= 2 && adds_up(row.players(), sum, i - start)) refuse(row);
      if (!row.is_beside(rows_[start])) {
        start = i;
        sum = 0;
      }
      sum += row.players();
    }
  }

  const tools::CsvTable& table_;
  std::vector<Row> rows_;
  std::set<std::size_t> found_;
  double rounding_ = 0;
};

}  // namespace info
