// The sentences that the table and the page share.
#pragma once

#include <iomanip>
#include <sstream>

#include "../output.hpp"

namespace info {

/// Only none reads as 0.0%, and only all as 100.0%.
inline std::string percent(const Json& share) {
  const auto value = share.get<double>();
  if (value > 0 && value < 0.05) return "<0.1%";
  if (value >= 99.95 && value < 100) return ">99.9%";
  return (std::ostringstream{} << std::fixed << std::setprecision(1) << value << '%').str();
}

inline std::string amount_text(const Json& weight) {
  return (std::ostringstream{} << std::setprecision(10) << weight.get<double>()).str();
}

inline std::string words_of(const Json& list, std::string_view separator = ", ") {
  return vkeel::detail::join(list.get<std::vector<std::string>>(), separator);
}

inline std::string count_of(const Json& count, const char* noun) {
  return count.dump() + ' ' + noun + (count == 1 ? "" : "s");
}

inline std::string headline(const Json& all) {
  return percent(all["shares"]["vulkan"]) + " of " + all["unit"].get<std::string>() + " get Vulkan";
}

/// How the table of players was read.
inline void add_notes_on_weights(const Json& weights, std::vector<std::string>& notes) {
  const auto first_few = [](const Json& list) {
    constexpr std::size_t most = 10;
    std::vector<std::string> words;
    for (std::size_t i = 0; i < std::min(list.size(), most); ++i) words.push_back(list[i].dump());
    if (list.size() > most) words.push_back("and " + std::to_string(list.size() - most) + " more");
    return vkeel::detail::join(words);
  };
  const Json& models = weights["model_columns"];
  const Json& maker = weights["maker_column"];
  notes.push_back("Players are from the column " + weights["players_column"].dump() + ", models from " +
                  (models.empty() ? "its headings" : first_few(models)) + ", and makers from " +
                  (maker.get<std::string>().empty() ? "no column" : maker.dump()) + '.');
  if (const Json& rows = weights["total_rows"]; !rows.empty())
    notes.push_back((rows.size() == 1 ? "Left out as totals: row " : "Left out as totals: rows ") + first_few(rows) +
                    '.');
  if (!weights["ambiguous"].empty())
    notes.push_back("A name that several makers use counts as having no report: " + first_few(weights["ambiguous"]) +
                    ". Add a column named Manufacturer.");
}

/// What the figures are of, and what they leave open.
inline std::vector<std::string> notes_on(const Json& all) {
  const Json& shares = all["shares"];
  const Json& files = all["files"];
  std::vector<std::string> notes{
      "Judged by the preset " + all["preset"].get<std::string>() +
      (all["tiers"].empty() ? "" : " and the tiers " + words_of(all["tiers"])) +
      (all["rules"].is_null() ? "." : ", with the rules in " + all["rules"].get<std::string>() + '.')};
  const auto add_if = [&](bool applies, const std::string& note) {
    if (applies) notes.push_back(note);
  };
  add_if(all["unit"] == "models",
         "Each model counts once, so this is no market share. Give --weights for shares of your players.");
  if (all.contains("weights")) add_notes_on_weights(all["weights"], notes);
  add_if(shares["no_report"] != 0, percent(shares["no_report"]) +
                                       " of players have a model with no report. Of the rest, " +
                                       percent(shares["vulkan_of_reported"]) + " get Vulkan.");
  notes.push_back("From " + count_of(files["android"], "Android report") + ", of which " + files["vulkan"].dump() +
                  " get Vulkan, for " + count_of(all["models"].size(), "model") + '.');
  add_if(all["models_whose_reports_disagree"] != 0, "The reports of " +
                                                        count_of(all["models_whose_reports_disagree"], "model") +
                                                        " disagree. The newest with the maker's driver counts.");
  add_if(shares["vulkan_unsure"] != 0,
         percent(shares["vulkan_unsure"]) +
             " get Vulkan by the benefit of the doubt, since their report leaves something out.");
  add_if(files["other_systems"] != 0, "Left out: " + count_of(files["other_systems"], "report") + " of other systems.");
  add_if(files["unreadable"] != 0, "Left out: " + count_of(files["unreadable"], "file") + " that could not be read.");
  add_if(files["passed_over"] != 0, "Left out: " + count_of(files["passed_over"], "file") + " not named *.json.");
  return notes;
}

inline std::string comparison_line(const Json& comparison) {
  return "With " + comparison["with"].get<std::string>() + ", " + percent(comparison["vulkan"]) +
         " get Vulkan: " + percent(comparison["lost"]["share"]) + " are lost and " +
         percent(comparison["gained"]["share"]) + " gained.";
}

inline constexpr std::pair<const char*, const char*> splits[] = {
    {"by_gpu_family", "GPU family"}, {"by_android", "Android"}, {"by_tier", "Tier"}};

}  // namespace info
