// Makes one report of those that a run's processes have left.
#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <set>

#include "../../common/files.hpp"
#include "process.hpp"

namespace phone {

using Json = nlohmann::ordered_json;
inline constexpr std::size_t largest_file = std::size_t{1} << 30U;

/// Counts are added and lists joined.
inline void add_up(Json& sum, const Json& more) {
  if (more.is_object()) {
    for (const auto& [key, value] : more.items()) add_up(sum[key], value);
  } else if (sum.is_array()) {
    sum.insert(sum.end(), more.begin(), more.end());
  } else if (sum.is_number()) {
    sum = sum.get<std::int64_t>() + more.get<std::int64_t>();
  } else if (sum.is_boolean()) {
    sum = sum.get<bool>() || more.get<bool>();
  } else {
    sum = more;
  }
}

/// Each process runs the script from its start, so the one that came furthest tells how the script went.
inline std::optional<Json> merged_reports(const std::filesystem::path& folder) {
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator{folder}) {
    if (entry.path().extension() == ".json") files.insert(entry);
  }
  std::optional<Json> all;
  Json furthest;
  const auto left_undone = [](const Json& report) {
    return std::pair{report["steps_not_reached"].get<std::size_t>(), report["faults_not_fired"].size()};
  };
  for (std::filesystem::path file : files) {
    Json report = Json::parse(tools::contents_of(file, largest_file));
    if (std::uint64_t frames = 0;
        std::ifstream{file.replace_extension(".frames")}.read(reinterpret_cast<char*>(&frames), sizeof frames))
      report["frames"] = frames;
    if (!all || left_undone(report) <= left_undone(furthest)) furthest = report;
    if (all) {
      add_up(*all, report);
    } else {
      all = report;
    }
  }
  for (const char* key : {"format", "api_level", "steps_not_reached", "faults_not_fired", "last_step"}) {
    if (all) (*all)[key] = furthest[key];
  }
  return all;
}

/// Adds how the program ended, and the findings about the run as a whole.
inline void conclude(Json& report, const Ending& ending) {
  const bool gave_up = report["gave_up"];
  report["ended"] = {
      {"how", gave_up ? "stall" : ending.how},
      {"status", gave_up && ending.status == 0 ? status_for_timeout : ending.status},
      {"text", gave_up ? "showed no frame while the script waited for one, and was ended" : ending.text}};
  const auto add = [&](const char* kind, const std::string& text) {
    report["findings"].push_back({{"kind", kind}, {"count", 1}, {"text", text}});
  };
  for (const Json& call : report["faults_not_fired"])
    add("unfired", "never met the fault that was planned for " + call.get<std::string>());
  if (report["awaits_frame"] == true) add("no-return", "never drew again after its window came back");
  if (report["frames"] == 0) add("no-frames", "showed no frame");
}

}  // namespace phone
