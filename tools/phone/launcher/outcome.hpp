// Judges a run, and writes the files that tell of it.
#pragma once

#include <algorithm>
#include <iostream>

#include "../model/tally.hpp"
#include "comparison.hpp"
#include "installation.hpp"
#include "junit.hpp"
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
    const bool has_findings = add_findings();
    suite_.add("the program ends well", report_["ended"]["status"] != 0
                                            ? "the program " + report_["ended"]["text"].get<std::string>() +
                                                  ", after the step " + report_["last_step"].get<std::string>()
                                            : "");
    suite_.add("the script is done", mistakes_.empty() ? early : vkeel::detail::join(mistakes_, "; "));
    if (golden) suite_.add("the picture", difference);
    attempt(settings_.junit, [&] { return suite_.xml(); });

    if (!settings_.quiet) print_summary(std::cerr, report_, settings_.allowed);
    int status = settings_.strict && has_findings ? status_for_findings : 0;
    if ((settings_.strict || settings_.monkey != 0) && !early.empty()) status = complain(early, status_for_findings);
    if (!difference.empty()) status = complain(difference, status_for_picture);
    for (const std::string& note : notes_) complain(note, 0);
    for (const std::string& mistake : mistakes_) status = complain(mistake, status_for_misuse);
    return report_["ended"]["status"] != 0 ? report_["ended"]["status"].get<int>() : status;
  }

 private:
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

  /// Adds a case for each rule and each other kind. True if any finding is not allowed.
  bool add_findings() {
    bool any = false;
    const auto add = [&](const std::string& name, const std::string& kind, std::string_view rule) {
      std::vector<std::string> texts;
      for (const Json& each : report_["findings"]) {
        if (each["kind"] == kind && each.value("rule", "") == rule)
          texts.push_back("the program " + each["text"].get<std::string>());
      }
      const bool is_allowed = std::ranges::count(settings_.allowed, kind) != 0;
      any = any || (!texts.empty() && !is_allowed);
      suite_.add(name, vkeel::detail::join(texts, "; "), is_allowed);
    };
    for (const Rule& each : rule::all) add("rule " + std::string{each.id}, "rules", each.id);
    for (const std::string kind : finding_kinds) {
      if (kind != "rules") add("finding " + kind, kind, "");
    }
    return any;
  }

  const Settings& settings_;
  const Installation& installation_;
  Json report_;
  TestSuite suite_;
  std::vector<std::string> notes_;
  std::vector<std::string> mistakes_;
};

}  // namespace phone
