// Runs each kind of event in a fresh process, at a few API levels. Each run is this program, given the replay command.
#pragma once

#include <iostream>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "monkey.hpp"
#include "outcome.hpp"
#include "problems.hpp"
#include "scratch.hpp"

namespace phone {

inline std::string for_the_shell(const std::string& word) {
  const auto is_plain = [](char letter) {
    return std::isalnum(letter, std::locale::classic()) ||
           std::string_view{"-_./=+,:"}.find(letter) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  return '\'' + CLI::detail::find_and_replace(word, "'", R"('\'')") + '\'';
}

class CheckUp {
 public:
  /// `name` is what this program was called on the command line.
  CheckUp(const Settings& settings, const CLI::App& app, std::string name)
      : settings_(settings), name_(std::move(name)) {
    options_ = {"--strict", "--size", settings.size, "--timeout",
                app.count("--timeout") != 0 ? app.get_option("--timeout")->results().front() : "120"};
    for (const char* option : {"--rotation", "--device", "--manifest", "--activity", "--assets", "--files",
                               "--property", "--allow", "--fail-on"}) {
      for (const std::string& value : app.get_option(option)->results())
        options_.insert(options_.end(), {option, value});
    }
    if (settings.validate) options_.emplace_back("--validate");
    if (settings.swiftshader) options_.emplace_back("--swiftshader");
    if (settings.no_traffic) options_.emplace_back("--no-traffic");
    if (settings.no_spoil) options_.emplace_back("--no-spoil");
    levels_ = app.count("--api-level") != 0 ? std::set{settings.api_level}
                                            : std::set<int>{settings.levels.begin(), settings.levels.end()};
    if (app.count("--api-level") + app.count("--levels") == 0) {
      levels_.clear();
      for (const int level : settings.levels) levels_.insert(std::max(level, settings.manifest.min_api_level));
    }
    kinds_ = kinds_of(settings);
    if (settings.activity.empty()) std::erase_if(kinds_, needs_activity);
  }

  /// Gives the exit status.
  int run() {
    for (const int level : levels_) {
      examine(level);
      if (stop_status_ != 0) return complain("the check-up was asked to stop", stop_status_);
    }
    print_table(std::cout, trials_);
    TestSuite suite{"vkeel-phone.check-up"};
    std::set<std::string> keys;
    std::map<std::string, int> skipped;
    for (const Trial& trial : trials_) {
      std::string failure;
      for (const Problem& problem : trial.problems) {
        keys.insert(problem.key);
        failure += "The program " + problem.text + ". ";
      }
      if (!trial.skipped.empty()) ++skipped[trial.skipped];
      suite.add(trial.event + " at API level " + std::to_string(trial.level),
                failure.empty() ? trial.skipped : failure + "Replay it with: " + trial.replay, failure.empty());
    }
    for (const auto& [why, count] : skipped)
      std::cout << "Not tested, in " << count << (count == 1 ? " run: " : " runs: ") << why << ".\n";
    for (const int level : levels_without_vulkan_)
      std::cout << "At API level " << level << " it drew with OpenGL ES, so its Vulkan renderer was not tested.\n";
    if (lacks_facts_) std::cout << "The program " << forgot_facts << ".\n";
    std::cout << (keys.empty() ? "No" : std::to_string(keys.size())) << (keys.size() == 1 ? " finding" : " findings")
              << " in " << runs_ << (runs_ == 1 ? " run.\n" : " runs.\n") << std::flush;
    if (!settings_.junit.empty()) tools::save(settings_.junit, suite.xml());
    return keys.empty() ? 0 : status_for_findings;
  }

 private:
  /// What the run with no event shows is told once, as that of any event.
  void examine(int level) {
    const std::string quit = '+' + std::to_string(Events::frames_to_settle) + ": quit";
    const std::string start = '+' + std::to_string(Events::few_frames) + ": ";
    const Json quiet =
        attempt({"any", level}, '+' + std::to_string(Events::few_frames + Events::frames_to_settle) + ": quit", {});
    if (stop_status_ != 0) return;
    const std::vector<Problem> shared = trials_.back().problems;
    const bool draws = quiet["frames"] != 0 && quiet["steps_not_reached"] == 0;
    // A game may make a swapchain only to find out that the GPU will not do.
    if (draws && !quiet["calls"].contains("vkQueuePresentKHR")) levels_without_vulkan_.insert(level);
    // A hang at the end need not be waited for again.
    const bool hangs_at_end = quiet["gave_up"];
    const std::string end =
        hangs_at_end ? '+' + std::to_string(Events::frames_to_settle) + ": patience 0.2; quit" : quit;
    for (const EventKind kind : kinds_) {
      if (!draws) {
        trials_.push_back({.event = name_of(kind),
                           .level = level,
                           .skipped = "at API level " + std::to_string(level) + " it fails before any event"});
        continue;
      }
      std::string event = events_of(settings_).steps(kind);
      // A program with no pre-rotation rebuilds in each frame while it is turned. Only afterwards does it use all the
      // images of a rebuilt swapchain.
      if (kind == EventKind::flip) event += "; +" + std::to_string(Events::frames_to_settle) + ": flip";
      const std::string steps = vkeel::detail::text({start, event, "; ", end});
      const Json report = attempt({name_of(kind), level}, steps, quiet);
      if (stop_status_ != 0) return;
      Trial& trial = trials_.back();
      std::erase_if(trial.problems, [&](const Problem& problem) {
        const bool is_last_hang =
            hangs_at_end && report["steps_not_reached"] == 0 && problem.key.starts_with("not-responding");
        return is_last_hang || std::ranges::count(shared, problem.key, &Problem::key) != 0;
      });
      if (trial.problems.empty() && !report["faults_not_fired"].empty())
        trial.skipped = "it never made the call that was to fail";
      if (trial.problems.empty() && report["steps_not_reached"] != 0)
        trial.skipped = "a fault that it has with any event ended the run first";
    }
  }

  /// Adds the trial, and gives its report. Throws if the phone could not run the program.
  Json attempt(Trial trial, const std::string& steps, const Json& quiet) {
    ++runs_;
    if (!settings_.quiet) {
      std::cerr << "vkeel-phone: [" << trials_.size() + 1 << '/' << levels_.size() * (kinds_.size() + 1)
                << "] API level " << trial.level << ", " << (quiet.is_null() ? "no event" : trial.event) << '\n';
    }
    std::vector<std::string> command{name_, "--api-level", std::to_string(trial.level)};
    command.insert(command.end(), options_.begin(), options_.end());
    std::vector<std::string> scripts{"patience 10"};
    scripts.insert(scripts.end(), settings_.scripts.begin(), settings_.scripts.end());
    scripts.push_back(steps);
    if (settings_.scripts.empty()) scripts = {vkeel::detail::join(scripts, "; ")};
    for (const std::string& script : scripts) command.insert(command.end(), {"--script", script});
    if (settings_.activity.empty()) {
      command.emplace_back("--");
      command.insert(command.end(), settings_.command.begin(), settings_.command.end());
    }
    for (const std::string& word : command) trial.replay += (trial.replay.empty() ? "" : " ") + for_the_shell(word);

    const std::string json = folder_.file("report.json");
    command.front() = std::filesystem::read_symlink("/proc/self/exe");
    command.insert(command.begin() + 1, {"--quiet", "--json", json});
    std::filesystem::remove(json);
    const Ending ending = Program{command, folder_.file("output")}.wait(0);
    stop_status_ = ending.request != 0 ? 128 + ending.request : 0;
    if (stop_status_ != 0) return {};
    const auto [programs, phones] = last_lines();
    Json report =
        std::filesystem::exists(json) ? Json::parse(tools::contents_of(json, largest_file), nullptr, false) : Json{};
    // The second is an activity that cannot be loaded.
    if (!report.is_object() || (ending.status == status_for_misuse && report["ended"]["status"] == 0) ||
        (ending.status == status_for_misuse && !settings_.activity.empty() && report["calls"].empty()))
      throw std::runtime_error{phones.empty() ? "a run " + ending.text + ": " + trial.replay : phones};
    lacks_facts_ = lacks_facts_ || report["lacks_system_facts"] == true;
    trial.problems = problems_in(report, quiet, programs, settings_);
    trials_.push_back(std::move(trial));
    return report;
  }

  /// The last line that the program printed, and the first complaint of the phone.
  [[nodiscard]] std::pair<std::string, std::string> last_lines() const {
    constexpr std::streamoff tail = 8192;
    constexpr std::size_t longest = 300;
    constexpr std::string_view ours = "vkeel-phone: ";
    std::ifstream output{folder_.file("output"), std::ios::ate};
    output.seekg(std::max<std::streamoff>(output.tellg() - tail, 0));
    std::pair<std::string, std::string> lines;
    for (std::string line; std::getline(output >> std::ws, line);) {
      if (!line.starts_with(ours)) {
        lines.first = line.substr(0, longest);
      } else if (lines.second.empty() && !line.ends_with(ended_early)) {
        lines.second = line.substr(ours.size());
      }
    }
    return lines;
  }

  const Settings& settings_;
  std::string name_;
  std::vector<std::string> options_;
  std::set<int> levels_;
  std::set<int> levels_without_vulkan_;
  std::vector<EventKind> kinds_;
  Scratch folder_;
  std::vector<Trial> trials_;
  int runs_ = 0;
  int stop_status_ = 0;
  bool lacks_facts_ = false;
};

}  // namespace phone
