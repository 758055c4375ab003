// The share of a folder's reports that meet each profile. Only counts are kept, so any number of reports will do.
#include <array>

#include "folder.hpp"
#include "inputs.hpp"

namespace info {
namespace {

struct Exclusion {
  std::size_t reports = 0;
  std::size_t alone = 0;  ///< Those that fail on nothing else.
};

struct Tally {
  std::array<std::size_t, 3> results{};  ///< By `ProfileResult`.
  std::map<std::string, Exclusion> items;

  void count(const vkeel::ProfileCheck& check) {
    ++results.at(static_cast<std::size_t>(check.result));
    for (const vkeel::ProfileGap& gap : check.unmet) {
      Exclusion& exclusion = items[gap.item];
      ++exclusion.reports;
      exclusion.alone += check.unmet.size() == 1 ? 1U : 0U;
    }
  }

  [[nodiscard]] Json json(std::size_t top) const {
    std::vector<std::pair<std::string, Exclusion>> ranked{items.begin(), items.end()};
    std::ranges::sort(ranked, [](const auto& a, const auto& b) {
      return std::tie(b.second.reports, a.first) < std::tie(a.second.reports, b.first);
    });
    ranked.resize(std::min(ranked.size(), top));
    Json most = Json::array();
    for (const auto& [item, exclusion] : ranked) {
      most.push_back({{"item", item}, {"reports", exclusion.reports}, {"alone", exclusion.alone}});
    }
    return {{"pass", results[0]}, {"unknown", results[1]}, {"fail", results[2]}, {"excluded_by", most}};
  }
};

void print_coverage(const Json& all) {
  const auto total = all["reports"].get<std::size_t>();
  const auto share = [&](const Json& count) {
    const std::size_t tenths = (1000 * count.get<std::size_t>() + total / 2) / total;
    return count.dump() + " (" + std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10) + "%)";
  };
  std::cout << "Reports: " << total << ". Files that could not be read: " << all["unreadable"] << ".\n";
  if (all["passed_over"] != 0) std::cout << "Files that are not named *.json: " << all["passed_over"] << ".\n";
  for (const auto& [name, tally] : all["profiles"].items()) {
    std::cout << '\n'
              << printable(name) << ": pass " << share(tally["pass"]) << ", unknown " << share(tally["unknown"])
              << ", fail " << share(tally["fail"]) << '\n';
    std::vector<Row> rows{{"Excludes", "Alone", "Requirement"}};
    for (const Json& each : tally["excluded_by"]) {
      rows.push_back({share(each["reports"]), each["alone"].dump(), each["item"].get<std::string>()});
    }
    if (rows.size() > 1) print_table(rows);
  }
}

}  // namespace

int coverage(const Settings& settings) {
  const Profiles chosen{settings.profiles};
  const auto profiles = chosen.named_or_all();
  std::size_t reports = 0;
  std::vector<Tally> tallies(profiles.size());
  std::mutex counting;
  ReportFolder folder{settings.folder};
  folder.read_all([&](const std::string& path) -> vkeel::Result<> {
    const vkeel::Result<vkeel::Capabilities> device = vkeel::load_report(path);
    if (!device) return device.error();
    std::vector<vkeel::ProfileCheck> checks;
    for (const vkeel::Profile* profile : profiles) checks.push_back(check_profile(*device, *profile));
    const std::scoped_lock guard{counting};
    ++reports;
    for (std::size_t i = 0; i < checks.size(); ++i) tallies[i].count(checks[i]);
    return {};
  });
  if (reports == 0) throw std::runtime_error{settings.folder + " holds no device report named *.json"};

  Json all{{"reports", reports}, {"unreadable", folder.unreadable}, {"passed_over", folder.passed_over}};
  for (std::size_t i = 0; i < profiles.size(); ++i) all["profiles"][profiles[i]->name] = tallies[i].json(settings.top);
  settings.json ? print_json(all) : print_coverage(all);
  return settings.strict && folder.unreadable != 0 ? 1 : 0;
}

}  // namespace info
