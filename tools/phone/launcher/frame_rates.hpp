// The report's session: merging it, wording it, and holding it to frame rates.
#pragma once

#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace phone {

using Json = nlohmann::ordered_json;

/// The report's keys in the order of `--min-fps`, and their names.
inline constexpr std::pair<const char*, const char*> frame_rates[] = {
    {"mean_fps", "mean"}, {"p90_fps", "P90"}, {"p99_fps", "P99"}};

/// Null if Vulkan showed no two frames in a row.
inline Json session_of(const Json& report) { return report.value("session", Json{}); }

inline bool outlasted_first_minute(const Json& session) { return !session.is_null() && session["judged_frames"] != 0; }

/// Each process has a display of its own, so the one with more frames stands for the run.
inline Json longer_session(const Json& one, const Json& other) {
  if (one.is_null() || other.is_null()) return one.is_null() ? other : one;
  return one["frames"] >= other["frames"] ? one : other;
}

inline std::string rate_text(double rate) {
  std::ostringstream text;
  text << std::setprecision(12) << rate;
  return text.str();
}

inline std::string percent_text(double share) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(1) << 100 * share << '%';
  return text.str();
}

/// Adds a finding for each rate that is below its minimum, and one for a slow session.
inline void judge_session(Json& report, const std::vector<double>& minimums) {
  const Json session = session_of(report);
  if (session.is_null()) return;
  const auto add = [&](const char* kind, const std::string& text) {
    report["findings"].push_back({{"kind", kind}, {"count", 1}, {"text", text}});
  };
  for (std::size_t i = 0; i < minimums.size(); ++i) {
    const auto& [key, name] = frame_rates[i];
    if (session[key] < minimums[i]) {
      add("frame-rate", std::string{"had a "} + name + " frame rate of " + rate_text(session[key]) +
                            " fps, under its minimum of " + rate_text(minimums[i]));
    }
  }
  if (outlasted_first_minute(session) && session["share_50_ms"] > 0.25) {
    add("slow-session", "had a slow session: after the first minute, " + percent_text(session["share_50_ms"]) +
                            " of its frames came 50 ms or more after the one before");
  }
}

}  // namespace phone
