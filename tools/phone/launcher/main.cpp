// vkeel-phone: runs a Vulkan program on the simulated phone. See docs/phone.md.
#include <algorithm>
#include <iostream>
#include <stdexcept>
#include <string_view>

#include "../model/words.hpp"
#include "check_up.hpp"
#include "installation.hpp"
#include "monkey.hpp"
#include "outcome.hpp"
#include "outputs.hpp"
#include "settings.hpp"

namespace phone {
namespace {

constexpr std::string_view host_flag = "--be-the-activity";

/// Throws at a mistake.
std::string checked(const std::string& script, const std::string& place = {}) {
  if (script.find('\0') != std::string::npos)
    throw std::runtime_error{place + "it is UTF-16 or binary; save it as UTF-8"};
  if (const char* mistake = vkeel_phone_check(script.c_str())) throw std::runtime_error{place + mistake};
  return script + '\n';
}

/// What `--script` was given: steps, or else a file.
std::string steps_in(const std::string& given) {
  std::error_code too_long;
  if (vkeel_phone_check(given.c_str()) == nullptr || !std::filesystem::exists(given, too_long)) {
    return checked(given,
                   given.find_first_of(" :;\n") == std::string::npos ? "there is no file " + given + ", and " : "");
  }
  return checked(tools::contents_of(given, longest_script_file), given + ": ");
}

std::string script_of(const Settings& settings) {
  std::string script = checked("rotate 0; resize " + settings.size);
  const std::vector<unsigned> rotations = rotations_of(settings);
  script.back() = ';';
  script += " rotate " + std::to_string(90 * rotations.front()) + '\n';
  if (rotations.size() < 4) {
    // A saved script is replayed after these same steps, so it lifts the lock first.
    script = "rotations 0 90 180 270; " + script + "rotations";
    for (const unsigned quarters : rotations) script += ' ' + std::to_string(90 * quarters);
    script += '\n';
  }
  if (settings.monkey != 0) script += "patience 20\n";
  for (const std::string& given : settings.scripts) script += steps_in(given);
  return settings.monkey == 0 ? script : checked(script + monkey_script(settings));
}

void set_up(const Settings& settings, const std::string& script, const Installation& installation) {
  if (!settings.saved_script.empty()) tools::save(settings.saved_script, script);
  const bool takes_picture = !settings.screenshot.empty() || !settings.expected.empty() || !settings.html.empty();
  tools::save(installation.file("script"), (takes_picture ? "capture on\n" : "") + script);
  set_variable("VKEEL_PHONE_SCRIPT_FILE", installation.file("script"));
  set_variable("VKEEL_PHONE_SCREENSHOT", takes_picture ? installation.file("screenshot.png") : "");
  set_variable("VKEEL_PHONE_SHEET",
               settings.sheet.empty() && settings.html.empty() ? "" : installation.file("sheet.png"));
  if (settings.no_traffic) set_variable("VKEEL_PHONE_TRAFFIC", "0");
  if (settings.no_spoil) set_variable("VKEEL_PHONE_SPOIL", "0");
  set_variable("VKEEL_PHONE_API_LEVEL", std::to_string(settings.api_level));
  std::string properties;
  for (const std::string& property : settings.properties) properties += property + '\n';
  set_variable("VKEEL_PHONE_PROPERTIES", properties);
  unsetenv("VKEEL_PHONE_CONFIG_CHANGES");
  if (const auto& changes = settings.manifest.config_changes) set_variable("VKEEL_PHONE_CONFIG_CHANGES", *changes);
  if (settings.validate) {
    const char* others = std::getenv("VK_INSTANCE_LAYERS");
    const std::string before = others != nullptr && *others != '\0' ? std::string{others} + ':' : "";
    set_variable("VK_INSTANCE_LAYERS", before + "VK_LAYER_KHRONOS_validation");
  }

  // The program may change its working folder.
  const auto absolute = [](const std::string& file) {
    return file.empty() ? file : std::filesystem::absolute(file).string();
  };
  set_variable("VKEEL_PHONE_DEVICE", absolute(settings.device));
  set_variable("VKEEL_PHONE_ASSETS", absolute(settings.assets));
  set_variable("VKEEL_PHONE_FILES", settings.files.empty() ? installation.file("files") : absolute(settings.files));
  if (!settings.activity.empty()) installation.add_android_libraries();
}

int run(const Settings& settings, const CLI::App& app, const char* name, Outputs& outputs) try {
  const std::string script = script_of(settings);
  outputs.begin(script);
  if (settings.swiftshader) choose_swiftshader();
  if (settings.check_up) return CheckUp{settings, app, name}.run();
  const std::optional<Png> golden =
      settings.expected.empty() ? std::nullopt : std::optional{Png::load(settings.expected)};
  const Installation installation;
  set_up(settings, script, installation);
  const Ending ending = Program{settings.command}.wait(settings.timeout);
  return Outcome{settings, installation, ending}.judge(golden);
} catch (const std::exception& error) {
  outputs.fail(error.what());
  throw;
}

}  // namespace
}  // namespace phone

int main(int argc, char** argv) try {
  if (argc == 3 && argv[1] == phone::host_flag)
    return phone::complain(vkeel_phone_host(argv[2]), phone::status_for_misuse);
  phone::Settings settings;
  CLI::App app{"Runs a Vulkan program on a simulated Android phone, and exits as the program does."};
  phone::describe_options(app, settings);
  // What follows "--" is kept from CLI11, which would take an argument such as "[1,2]" apart.
  char** const end = argv + argc;
  char** const dashes = std::find(argv, end, std::string_view{"--"});
  const std::vector<std::string> command{dashes == end ? end : dashes + 1, end};
  try {
    app.parse(static_cast<int>(dashes - argv), argv);
    settings.command.insert(settings.command.end(), command.begin(), command.end());
    if (!settings.activity.empty() && !settings.command.empty()) throw CLI::ExcludesError{"--activity", "PROGRAM"};
    if (!settings.activity.empty()) {
      settings.command = {std::filesystem::read_symlink("/proc/self/exe"), std::string{phone::host_flag},
                          std::filesystem::absolute(settings.activity)};
    }
    if (const int level = vkeel_phone_device_level(settings.device.c_str());
        level != 0 && app.count("--api-level") == 0) {
      settings.api_level = std::clamp(level, phone::Personality::oldest, 99);
      if (app.count("--levels") == 0) settings.levels = {settings.api_level};
    }
    if (settings.check_up && app.count("--size") == 0) settings.size = "270x600";
    if (!settings.left_out.empty() && settings.monkey == 0 && !settings.check_up)
      throw CLI::RequiresError{"--without", "--monkey or --check-up"};
    if (settings.command.empty()) throw CLI::RequiredError{"PROGRAM"};
  } catch (const CLI::ParseError& error) {
    if (app.exit(error) == 0) return 0;
    // With no program named, an option may have taken the program's path for its own.
    if (!command.empty() || app.count("PROGRAM") + app.count("--activity") != 0)
      phone::Outputs{app, command}.fail(error.what());
    return phone::status_for_misuse;
  }
  phone::Outputs outputs{app, command};
  return phone::run(settings, app, argv[0], outputs);
} catch (const std::exception& error) {
  return phone::complain(error.what(), phone::status_for_misuse);
}
