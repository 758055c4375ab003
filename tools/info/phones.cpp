// Which phones get Vulkan, which are lost, and why.
#include "folder.hpp"
#include "output_files.hpp"
#include "phones/page.hpp"
#include "phones/tables.hpp"

namespace info {
namespace {

/// Most of the database is from desktops, and its reports name their system early on. Reading only that far makes a
/// run over all of it several times quicker.
bool is_from_another_system(const std::string& json) {
  struct Enough {};
  using Event = nlohmann::json::parse_event_t;
  bool is_environment = false;
  bool is_other = false;
  const auto watch = [&](int depth, Event event, const nlohmann::json& value) {
    if (depth == 1 && event == Event::key) is_environment = value == "environment";
    const bool has_environment = is_environment && depth == 1 && event == Event::object_end;
    is_other = has_environment && value.contains("name") && value["name"].is_string() && value["name"] != "android";
    if (has_environment || depth > 4) throw Enough{};  // NOLINT(hicpp-exception-baseclass): it is no error.
    return depth == 0 || (is_environment && depth + (event == Event::value ? 0 : 1) <= 3);
  };
  try {
    std::ignore = nlohmann::json::parse(json, watch, false);
  } catch (const Enough&) {
    return is_other;
  }
  return false;
}

class PhoneReader {
 public:
  std::vector<Phone> phones;
  std::size_t other_systems = 0;

  explicit PhoneReader(const Settings& settings) : settings_(settings), policy_(settings) {
    if (settings.compare.empty()) return;
    Settings other = settings;
    if (find_preset(settings.compare)) {
      other.preset = settings.compare;
    } else {
      other.profiles = {settings.compare};
    }
    compared_.emplace(other);
  }

  [[nodiscard]] const vkeel::Requirements& needs() const { return policy_.needs(); }

  /// Any thread may call it.
  vkeel::Result<> read(const std::string& path) {
    const vkeel::Result<std::string> json = vkeel::detail::read_file(path, vkeel::detail::largest_json);
    if (!json) return json.error();
    std::optional<Phone> phone;
    if (!is_from_another_system(*json)) {
      const vkeel::Result<vkeel::DeviceReport> report = vkeel::detail::parse_device_report(*json, path);
      if (!report) return report.error();
      if (report->is_android == true) phone = judged(path, *report);
    }
    const std::scoped_lock guard{mutex_};
    other_systems += phone ? 0U : 1U;
    if (phone) phones.push_back(*std::move(phone));
    return {};
  }

 private:
  [[nodiscard]] Phone judged(const std::filesystem::path& path, const vkeel::DeviceReport& report) const {
    const bool is_named = !plain_name(report.model).empty();
    std::filesystem::path file = path.lexically_relative(settings_.folder);
    // Some reports have the maker only as the first word of the model.
    const std::size_t gap = report.maker.empty() ? report.model.find(' ') : std::string::npos;
    Phone phone{.file = file.generic_string(),
                .model = is_named ? phone_name(report) : file.replace_extension().generic_string(),
                .maker = gap != std::string::npos ? report.model.substr(0, gap) : report.maker,
                .bare_model = is_named ? report.model.substr(gap + 1) : path.stem().string(),
                .android = report.android_version,
                .api_level = report.api_level,
                .gpu = report.device.identity};
    const vkeel::SystemFacts system = system_of(report);
    phone.verdict = judge_phone(report.device, policy_.needs(), system);
    phone.verdict.is_unsure = phone.verdict.is_unsure || (phone.verdict.vulkan && !report.api_level);
    if (compared_) phone.compared = judge_phone(report.device, compared_->needs(), system);
    return phone;
  }

