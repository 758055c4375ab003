// vkeel-info: what a GPU is, which profiles it meets, and whether it gets Vulkan. See docs/vkeel-info.md.
#include <CLI/CLI.hpp>

#include "../common/version.hpp"
#include "commands.hpp"
#include "output.hpp"
#include "output_files.hpp"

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
  if (name.ends_with(':')) return "it is not the name of a C++ namespace";
  for (const std::string& part : CLI::detail::split(CLI::detail::find_and_replace(name, "::", "\n"), '\n')) {
    const auto is_plain = [](char c) { return c == '_' || std::isalnum(c, std::locale::classic()); };
    if (part.empty() || std::isdigit(part[0], std::locale::classic()) || !std::ranges::all_of(part, is_plain)) {
      return "it is not the name of a C++ namespace";
    }
    if (keywords.find(' ' + part + ' ') != std::string_view::npos) return part + " is a keyword of C++";
  }
  return {};
}

/// `CLI::Range` lets NaN through.
std::string mistake_in_percent(const std::string& text) {
  double value = -1;
  return CLI::detail::lexical_cast(text, value) && value >= 0 && value <= 100 ? "" : "it is not a number from 0 to 100";
}

/// Makes the commands, and the options that several of them share.
class CommandLine {
 public:
  Settings settings;
  Command chosen = describe;

  explicit CommandLine(CLI::App& app) : app_(app) {
    add_reports(&app);
    with_json(&app)->require_subcommand(0, 1);
    add_reports(with_json(command("describe", "Say what each GPU is. This is the default", describe)));

    CLI::App* sub = command("report", "Save a GPU's report in the Vulkan Profiles layout", report);
    add_gpu(sub);
    add_output(with_json(sub));

    sub = with_json(command("check", "List all that a device lacks of each profile", check));
    add_profiles(sub, "By default, every built-in one");
    sub->add_flag("--strict", settings.strict, "Exit with 1 if a device fails a profile");
    add_reports(sub);

    sub = with_json(command("verdict", "Say vulkan or gles, and why", verdict));
    sub->add_option("--api-level", settings.api_level, "Judge it as an Android device; by default, as the report says")
        ->check(CLI::Range(1, 999));
    add_policy(sub);
    sub->add_option("--property", settings.properties, "An Android system property")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false)
        ->check(
            [](const std::string& text) { return text.find('=', 1) < text.size() ? "" : "write it as NAME=VALUE"; });
    sub->add_flag("--strict", settings.strict, "Exit with 1 unless it is vulkan");
    add_reports(sub)->expected(0, 1);

    add_phones(command("phones", "Say which phones get Vulkan, which are lost, and why", phones));

    sub = with_json(
        command("coverage", "Count the reports that meet each profile, and what excludes the rest", coverage));
    add_profiles(sub, "By default, every built-in one");
    add_folder(sub, "How many requirements to list")->required();

    sub = with_json(
        command("selftest", "Run small checks with known answers on the driver. Exits with 1 if one fails", selftest));
    add_gpu(sub);
    sub->add_flag("--validate", settings.validate, "Run them under the validation layer");

    sub = with_json(command("bug-report", "Say what a vendor needs to know of this device and driver", bug_report));
    add_gpu(sub);
    add_profiles(sub, "By default, every built-in one");
    add_output(sub);

