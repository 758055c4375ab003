// vkeel-info: what a GPU is, which profiles it meets, and whether it gets Vulkan. See docs/vkeel-info.md.
#include <CLI/CLI.hpp>

#include "../common/version.hpp"
#include "commands.hpp"
#include "output.hpp"

namespace info {
namespace {

constexpr int status_for_bad_input = 2;
using Command = int (*)(const Settings&);

constexpr std::string_view keywords =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class"
    " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype"
    " default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline"
    " int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public"
    " register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch"
    " template this thread_local throw true try typedef typeid typename union unsigned using virtual void volatile"
    " wchar_t while xor xor_eq ";

std::string mistake_in_namespace(const std::string& name) {
  for (const std::string& part : CLI::detail::split(CLI::detail::find_and_replace(name, "::", "\n"), '\n')) {
    const auto is_plain = [](char c) { return c == '_' || std::isalnum(c, std::locale::classic()); };
    if (part.empty() || std::isdigit(part[0], std::locale::classic()) || !std::ranges::all_of(part, is_plain)) {
      return "it is not the name of a C++ namespace";
    }
    if (keywords.find(' ' + part + ' ') != std::string_view::npos) return part + " is a keyword of C++";
  }
  return {};
}

void describe_commands(CLI::App& app, Settings& settings, Command& chosen) {
  const auto command = [&](const char* name, const char* help, Command function) {
    return app.add_subcommand(name, help)->callback([&chosen, function] { chosen = function; });
  };
  const auto with_json = [&](CLI::App* owner) {
    owner->add_flag("--json", settings.json, "Print JSON instead of a table");
    return owner;
  };
  const auto add_profiles = [&](CLI::App* owner, const std::string& purpose) {
    owner->add_option("--profile", settings.profiles, "A built-in profile, or all of a file's. " + purpose)
        ->type_name("NAME_OR_FILE")
        ->allow_extra_args(false);
  };
  const auto add_reports = [&](CLI::App* owner) {
    return owner->add_option("REPORT", settings.files, "With none, this machine's GPUs")->type_name("FILE");
  };
  const auto add_gpu = [&](CLI::App* owner) {
    owner->add_option("--gpu", settings.gpu, "Which, in the driver's order")->check(CLI::Range(0, 999));
  };
  const auto add_output = [&](CLI::App* owner) {
    owner->add_option("-o,--output", settings.output, "By default, standard output")->type_name("FILE");
  };

  add_reports(&app);
  with_json(&app)->require_subcommand(0, 1);
  add_reports(with_json(command("describe", "Say what each GPU is. This is the default", describe)));

  CLI::App* sub = command("report", "Save a GPU's report in the Vulkan Profiles layout", report);
  add_gpu(sub);
  add_output(with_json(sub));

  sub = with_json(command("check", "List all that a device lacks of each profile", check));
  add_profiles(sub, "By default, every built-in one");
  add_reports(sub);

  sub = with_json(command("verdict", "Say vulkan or gles, and why", verdict));
  sub->add_option("--api-level", settings.api_level, "Judge it as an Android device")->check(CLI::Range(1, 999));
  sub->add_option("--preset", settings.preset)
      ->check(CLI::IsMember({"recommended", "legacy", "none"}))
      ->capture_default_str();
  sub->add_option("--property", settings.properties, "An Android system property")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false)
      ->check([](const std::string& text) { return text.find('=', 1) < text.size() ? "" : "write it as NAME=VALUE"; });
  add_profiles(sub, "These are tiers, tried in order");
  add_reports(sub)->expected(0, 1);

  sub =
      with_json(command("coverage", "Count the reports that meet each profile, and what excludes the rest", coverage));
  add_profiles(sub, "By default, every built-in one");
  sub->add_option("--top", settings.top, "How many requirements to list")
      ->check(CLI::NonNegativeNumber)
      ->capture_default_str();
  sub->add_option("DIR", settings.folder, "Every *.json in it and below it is read")
      ->required()
      ->check(CLI::ExistingDirectory);

  sub = with_json(
      command("selftest", "Run small checks with known answers on the driver. Exits with 1 if one fails", selftest));
  add_gpu(sub);
  sub->add_flag("--validate", settings.validate, "Run them under the validation layer");

  sub = with_json(command("bug-report", "Say what a vendor needs to know of this device and driver", bug_report));
  add_gpu(sub);
  add_profiles(sub, "By default, every built-in one");
  add_output(sub);

  sub = command("embed", "Turn profiles from JSON into a C++ header", embed);
  sub->add_option("--namespace", settings.cpp_namespace)->check(mistake_in_namespace)->capture_default_str();
  sub->add_option("FILE", settings.files)->required();
  add_output(sub);
}

}  // namespace
}  // namespace info

int main(int argc, char** argv) try {
  info::Settings settings;
  info::Command command = info::describe;
  CLI::App app{"Describes Vulkan devices, live or from saved reports, and checks them against profiles."};
  app.set_version_flag("--version", tools::version_line("vkeel-info"));
  info::describe_commands(app, settings, command);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : info::status_for_bad_input;
  }
  const int status = command(settings);
  if (!std::cout.flush()) throw std::runtime_error{"cannot write to standard output"};
  return status;
} catch (const std::exception& error) {
  info::complain(error.what());
  return info::status_for_bad_input;
}
