// Judges a run, and writes the files that tell of it.
#pragma once

#include <algorithm>
#include <iostream>

#include "../model/tally.hpp"
#include "comparison.hpp"
#include "installation.hpp"
#include "junit.hpp"
#include "page.hpp"
#include "reports.hpp"
#include "summary.hpp"

namespace phone {

inline constexpr int status_for_misuse = 2;
inline constexpr int status_for_findings = 3;
inline constexpr int status_for_picture = 4;
inline constexpr const char* ended_early = "the program ended before the script did";

inline int complain(const std::string& message, int status) {
  std::cerr << "vkeel-phone: " << vkeel::detail::printable(message) << '\n';
  return status;
}

/// A file that cannot be written does not stop the others.
class Outcome {
 public:
  Outcome(const Settings& settings, const Installation& installation, const Ending& ending)
      : settings_(settings),
        installation_(installation),
        suite_("vkeel-phone.api" + std::to_string(settings.api_level)) {
    const std::optional<Json> found = merged_reports(installation.file("reports"), settings.allowed);
    report_ = found ? *found : Json::parse(vkeel_phone_empty_report(settings.api_level));
    add_validation(report_, installation.file("reports"));
    conclude(report_, ending);
    hold_to_budget(report_, settings.traffic_budget);
    if ((settings.traffic_budget != 0 && traffic_of(report_).is_null()) ||
        (settings.fails_on("waste") && report_.value("traffic", Json{}).is_null()))
      mistakes_.emplace_back(
          "no traffic was measured, so --traffic-budget and --fail-on waste have nothing to judge: the analysis was "
          "off, or Vulkan showed no frame");
    judge_session(report_, settings.min_fps);
    if (!settings.min_fps.empty() && session_of(report_).is_null())
      mistakes_.emplace_back("Vulkan showed no two frames in a row, so --min-fps has nothing to judge");
    if (settings.fails_on("slow-session") && !outlasted_first_minute(session_of(report_)))
      mistakes_.emplace_back("no frame came after the first minute, so --fail-on slow-session has nothing to judge");
    if (settings.validate && report_["validated"] == false && report_["calls"].contains("vkCreateInstance"))
      mistakes_.emplace_back("--validate found no VK_LAYER_KHRONOS_validation, so nothing was validated; install it");
    if (!found || report_["layer_bypassed"] == true) {
      mistakes_.emplace_back(
          "the phone's layer was never loaded, so nothing was tested: the program made no Vulkan call, or its loader "
          "ignores the implicit layers on XDG_DATA_DIRS");
    }
    for (const Json& error : report_["script_errors"]) mistakes_.push_back(error);
    attempt(settings.json, [&] { return report_.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; });
    deliver(settings.screenshot, "screenshot.png",
            "the program showed no frame or did not end well, so there is no screenshot");
    deliver(settings.sheet, "sheet.png",
            "the script took no snapshot or the program did not end well, so there is no sheet");
  }

  /// Tells of it, and gives the status that it calls for. The program's own failure comes first.
  int judge(const std::optional<Png>& golden) {
    const std::string shot = installation_.file("screenshot.png");
    std::string difference;
    if (golden)
      difference = std::filesystem::exists(shot) ? compare(Png::load(shot), *golden, settings_)
                                                 : "there is no last frame to compare with " + settings_.expected;
    const std::string early = report_["steps_not_reached"] != 0 ? ended_early : "";
    add_findings();
    suite_.add("the program ends well", report_["ended"]["status"] != 0 ? ending() : "");
    suite_.add("the script is done", mistakes_.empty() ? early : vkeel::detail::join(mistakes_, "; "));
    if (golden) suite_.add("the picture", difference);
    attempt(settings_.junit, [&] { return suite_.xml(); });

    const auto fails = [&](const Json& finding) { return settings_.fails_on(finding["kind"]); };
    int status = std::ranges::any_of(report_["findings"], fails) ? status_for_findings : 0;
    std::vector<std::string> remarks;
    if ((settings_.strict || settings_.monkey != 0) && !early.empty()) {
      remarks.push_back(early);
      status = status_for_findings;
    }
    if (!difference.empty()) {
      remarks.push_back(difference);
      status = status_for_picture;
    }
    attempt(settings_.html, [&] { return page(final_status(status), remarks); });

    if (!settings_.quiet) print_summary(std::cerr, report_, settings_);
    for (const auto* messages : {&remarks, &notes_, &mistakes_}) {
      for (const std::string& message : *messages) complain(message, 0);
    }
    return final_status(status);
  }

 private:
  [[nodiscard]] int final_status(int judged) const {
    if (report_["ended"]["status"] != 0) return report_["ended"]["status"];
    return mistakes_.empty() ? judged : status_for_misuse;
  }

  [[nodiscard]] std::string page(int status, std::vector<std::string> remarks) const {
    if (report_["ended"]["status"] != 0) remarks.insert(remarks.begin(), ending());
    remarks.insert(remarks.end(), mistakes_.begin(), mistakes_.end());
    std::vector<PagePicture> pictures;
    const auto add = [&](const char* caption, const std::string& file) {
      std::error_code ignored;
      if (!tools::is_stream(file) && std::filesystem::is_regular_file(file, ignored))
        pictures.push_back({caption, tools::contents_of(file, largest_file)});
    };
    add("The last frame, as a person sees it", installation_.file("screenshot.png"));
    if (status == status_for_picture && !pictures.empty())
      add("In red, where it differs from the golden picture",
          difference_file(settings_.difference, settings_.expected));
    add("Each snapshot, beside what the user sees", installation_.file("sheet.png"));
    return RunPage{report_, settings_, status, remarks, pictures}.html();
  }

  [[nodiscard]] std::string ending() const {
    return "the program " + report_["ended"]["text"].get<std::string>() + ", after the step " +
           report_["last_step"].get<std::string>();
  }

  template <class Contents>
  void attempt(const std::string& file, const Contents& contents) try {
    if (!file.empty()) tools::save(file, contents());
  } catch (const std::exception& error) {
    mistakes_.emplace_back(error.what());
  }

  void deliver(const std::string& file, const char* made, const char* otherwise) {
    if (std::filesystem::exists(installation_.file(made))) {
      attempt(file, [&] { return tools::contents_of(installation_.file(made), largest_file); });
    } else if (!file.empty()) {
      notes_.emplace_back(otherwise);
    }
  }

  /// Adds a case for each rule and each other kind.
  void add_findings() {
    const auto add = [&](const std::string& name, const std::string& kind, std::string_view rule) {
      std::vector<std::string> texts;
      for (const Json& each : report_["findings"]) {
        if (each["kind"] == kind && each.value("rule", "") == rule)
          texts.push_back("the program " + each["text"].get<std::string>());
      }
      suite_.add(name, vkeel::detail::join(texts, "; "), settings_.excuses(kind));
    };
    for (const Rule& each : rule::all) add("rule " + std::string{each.id}, "rules", each.id);
    for (const std::string kind : finding_kinds) {
      if (kind != "rules") add("finding " + kind, kind, "");
    }
  }

  const Settings& settings_;
  const Installation& installation_;
  Json report_;
  TestSuite suite_;
  std::vector<std::string> notes_;
  std::vector<std::string> mistakes_;
};

}  // namespace phone
