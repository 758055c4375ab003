// Makes one report of those that a run's processes have left.
#pragma once

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <vkeel/core/detail/strings.hpp>

#include "../../common/files.hpp"
#include "frame_rates.hpp"
#include "process.hpp"
#include "traffic.hpp"

namespace phone {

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

inline constexpr const char* forgot_facts =
    "uses vkeel but never called vkeel_phone::system_facts(), so vkeel took the phone for a desktop and left out its "
    "Android policy; pass {.system = vkeel_phone::system_facts()} to Context::create";

/// Puts that cause in place of the findings that vkeel's Android policy is there to prevent.
inline void name_missing_facts(Json& report, const std::vector<std::string>& allowed) {
  if (report["lacks_system_facts"] != true || vkeel::detail::contains(allowed, "no-facts")) return;
  const std::set<std::string> effects{"rules", "rotated", "stretched", "idles", "rebuilds"};
  const auto is_effect = [&](const Json& finding) {
    const std::string kind = finding["kind"];
    return effects.contains(kind) && !vkeel::detail::contains(allowed, kind);
  };
  if (std::erase_if(report["findings"].get_ref<Json::array_t&>(), is_effect) != 0)
    report["findings"].push_back({{"kind", "no-facts"}, {"count", 1}, {"text", forgot_facts}});
}

/// Each process runs the script from its start, so the one that came furthest tells how the script went.
inline std::optional<Json> merged_reports(const std::filesystem::path& folder,
                                          const std::vector<std::string>& allowed) {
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
    name_missing_facts(report, allowed);
    if (!all || left_undone(report) <= left_undone(furthest)) furthest = report;
    if (all) {
      const Json traffic = merged_traffic(all->value("traffic", Json{}), report.value("traffic", Json{}));
      report.erase("traffic");
      const Json session = longer_session(session_of(*all), session_of(report));
      report.erase("session");
      add_up(*all, report);
      (*all)["session"] = session;
      (*all)["traffic"] = traffic;
    } else {
      all = report;
    }
  }
  for (const char* key : {"format", "api_level", "steps_not_reached", "faults_not_fired", "last_step"}) {
    if (all) (*all)[key] = furthest[key];
  }
  return all;
}

/// Adds a finding for each id among the validation layer's errors, and whether that layer was on.
inline void add_validation(Json& report, const std::filesystem::path& folder) {
  constexpr std::size_t longest_text = 600;
  report["validated"] = false;
  Json errors = Json::object();
  for (const auto& entry : std::filesystem::directory_iterator{folder}) {
    if (entry.path().extension() != ".validation") continue;
    report["validated"] = true;
    std::ifstream lines{entry.path()};
    for (std::string line; std::getline(lines, line);) {
      const std::string id = line.substr(0, line.find('\t'));
      // Before the last bar come the id again and the handles, and after the text the specification's.
      std::string text = line.substr(0, line.find(" The Vulkan spec states"));
      const std::size_t bar = text.find(" | ", std::min(text.find("MessageID"), text.size()));
      text = text.substr(bar != std::string::npos ? bar + 3 : std::min(id.size() + 1, text.size()), longest_text);
      text.insert(0, "caused the validation error " + id + ": ");
      if (!errors.contains(id)) errors[id] = {{"kind", "validation"}, {"count", 0}, {"text", text}, {"id", id}};
      errors[id]["count"] = errors[id]["count"].get<int>() + 1;
    }
  }
  for (const Json& error : errors) report["findings"].push_back(error);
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
  if (report["awaits_recovery"] == true) add("no-recovery", "never drew again after its device was lost");
  if (report["frames"] == 0) add("no-frames", "showed no frame");
}

}  // namespace phone
