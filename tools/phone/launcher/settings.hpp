// The launcher's options.
#pragma once

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "../../common/version.hpp"
#include "../layer/exports.hpp"
#include "../model/personality.hpp"
#include "events.hpp"
#include "manifest.hpp"

namespace phone {

/// The kinds of finding, as `--allow` names them.
inline constexpr const char* finding_kinds[] = {"rules",    "rotated",    "stretched",  "idles",       "rebuilds",
                                                "leaks",    "unfired",    "no-return",  "no-frames",   "no-recovery",
                                                "no-facts", "validation", "host-lacks", "waste",       "stutter",
                                                "no-cache", "budget",     "frame-rate", "slow-session"};
/// Those that tell of a cost, and of no mistake. They fail a run only if `--fail-on` names them.
inline constexpr const char* advice_kinds[] = {"waste", "stutter", "no-cache", "slow-session"};

inline bool is_advice(const std::string& kind) { return std::ranges::count(advice_kinds, kind) != 0; }

inline constexpr std::size_t longest_script_file = std::size_t{4} << 20U;

struct Settings {
  int api_level = Personality::default_level;
  int rotation = 0;
  std::string size = "1080x2400";
  std::vector<std::string> scripts;
  std::vector<std::string> properties;
  std::string device;
  std::string screenshot;
  std::string sheet;
  std::string json;
  bool strict = false;
  std::vector<std::string> allowed;
  bool quiet = false;
  std::vector<std::string> command;
  std::string activity;
  std::string assets;
  std::string files;
  double timeout = 0;
  std::uint32_t monkey = 0;
  std::uint32_t seed = 1;
  std::string saved_script;
  std::string expected;
  std::string difference;
  int tolerance = 8;
  double most_different = 0;
  std::string junit;
  Manifest manifest;
  std::vector<std::string> left_out;
  bool validate = false;
  bool swiftshader = false;
  bool check_up = false;
  std::vector<int> levels{28, 33, 35};
  bool no_traffic = false;
  bool no_spoil = false;
  std::uint64_t traffic_budget = 0;
  std::vector<double> min_fps;
  std::vector<std::string> failing;
  std::string html;