    sub = command("embed", "Turn profiles, or a file of rules, from JSON into a C++ header", embed);
    sub->add_option("--namespace", settings.cpp_namespace)->check(mistake_in_namespace)->capture_default_str();
    sub->add_option("FILE", settings.files)->required();
    add_output(sub);
  }

 private:
  CLI::App* command(const char* name, const char* help, Command function) {
    return app_.add_subcommand(name, help)->callback([this, function] { chosen = function; });
  }
  CLI::App* with_json(CLI::App* owner) {
    owner->add_flag("--json", settings.json, "Print JSON instead of a table");
    return owner;
  }
  void add_profiles(CLI::App* owner, const std::string& purpose) {
    owner->add_option("--profile", settings.profiles, "A built-in profile, or all of a file's. " + purpose)
        ->type_name("NAME_OR_FILE")
        ->allow_extra_args(false);
  }
  CLI::Option* add_reports(CLI::App* owner) {
    return owner->add_option("REPORT", settings.files, "With none, this machine's GPUs")->type_name("FILE");
  }
  void add_gpu(CLI::App* owner) {
    owner->add_option("--gpu", settings.gpu, "Which, in the driver's order")->check(CLI::Range(0, 999));
  }
  void add_output(CLI::App* owner) {
    owner->add_option("-o,--output", settings.output, "By default, standard output")->type_name("FILE");
  }
  void add_policy(CLI::App* owner) {
    owner->add_option("--preset", settings.preset)
        ->check(CLI::IsMember({"recommended", "broad", "legacy", "none"}))
        ->capture_default_str();
    add_profiles(owner, "These are tiers, tried in order; end with none to refuse no device");
    owner->add_option("--rules", settings.rules, "Driver rules, tried before the preset's")->check(CLI::ExistingFile);
  }
  CLI::Option* add_folder(CLI::App* owner, const char* top_help) {
    owner->add_option("--top", settings.top, top_help)->check(CLI::NonNegativeNumber)->capture_default_str();
    owner->add_flag("--strict", settings.strict, "Exit with 1 if a file could not be read");
    return owner->add_option("DIR", settings.folder, "Every *.json in it and below it is read")
        ->check(CLI::ExistingDirectory);
  }

  void add_phones(CLI::App* sub) {
    add_policy(sub);
    sub->add_option("--compare", settings.compare,
                    "Say who is lost with another preset, or with this profile as the tier")
        ->type_name("PRESET_OR_PROFILE");
    CLI::Option* weights =
        sub->add_option("--weights", settings.weights, "Your players by model, as CSV")->check(CLI::ExistingFile);
    sub->add_option("--model-column", settings.model_column, "Its column of models")->needs(weights);
    sub->add_option("--weight-column", settings.weight_column, "Its column of players")->needs(weights);
    sub->add_option("--names", settings.names, "A CSV that gives the Model of each Device or Marketing Name")
        ->check(CLI::ExistingFile)
        ->needs(weights);
    sub->add_option("--min-share", settings.min_share, "Exit with 1 if fewer get Vulkan")
        ->type_name("PERCENT")
        ->check(mistake_in_percent);
    const auto add_format = [&](const char* name, std::optional<std::string>& file, const char* help) {
      sub->add_option_function<std::string>(
             name, [&file](const std::string& given) { file = given; }, help)
          ->type_name("[FILE]")
          ->expected(0, 1);
    };
    add_format("--csv", settings.csv_file, "Write a row for each report");
    add_format("--json", settings.json_file, "Write everything as JSON");
    add_format("--html", settings.html_file, "Write a page with charts");
    add_output(sub);
    add_folder(sub, "How many models to name in each list of the table");
    sub->parse_complete_callback([this] { settle_formats(); });
  }

  /// In `--csv DIR` the parser takes the folder for the file.
  void settle_formats() {
    int printed = 0;
    for (std::optional<std::string>* file : {&settings.csv_file, &settings.json_file, &settings.html_file}) {
      if (settings.folder.empty() && std::filesystem::is_directory(file->value_or("")))
        settings.folder = std::exchange(*file, "").value_or("");
      printed += *file == "" ? 1 : 0;
    }
    if (settings.folder.empty()) throw CLI::ValidationError{"DIR", "name a folder that exists"};
    if (printed > 1) throw CLI::ValidationError{"only one of --csv, --json and --html can do without a file"};
  }

  CLI::App& app_;
};

}  // namespace
}  // namespace info

int main(int argc, char** argv) try {
  CLI::App app{"Describes Vulkan devices, live or from saved reports, and checks them against profiles."};
  app.set_version_flag("--version", tools::version_line("vkeel-info"));
  info::CommandLine line{app};  // NOLINT(misc-const-correctness): the parser fills it in.
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : info::status_for_bad_input;
  }
  info::spare_inputs(line.settings);
  const int status = line.chosen(line.settings);
  if (!std::cout.flush()) throw std::runtime_error{"cannot write to standard output"};
  return status;
} catch (const std::exception& error) {
  info::complain(error.what());
  return info::status_for_bad_input;
}