  const Settings& settings_;
  Policy policy_;
  std::optional<Policy> compared_;
  std::mutex mutex_;
};

Json facts_of(const Settings& settings, const PhoneReader& reader, const ReportFolder& folder) {
  Json all{{"format", 1},
           {"preset", settings.preset},
           {"tiers", Json::array()},
           {"rules", settings.rules.empty() ? Json{} : Json(std::filesystem::path{settings.rules}.filename().string())},
           {"unit", settings.weights.empty() ? "models" : "players"},
           {"is_market_share", !settings.weights.empty()},
           {"files",
            {{"android", reader.phones.size()},
             {"vulkan", std::ranges::count_if(reader.phones, [](const Phone& phone) { return phone.verdict.vulkan; })},
             {"other_systems", reader.other_systems},
             {"unreadable", folder.unreadable},
             {"passed_over", folder.passed_over}}}};
  for (const vkeel::Profile* tier : reader.needs().tiers) all["tiers"].push_back(tier->name);
  if (!settings.compare.empty()) all["comparison"]["with"] = settings.compare;
  return all;
}

/// Files first, so that one which cannot be written leaves no result on standard output.
void write_results(const Settings& settings, const std::vector<Phone>& phones, Json& all) {
  std::optional<std::string> printed;
  const auto write = [&](const std::string& file, std::string text) {
    if (file.empty())
      printed = std::move(text);
    else
      save(file, text);
  };
  if (const auto& file = settings.html_file) write(*file, Page{all}.html());
  if (const auto& file = settings.csv_file) {
    const std::string csv = csv_of(phones, all);
    // Without the mark, Excel takes a file for the system's old encoding.
    const bool needs_mark =
        !(*file + settings.output).empty() && std::ranges::any_of(csv, [](unsigned char byte) { return byte > 127; });
    write(*file, (needs_mark ? "\uFEFF" : "") + csv);
  }
  if (const auto& file = settings.json_file) {
    for (const Phone& phone : phones) all["reports"].push_back(json_of(phone, all.contains("comparison")));
    write(*file, all.dump(1, ' ', true, Json::error_handler_t::replace) + '\n');
  }
  save(settings.output, printed ? *printed : table_of(all, settings.top));
}

Json weights_json(const WeightsReader& table, const Weighing& weighing) {
  Json rows = Json::array();
  for (const std::size_t row : weighing.totals) rows.push_back(row + 1);
  return {{"players_column", table.players_column()},
          {"model_columns", table.model_columns()},
          {"maker_column", table.maker_column()},
          {"total_rows", rows},
          {"ambiguous", weighing.ambiguous}};
}

/// An earlier result in the folder is no input.
void spare_report(const std::string& path, const Settings& settings) {
  const auto is_it = [&](const std::string& output) { return is_same_file(path, output); };
  if (std::ranges::none_of(outputs_of(settings), is_it)) return;
  if (tools::contents_of(path, vkeel::detail::largest_json).find("\"is_market_share\"") == std::string::npos)
    throw std::runtime_error{path + " is both input and output"};
}

}  // namespace

int phones(const Settings& settings) {
  for (const std::string& output : outputs_of(settings)) {
    if (std::filesystem::is_regular_file(output) && vkeel::load_device_report(output))
      throw std::runtime_error{output + " is a device report, and would be lost"};
  }
  std::optional<WeightsReader> table;
  if (!settings.weights.empty()) {
    table.emplace(tools::contents_of(settings.weights, tools::largest_table), settings.weights, settings.model_column,
                  settings.weight_column);
  }
  std::vector<Weight> weights = table ? table->read() : std::vector<Weight>{};
  const OtherNames other_names =
      settings.names.empty()
          ? OtherNames{}
          : read_other_names(tools::contents_of(settings.names, tools::largest_table), settings.names);

  PhoneReader reader{settings};
  ReportFolder folder{settings.folder};
  folder.read_all([&](const std::string& path) {
    spare_report(path, settings);
    return reader.read(path);
  });
  if (reader.phones.empty())
    throw std::runtime_error{settings.folder + " holds no report of an Android device named *.json"};
  // Numbered files come in the order of their numbers.
  std::ranges::sort(reader.phones, {},
                    [](const Phone& phone) { return std::pair{phone.file.size(), std::string_view{phone.file}}; });

  std::vector<Model> models = models_of(reader.phones);
  const Weighing weighing = table ? weigh(models, *table, std::move(weights), other_names) : Weighing{};
  if (models.empty()) {
    complain("no model in " + settings.weights +
             " has a report. If it has code names, as Play Console's statistics do, give --names");
  }
  Json all = facts_of(settings, reader, folder);
  if (table) all["weights"] = weights_json(*table, weighing);
  Shares{std::move(models), weighing.no_report}.add_to(all, !settings.compare.empty());
  write_results(settings, reader.phones, all);

  const bool is_below = all["shares"]["vulkan"].get<double>() < settings.min_share;
  if (is_below) complain(headline(all) + ", which is below " + amount_text(settings.min_share) + '%');
  return is_below || (settings.strict && folder.unreadable != 0) ? 1 : 0;
}

}  // namespace info
