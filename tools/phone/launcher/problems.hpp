// What went wrong in one run of a check-up, and the table of all runs.
#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <csignal>
#include <ostream>
#include <string>
#include <vector>
#include <vkeel/core/detail/strings.hpp>

#include "reports.hpp"
#include "settings.hpp"

namespace phone {

struct Problem {
  std::string key;  ///< The same in each run that has this problem.
  std::string text;
};

/// One run of a check-up.
struct Trial {
  std::string event;
  int level = 0;
  std::string replay{};
  std::vector<Problem> problems{};
  std::string skipped{};  ///< Why it tested nothing.
};

inline std::string without_digits(std::string text) {
  std::erase_if(text, [](char letter) { return letter >= '0' && letter <= '9'; });
  return text;
}

/// How the program ended, if that was not by the script's `quit`.
inline void add_ending(std::vector<Problem>& problems, const Json& report, const std::string& last_output) {
  const Json& ended = report["ended"];
  const std::string text = ended["text"];
  if (ended["how"] == "stall") {
    // These findings say the same, and more.
    if (report["broken_rules"].contains("not-responding") || report["frames"] == 0 || report["awaits_frame"] == true)
      return;
    problems.push_back({"stall", "[hang] stopped drawing"});
  } else if (ended["how"] == "timeout") {
    problems.push_back({"timeout", "[hang] " + text});
  } else if (ended["status"] != 0) {
    // Only a program that chose to end has said why.
    const bool has_said = !last_output.empty() && (ended["how"] == "exit" || ended["status"] == 128 + SIGABRT);
    const std::string said = has_said ? ", after printing: " + last_output : "";
    problems.push_back({text + without_digits(said), "[crash] " + text + said});
  } else if (report["steps_not_reached"] != 0) {
    problems.push_back({"early", "[early] ended by itself before the script did"});
  }
}

/// `quiet` is the report of the run with no event. Only leaks beyond its own count.
inline std::vector<Problem> problems_in(const Json& report, const Json& quiet, const std::string& last_output,
                                        const Settings& settings) {
  // An event is a fair reason for a few idles and rebuilds.
  constexpr int habit = 10;
  std::vector<Problem> problems;
  add_ending(problems, report, last_output);
  const bool has_ended_badly = !problems.empty();
  for (const Json& finding : report["findings"]) {
    const std::string kind = finding["kind"];
    std::string text = finding["text"];
    if (settings.excuses(kind) || kind == "unfired" || kind == "leaks") continue;
    if ((kind == "idles" || kind == "rebuilds") && finding["count"] < habit) continue;
    if ((kind == "no-frames" || kind == "no-return") && has_ended_badly) continue;
    if (const std::size_t at = text.find(", first after frame "); at != std::string::npos)
      text.erase(at, text.find(':', at) - at);
    const std::string name = finding.value("rule", kind);
    problems.push_back(
        {name + finding.value("id", without_digits(text)), vkeel::detail::text({"[", name, "] ", text})});
  }
  // A program that did not end in order had no chance to free anything.
  if (settings.excuses("leaks") || report["ended"]["status"] != 0) return problems;
  std::vector<std::string> types;
  for (const auto& [type, count] : report["live_objects"].items()) {
    if (count > (quiet.is_null() ? 0 : quiet["live_objects"].value(type, 0))) types.push_back(type);
  }
  const std::string text =
      (quiet.is_null() ? "[leaks] did not destroy: " : "[leaks] leaked more than with no event: ") +
      vkeel::detail::join(types);
  if (!types.empty()) problems.push_back({text, text});
  return problems;
}

struct Row {
  std::string key, events, levels, text, replay;
};

/// A problem has one row for all the events that show it at the same levels.
inline std::vector<Row> rows_of(const std::vector<Trial>& trials) {
  std::vector<Row> singles;
  for (const Trial& trial : trials) {
    for (const Problem& problem : trial.problems) {
      const auto same = std::ranges::find_if(
          singles, [&](const Row& row) { return row.key == problem.key && row.events == trial.event; });
      const std::string level = std::to_string(trial.level);
      if (same == singles.end()) {
        singles.push_back({problem.key, trial.event, level, problem.text, trial.replay});
      } else if (!same->levels.ends_with(level)) {
        same->levels += ' ' + level;
      }
    }
  }
  std::vector<Row> rows;
  for (const Row& single : singles) {
    const auto same = std::ranges::find_if(
        rows, [&](const Row& row) { return row.key == single.key && row.levels == single.levels; });
    if (same == rows.end()) {
      rows.push_back(single);
    } else {
      same->events += ' ' + single.events;
    }
  }
  return rows;
}

inline void print_table(std::ostream& out, const std::vector<Trial>& trials) {
  std::vector<Row> rows = rows_of(trials);
  if (rows.empty()) return;
  rows.insert(rows.begin(), {"", "Event", "API level", "What went wrong, and the command that replays it", ""});
  std::size_t events_width = 0;
  std::size_t levels_width = 0;
  for (const Row& row : rows) {
    for (const std::string& event : CLI::detail::split(row.events, ' '))
      events_width = std::max(events_width, event.size() + 2);
    levels_width = std::max(levels_width, row.levels.size() + 2);
  }
  for (const Row& row : rows) {
    std::vector<std::string> events = CLI::detail::split(row.events, ' ');
    events.resize(std::max<std::size_t>(events.size(), 2));
    for (std::size_t line = 0; line < events.size(); ++line) {
      std::string text = events[line];
      text.resize(events_width, ' ');
      if (line == 0) text += row.levels;
      text.resize(events_width + levels_width, ' ');
      if (line < 2) text += vkeel::detail::printable(line == 0 ? row.text : row.replay);
      out << text.substr(0, text.find_last_not_of(' ') + 1) << '\n';
    }
    if (!row.replay.empty()) out << '\n';
  }
}

}  // namespace phone
