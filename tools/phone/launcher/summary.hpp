// The closing report, for people.
#pragma once

#include <nlohmann/json.hpp>
#include <ostream>
#include <string>

namespace phone {

inline void print_summary(std::ostream& out, const nlohmann::json& report) {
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
  if (report["faults"] != 0) row("Calls made to fail", "faults");
  if (report["steps_not_reached"] != 0) row("Script steps never reached", "steps_not_reached");

  out << (report["findings"].empty() ? "  No findings.\n" : "  Findings. The program\n");
  for (const nlohmann::json& finding : report["findings"]) {
    out << "    [" << finding["kind"].get<std::string>() << "] " << finding["text"].get<std::string>() << " ("
        << finding["count"] << (finding["count"] == 1 ? " time)\n" : " times)\n");
  }
}

}  // namespace phone
