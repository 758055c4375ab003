// The shares for a terminal, and the reports for a spreadsheet.
#pragma once

#include "../../common/csv_cell.hpp"
#include "shares.hpp"
#include "wording.hpp"

namespace info {

inline std::string first_of(const Json& names, std::size_t top) {
  auto shown = names.get<std::vector<std::string>>();
  if (shown.size() <= top) return vkeel::detail::join(shown);
  shown.resize(top);
  shown.push_back(vkeel::detail::text({top == 0 ? "" : "and ", names.size() - top, top == 0 ? " models" : " more"}));
  return vkeel::detail::join(shown);
}

inline void print_reasons(const Json& reasons, std::size_t top, std::ostream& out) {
  std::vector<Row> rows{{"Excludes", "Alone", "Reason, and the models that it alone excludes"}};
  std::size_t shown = 0;
  std::size_t left_out = 0;
  for (const Json& each : reasons) {
    const Json& alone = each["alone"];
    if (++shown > top && alone["models"].empty()) {
      ++left_out;
      continue;
    }
    rows.push_back({percent(each["share"]), percent(alone["share"]), each["reason"].get<std::string>()});
    if (!alone["models"].empty()) rows.push_back({"", "", "  " + first_of(alone["models"], top)});
  }
  if (left_out != 0)
    rows.push_back({"", "", count_of(left_out, "more reason") + ", of which none excludes a model alone"});
  if (!reasons.empty()) print_table(rows, "  ", out << '\n');
}

/// `top` limits each list of models, and the reasons that exclude none alone.
inline std::string table_of(const Json& all, std::size_t top) {
  std::ostringstream out;
  out << headline(all) << ", and " << percent(all["shares"]["gles"]) << " OpenGL ES.\n";
  for (const std::string& note : notes_on(all)) out << printable(note) << '\n';
  print_reasons(all["reasons"], top, out);
  for (const auto& [key, title] : splits) {
    if (!all.contains(key)) continue;
    std::vector<Row> rows{{title, "Models", "Share", "Gets Vulkan"}};
    for (const Json& part : all[key])
      rows.push_back(
          {part["name"].get<std::string>(), part["models"].dump(), percent(part["share"]), percent(part["vulkan"])});
    print_table(rows, "  ", out << '\n');
  }
  if (all.contains("comparison")) {
    const Json& comparison = all["comparison"];
    out << '\n' << printable(comparison_line(comparison)) << '\n';
    for (const char* change : {"lost", "gained"}) {
      const Json& models = comparison[change]["models"];
      if (!models.empty()) print_table({{change + std::string{":"}, first_of(models, top)}}, "  ", out);
    }
    print_reasons(comparison["reasons"], top, out);
  }
  std::vector<Row> rows{{"Share", "Weight", "Model with no report"}};
  for (const Json& each : all["no_report"]) {
    if (rows.size() <= top)
      rows.push_back({percent(each["share"]), amount_text(each["weight"]), each["model"].get<std::string>()});
  }
  if (all["no_report"].size() > top)
    rows.push_back({"", "", vkeel::detail::text({"and ", all["no_report"].size() - top, " more"})});
  if (rows.size() > 1) print_table(rows, "  ", out << '\n');
  return out.str();
}

/// One row for each report. A model's weight stands with the report that speaks for it, so the column can be summed.
inline std::string csv_of(const std::vector<Phone>& phones, const Json& all) {
  std::map<std::string, std::string> weights;
  for (const Json& model : all["models"]) weights[model["file"].get<std::string>()] = amount_text(model["weight"]);
  std::string header;
  std::string rows;
  for (const Phone& phone : phones) {
    const Json row = json_of(phone, all.contains("comparison"));
    header.clear();
    for (const auto& [column, value] : row.items()) {
      header += column + ',';
      if (value.is_array()) {
        rows += tools::csv_cell(words_of(value, "; "));
      } else if (!value.is_null()) {
        rows += value.is_string() ? tools::csv_cell(value.get<std::string>()) : value.dump();
      }
      rows += ',';
    }
    rows += weights.try_emplace(phone.file, "0").first->second + '\n';
  }
  return header + "weight\n" + rows;
}

}  // namespace info
