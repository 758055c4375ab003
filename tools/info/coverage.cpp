// The share of a folder's reports that meet each profile. Only counts are kept, so any number of reports will do.
#include <array>
#include <future>
#include <mutex>
#include <set>
#include <thread>
#include <vkeel/boot/detail/ranking.hpp>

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

/// Any number of threads may `work` on it.
class Survey {
 public:
  std::size_t reports = 0;
  std::size_t unreadable = 0;
  std::size_t passed_over = 0;  ///< Files that are not named *.json.
  std::vector<Tally> tallies;

  Survey(const std::string& folder, std::span<const vkeel::Profile* const> profiles)
      : tallies(profiles.size()), profiles_(profiles) {
    enter(folder);
  }

  void work() {
    for (std::string path = next_file(); !path.empty(); path = next_file()) {
      const vkeel::Result<vkeel::Capabilities> device = vkeel::load_report(path);
      std::vector<vkeel::ProfileCheck> checks;
      for (std::size_t i = 0; device && i < profiles_.size(); ++i)
        checks.push_back(check_profile(*device, *profiles_[i]));
      const std::scoped_lock guard{mutex_};
      ++(device ? reports : unreadable);
      if (!device) complain(device.error().message());
      for (std::size_t i = 0; i < checks.size(); ++i) tallies[i].count(checks[i]);
    }
  }

 private:
  /// Links are followed, and each folder is read once.
  void enter(const std::filesystem::path& folder) {
    std::error_code error;
    if (!entered_.insert(canonical(folder, error)).second) return;
    open_.emplace_back(folder, error);
    if (error) cannot_read(folder, error.message());
  }

  void cannot_read(const std::filesystem::path& path, const std::string& why) {
    ++unreadable;
    complain("cannot read " + path.string() + ": " + why);
  }

  /// Empty at the end.
  std::string next_file() {
    const std::scoped_lock guard{mutex_};
    while (!open_.empty()) {
      if (open_.back() == std::filesystem::directory_iterator{}) {
        open_.pop_back();
        continue;
      }
      const std::filesystem::directory_entry entry = *open_.back()++;
      std::error_code broken_link;
      if (entry.is_directory(broken_link)) {
        enter(entry);
      } else if (vkeel::detail::lower_case(entry.path().extension().string()) != ".json") {
        ++passed_over;
      } else if (entry.is_other(broken_link)) {
        cannot_read(entry, "it is not a file");  // Reading a pipe could wait for ever.
      } else {
        return entry.path().string();
      }
    }
    return {};
  }

  std::span<const vkeel::Profile* const> profiles_;
  std::vector<std::filesystem::directory_iterator> open_;
  std::set<std::filesystem::path> entered_;
  std::mutex mutex_;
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
  Survey survey{settings.folder, profiles};
  {
    std::vector<std::future<void>> helpers(std::clamp(std::thread::hardware_concurrency(), 1U, 8U));
    for (std::future<void>& helper : helpers) helper = std::async(std::launch::async, &Survey::work, &survey);
    for (std::future<void>& helper : helpers) helper.get();
  }
  if (survey.reports == 0) throw std::runtime_error{settings.folder + " holds no device report named *.json"};

  Json all{{"reports", survey.reports}, {"unreadable", survey.unreadable}, {"passed_over", survey.passed_over}};
  for (std::size_t i = 0; i < profiles.size(); ++i)
    all["profiles"][profiles[i]->name] = survey.tallies[i].json(settings.top);
  settings.json ? print_json(all) : print_coverage(all);
  return 0;
}

}  // namespace info