  /// Whether findings of this kind are no failure in the JUnit file and the check-up.
  [[nodiscard]] bool excuses(const std::string& kind) const {
    return std::ranges::count(allowed, kind) != 0 || (is_advice(kind) && std::ranges::count(failing, kind) == 0);
  }
  /// Whether they decide the exit status. Advice and limits were asked for by name, so they need no `--strict`.
  [[nodiscard]] bool fails_on(const std::string& kind) const {
    return !excuses(kind) && (strict || is_advice(kind) || kind == "budget" || kind == "frame-rate");
  }
};

inline std::string difference_file(const std::string& named, const std::string& expected) {
  return named.empty() ? std::filesystem::path{expected}.replace_extension(".diff.png").string() : named;
}

inline void describe_options(CLI::App& app, Settings& settings) {
  // CLI::Range lets it pass.
  const auto not_nan = [](const std::string& text) {
    return std::isnan(std::strtod(text.c_str(), nullptr)) ? text + " is not a number" : "";
  };
  const auto repeatable = [&](const char* name, std::vector<std::string>& values, const char* help) {
    return app.add_option(name, values, help)->allow_extra_args(false);
  };
  const auto file = [&](const char* name, std::string& value, const char* help) {
    app.add_option(name, value, help)->type_name("FILE")->check([](const std::string& path) {
      const auto folder = std::filesystem::absolute(path).parent_path();
      return std::filesystem::is_directory(folder) ? "" : "there is no folder " + folder.string();
    });
  };
  app.add_option("--api-level", settings.api_level, "24 to 37; anything higher is like 37")
      ->check(CLI::Range(Personality::oldest, 99))
      ->capture_default_str();
  app.add_option("--rotation", settings.rotation, "How the display is turned at the start")
      ->check(CLI::IsMember({0, 90, 180, 270}));
  app.add_option("--size", settings.size, "The panel's size when it is not turned")->capture_default_str();
  app.add_option("--device", settings.device, "Be the phone in this report: its GPU and its API level")
      ->type_name("REPORT")
      ->check([](const std::string& path) {
        const char* mistake = vkeel_phone_check_device(path.c_str());
        return mistake != nullptr ? mistake : "";
      });
  app.add_flag("--swiftshader", settings.swiftshader, "Draw with Chromium's SwiftShader, which has ETC2 and ASTC");
  repeatable("--script", settings.scripts, "Events and faults, or a file of them; see below");
  app.add_option("--monkey", settings.monkey,
                 "Add so many random events that a correct program survives, and then quit")
      ->type_name("N")
      ->check(CLI::Range(1, 50'000));
  app.add_flag("--check-up", settings.check_up,
               "Run each kind of event in a fresh process, at a few API levels, and print a table of what went wrong");
  app.add_option("--levels", settings.levels, "The check-up's API levels; by default 28,33,35")
      ->allow_extra_args(false)
      ->delimiter(',')
      ->check(CLI::Range(Personality::oldest, 99))
      ->needs("--check-up")
      ->excludes("--api-level");
  repeatable("--without", settings.left_out, "A kind of event to leave out of the monkey or the check-up")
      ->delimiter(',')
      ->check(CLI::IsMember(std::vector<std::string>{std::begin(event_names), std::end(event_names)}));
  app.add_option_function<std::string>(
         "--manifest",
         [&](const std::string& path) {
           try {
             settings.manifest = Manifest{path};
           } catch (const std::runtime_error& error) {
             throw CLI::ValidationError{"--manifest", error.what()};
           }
         },
         "The app's AndroidManifest.xml, for its orientation lock and its configChanges")
      ->type_name("FILE");
  app.add_flag("--validate", settings.validate, "Turn on the validation layer. Its errors are findings");
  app.add_option("--seed", settings.seed, "The monkey's")->capture_default_str();
  file("--save-script", settings.saved_script, "Save the whole script, for --script to replay");
  app.add_option("--timeout", settings.timeout, "End the program and its children after so long, and exit with 124")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.001, 1e7))
      ->check(not_nan);
  app.add_option("--activity", settings.activity,
                 "In place of a program: a NativeActivity that was built for this machine")
      ->type_name("LIBRARY")
      ->check(CLI::ExistingFile);
  app.add_option("--assets", settings.assets, "The activity's assets")->check(CLI::ExistingDirectory);
  app.add_option("--files", settings.files, "The activity's internalDataPath; by default a new folder")
      ->check(CLI::ExistingDirectory);
  repeatable("--property", settings.properties, "A system property")
      ->type_name("NAME=VALUE")
      ->check([](const std::string& text) {
        return text.find('=') != std::string::npos && !text.starts_with('=') && text.find('\n') == std::string::npos
                   ? ""
                   : "write it as NAME=VALUE, on one line";
      });
  file("--screenshot", settings.screenshot, "Save the last frame as a person would see it, as a PNG");
  file("--sheet", settings.sheet, "Save each snapshot's swapchain image beside what the user sees, as one PNG");
  file("--json", settings.json, "Save the report as JSON");
  file("--junit", settings.junit, "Save each rule and each kind of finding as a test case");
  app.add_option("--expect", settings.expected, "Exit with 4 unless the last frame looks like this PNG")
      ->check(CLI::ExistingFile);
  app.add_option("--tolerance", settings.tolerance, "How far a pixel's channels may be from it, of 255")
      ->check(CLI::Range(0, 255))
      ->capture_default_str();
  app.add_option("--may-differ", settings.most_different, "The share of pixels that may be further")
      ->type_name("PERCENT")
      ->check(CLI::Range(0.0, 100.0))
      ->check(not_nan)
      ->capture_default_str();
  file("--difference", settings.difference,
       "Where a picture of the difference goes; by default NAME.diff.png beside it");
  app.set_version_flag("--version", tools::version_line("vkeel-phone"));
  app.add_flag("--strict", settings.strict, "Exit with 3 if the program succeeds but the report has findings");
  repeatable("--allow", settings.allowed, "A kind of finding that --strict lets pass")
      ->delimiter(',')
      ->check(CLI::IsMember(std::vector<std::string>{std::begin(finding_kinds), std::end(finding_kinds)}));
  repeatable("--fail-on", settings.failing, "A kind of advice that fails the run, with 3")
      ->delimiter(',')
      ->check(CLI::IsMember(std::vector<std::string>{std::begin(advice_kinds), std::end(advice_kinds)}));
  app.add_flag("--no-traffic", settings.no_traffic, "Do not measure attachment traffic or look for waste");
  app.add_flag("--no-spoil", settings.no_spoil, "Do not spoil the contents that the program has discarded");
  app.add_option("--traffic-budget", settings.traffic_budget,
                 "Exit with 3 if a mean frame reads and writes more bytes of attachments, such as 40MB or 38MiB")
      ->transform(CLI::AsSizeValue{true}.description(""))
      ->check(CLI::Range(std::uint64_t{1}, std::uint64_t{1} << 50U).description(""))
      ->type_name("BYTES")
      ->excludes("--no-traffic", "--check-up");
  app.add_option("--min-fps", settings.min_fps,
                 "Exit with 3 if the mean, P90 or P99 frame rate is lower; 0 is no limit")
      ->allow_extra_args(false)
      ->delimiter(',')
      ->expected(1, 3)
      ->check(CLI::Range(0.0, 1000.0).description(""))
      ->check(not_nan)
      ->type_name("MEAN[,P90[,P99]]")
      ->excludes("--check-up");
  file("--html", settings.html, "Save the pictures, the findings and a frame's traffic as one page");
  app.add_flag("--quiet", settings.quiet, "Print no report");
  app.add_flag_callback(
      "--list-calls",
      [] {
        std::cout << vkeel_phone_calls();
        throw CLI::Success{};
      },
      "List the calls that can be made to fail, with their results");
  app.add_option("PROGRAM", settings.command, "The program and its arguments, after --");
  for (const char* option : {"--monkey", "--save-script", "--screenshot", "--sheet", "--json", "--expect", "--html"})
    app.get_option("--check-up")->excludes(option);
  app.footer(
      std::string{
          "A script is steps with ; between them, done in order. \"30: STEP\" waits until 30 frames are shown, and\n"
          "\"+30: STEP\", \"+200ms: STEP\" or \"+2s: STEP\" until that long after the step before. # starts a comment. "
          "The steps:\n"} +
      vkeel_phone_commands());
}

}  // namespace phone
