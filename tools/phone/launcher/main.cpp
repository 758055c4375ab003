// vkeel-phone: runs a Vulkan program on the simulated phone. See docs/phone.md.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <iostream>
#include <stdexcept>
#include <string_view>

#include "process.hpp"
#include "summary.hpp"

namespace phone {
namespace {

constexpr int status_for_misuse = 2;
constexpr int status_for_findings = 3;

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
};

void describe_options(CLI::App& app, Settings& settings) {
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
  app.add_option("--device", settings.device, "Take on the identity, version, extensions and features in this report")
      ->type_name("REPORT")
      ->check([](const std::string& path) {
        const char* mistake = vkeel_phone_check_device(path.c_str());
        return mistake != nullptr ? mistake : "";
      });
  repeatable("--script", settings.scripts, "Events and faults; see below");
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
  app.add_flag("--strict", settings.strict, "Exit with 3 if the program succeeds but the report has findings");
  repeatable("--allow", settings.allowed, "A kind of finding that --strict lets pass")
      ->check(CLI::IsMember({"rules", "rotated", "stretched", "idles", "rebuilds", "leaks"}));
  app.add_flag("--quiet", settings.quiet, "Print no report");
  app.add_flag_callback(
      "--list-calls",
      [] {
        std::cout << vkeel_phone_calls();
        throw CLI::Success{};
      },
      "List the calls that can be made to fail, with their results");
  app.add_option("PROGRAM", settings.command, "The program and its arguments, after --");
  app.footer(
      std::string{
          "A script is steps with ; between them, done in order. \"30: STEP\" waits until 30 frames are shown, and\n"
          "\"+200ms: STEP\" until that long after the step before. The steps:\n"} +
      vkeel_phone_commands());
}

std::string script_of(const Settings& settings) {
  std::string script = "resize " + settings.size + "; rotate " + std::to_string(settings.rotation);
  if (!settings.screenshot.empty()) script += "; capture on";
  for (const std::string& more : settings.scripts) script += ';' + more;
  if (const char* mistake = vkeel_phone_check(script.c_str())) throw std::runtime_error{mistake};
  return script;
}

void set_environment(const Settings& settings) {
  set_variable("VKEEL_PHONE_SCRIPT", script_of(settings));
  set_variable("VKEEL_PHONE_API_LEVEL", std::to_string(settings.api_level));
  std::string properties;
  for (const std::string& property : settings.properties) properties += property + '\n';
  set_variable("VKEEL_PHONE_PROPERTIES", properties);
  // The program may change its working folder.
  const auto absolute = [](const std::string& file) {
    return file.empty() ? file : std::filesystem::absolute(file).string();
  };
  set_variable("VKEEL_PHONE_DEVICE", absolute(settings.device));
  set_variable("VKEEL_PHONE_SCREENSHOT", absolute(settings.screenshot));
  set_variable("VKEEL_PHONE_SHEET", absolute(settings.sheet));
}

int complain(const std::string& message, int status) {
  std::cerr << "vkeel-phone: " << message << '\n';
  return status;
}

/// The status that the report calls for.
int judge(const Settings& settings, const nlohmann::json& report) {
  int status = 0;
  const auto counts = [&](const nlohmann::json& finding) {
    return std::ranges::count(settings.allowed, finding["kind"].get<std::string>()) == 0;
  };
  if (settings.strict && std::any_of(report["findings"].begin(), report["findings"].end(), counts))
    status = status_for_findings;
  if (settings.strict && report["steps_not_reached"] != 0) {
    status = complain("the program ended before the script did", status_for_findings);
  }
  for (const nlohmann::json& error : report["script_errors"])
    status = complain(error.get<std::string>(), status_for_misuse);
  if (!settings.screenshot.empty() && report["frames"] == 0)
    complain("no frame was shown, so there is no screenshot", 0);
  if (!settings.sheet.empty() && report["snapshots"] == 0)
    complain("the script took no snapshot, so there is no sheet", 0);
  return status;
}

int run(const Settings& settings) {
  set_environment(settings);
  const Installation installation;
  const int status = run_program(settings.command);
  if (!std::filesystem::exists(installation.report())) {
    complain("there is no report: the program made no Vulkan instance, or was killed", 0);
    return status == 0 && settings.strict ? status_for_findings : status;
  }
  const auto report = nlohmann::json::parse(std::ifstream{installation.report()});
  if (!settings.quiet) print_summary(std::cerr, report);
  if (!settings.json.empty() &&
      !(std::ofstream{settings.json} << std::ifstream{installation.report()}.rdbuf() << std::flush)) {
    throw std::runtime_error{"cannot write " + settings.json};
  }
  const int verdict = judge(settings, report);
  return status != 0 ? status : verdict;
}

}  // namespace
}  // namespace phone

int main(int argc, char** argv) try {
  phone::Settings settings;
  CLI::App app{"Runs a Vulkan program on a simulated Android phone, and exits as the program does."};
  phone::describe_options(app, settings);
  // What follows "--" is kept from CLI11, which would take an argument such as "[1,2]" apart.
  char** const end = argv + argc;
  char** const dashes = std::find(argv, end, std::string_view{"--"});
  try {
    app.parse(static_cast<int>(dashes - argv), argv);
    if (dashes != end) settings.command.insert(settings.command.end(), dashes + 1, end);
    if (settings.command.empty()) throw CLI::RequiredError{"PROGRAM"};
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : phone::status_for_misuse;
  }
  return phone::run(settings);
} catch (const std::exception& error) {
  return phone::complain(error.what(), phone::status_for_misuse);
}
