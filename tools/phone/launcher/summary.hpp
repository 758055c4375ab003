// The closing report, for people.
#pragma once

#include <nlohmann/json.hpp>
#include <ostream>
#include <string>
#include <utility>
#include <vkeel/core/detail/strings.hpp>

#include "reports.hpp"
#include "settings.hpp"

namespace phone {

inline void print_finding(std::ostream& out, const Json& finding, const char* remark) {
  using vkeel::detail::printable;
  out << "    [" << finding["kind"].get<std::string>() << "] " << printable(finding["text"].get<std::string>()) << " ("
      << finding["count"] << (finding["count"] == 1 ? " time)" : " times)") << remark << '\n';
  if (finding.contains("cure")) out << "      " << printable(cure_text(finding)) << '\n';
}

inline void print_advice(std::ostream& out, const Json& findings, const Settings& settings) {
  constexpr int most_of_a_kind = 10;
  const char* heading = "  Advice, which fails a run only with --fail-on. The program\n";
  for (const std::string kind : advice_kinds) {
    int count = 0;
    for (const Json& finding : findings) {
      if (finding["kind"] != kind || ++count > most_of_a_kind) continue;
      out << std::exchange(heading, "");
      print_finding(out, finding, settings.fails_on(kind) ? ", which fails this run" : "");
    }
    if (count > most_of_a_kind)
      out << "    [" << kind << "] and " << count - most_of_a_kind << " more, which --html and --json list\n";
  }
}

inline void print_traffic(std::ostream& out, const Json& traffic) {
  if (traffic.is_null()) return;
  double wasted = 0;
  for (const Json& pass : traffic["passes"]) wasted += pass["wasted"].get<double>();
  out << "  Traffic of a frame                " << bytes_text(traffic["read_per_frame"]) << " read, "
      << bytes_text(traffic["written_per_frame"]) << " written, " << bytes_text(wasted) << " wasted\n    "
      << traffic_caveat << '\n';
}

inline void print_session(std::ostream& out, const Json& session) {
  if (session.is_null()) return;
  const char* separator = "  Frames a second                   ";
  for (const auto& [key, name] : frame_rates)
    out << std::exchange(separator, ", ") << name << ' ' << rate_text(session[key]);
  out << '\n';
  if (!outlasted_first_minute(session)) return;
  out << "  Slow after the first minute       " << percent_text(session["share_50_ms"]) << " at 50 ms or more, "
      << percent_text(session["share_34_ms"]) << " at 34 ms or more\n";
}

inline void print_summary(std::ostream& out, const Json& report, const Settings& settings) {
  using vkeel::detail::printable;
  out << "vkeel-phone: API level " << report["api_level"] << '\n';
  const auto row = [&](std::string label, const char* key) {
    label.resize(34, ' ');
    out << "  " << label << report[key] << '\n';
  };
  row("Frames shown", "frames");
  row("  answered VK_SUBOPTIMAL_KHR", "suboptimal_frames");
  row("  rotated by the compositor", "rotated_frames");
  row("  stretched by the compositor", "stretched_frames");
  print_session(out, session_of(report));
  row("Surfaces", "surfaces");
  row("Swapchain rebuilds", "rebuilds");
  row("Device idles", "device_idles");
  row("Queue idles", "queue_idles");
  print_traffic(out, traffic_of(report));
  for (const auto& [call, count] : report["services"]["calls"].items()) out << "  " << call << ": " << count << '\n';
  for (const auto& [call, count] : report["services"]["faked_calls"].items())
    out << "  " << printable(call) << ": " << count << ", faked with an empty answer\n";
  if (report["validated"] == true) out << "  The validation layer was on.\n";
  if (report["faults"] != 0) row("Calls made to fail", "faults");
  if (report["steps_not_reached"] != 0) row("Script steps never reached", "steps_not_reached");

  const bool went_wrong = report["ended"]["status"] != 0;
  if (went_wrong) out << "  The program " << printable(report["ended"]["text"].get<std::string>()) << ".\n";
  if (went_wrong || report["steps_not_reached"] != 0)
    out << "  The last step was \"" << printable(report["last_step"].get<std::string>()) << "\".\n";
  const auto names_facts = [](const Json& finding) { return finding["kind"] == "no-facts"; };
  if (report["lacks_system_facts"] == true && std::ranges::none_of(report["findings"], names_facts))
    out << "  The program " << forgot_facts << ".\n";
  const auto is_mistake = [](const Json& finding) { return !is_advice(finding["kind"]); };
  if (std::ranges::any_of(report["findings"], is_mistake)) {
    out << "  Findings. The program\n";
    for (const Json& finding : report["findings"]) {
      if (is_mistake(finding))
        print_finding(out, finding, settings.excuses(finding["kind"]) ? ", which is allowed" : "");
    }
  } else if (!went_wrong && report["steps_not_reached"] == 0 && report["findings"].empty()) {
    out << "  No findings.\n";
  }
  print_advice(out, report["findings"], settings);
}

}  // namespace phone
