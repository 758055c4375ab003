// The closing report, for people.
#pragma once

#include <nlohmann/json.hpp>
#include <ostream>
#include <string>
#include <vkeel/core/detail/strings.hpp>

#include "reports.hpp"

namespace phone {

inline void print_summary(std::ostream& out, const nlohmann::ordered_json& report,
                          const std::vector<std::string>& allowed) {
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
  row("Surfaces", "surfaces");
  row("Swapchain rebuilds", "rebuilds");
  row("Device idles", "device_idles");
  row("Queue idles", "queue_idles");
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
  if ((went_wrong || report["steps_not_reached"] != 0) && report["findings"].empty()) return;
  out << (report["findings"].empty() ? "  No findings.\n" : "  Findings. The program\n");
  for (const auto& finding : report["findings"]) {
    out << "    [" << finding["kind"].get<std::string>() << "] " << printable(finding["text"].get<std::string>())
        << " (" << finding["count"] << (finding["count"] == 1 ? " time)" : " times)")
        << (vkeel::detail::contains(allowed, finding["kind"].get<std::string>()) ? ", which is allowed\n" : "\n");
  }
}

}  // namespace phone
