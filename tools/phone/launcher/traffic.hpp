// The report's attachment traffic: merging it, wording it, and holding it to a budget.
#pragma once

#include <cmath>
#include <cstdint>
#include <iomanip>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>

namespace phone {

using Json = nlohmann::ordered_json;

inline constexpr const char* traffic_caveat =
    "This is uncompressed attachment traffic on a tile-based GPU, and no prediction of time.";

/// Such as "20.7 MB", in powers of 1000.
inline std::string bytes_text(double bytes) {
  const char* unit = " B";
  int decimals = 0;
  for (const char* larger : {" kB", " MB", " GB"}) {
    if (bytes < 999.95) break;
    bytes /= 1000;
    unit = larger;
    decimals = 1;
  }
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << bytes << unit;
  return text.str();
}

/// Null if the analysis was off, or saw no frame.
inline Json traffic_of(const Json& report) {
  const Json traffic = report.value("traffic", Json{});
  return traffic.is_object() && traffic["frames"] != 0 ? traffic : Json{};
}

inline double bytes_per_frame(const Json& traffic) {
  return traffic["read_per_frame"].get<double>() + traffic["written_per_frame"].get<double>();
}

/// What a finding of waste costs, and the change that cures it.
inline std::string cure_text(const Json& waste) {
  const double bytes = waste.value("bytes", 0.0);
  const char* unit = waste["waste"] == "not-transient" ? " of memory. " : " a frame. ";
  return (bytes > 0 ? "Cost: " + bytes_text(bytes) + unit : "") + "Cure: " + waste["cure"].get<std::string>();
}

/// The means are over the frames of both processes. The passes are those of the one that showed more.
inline Json merged_traffic(const Json& one, const Json& other) {
  if (one.is_null() || other.is_null()) return one.is_null() ? other : one;
  Json all = one["frames"] >= other["frames"] ? one : other;
  all["frames"] = one["frames"].get<std::uint64_t>() + other["frames"].get<std::uint64_t>();
  if (all["frames"] == 0) return all;
  for (const char* key : {"read_per_frame", "written_per_frame"}) {
    const auto total = [&](const Json& each) { return each[key].get<double>() * each["frames"].get<double>(); };
    all[key] = std::llround((total(one) + total(other)) / all["frames"].get<double>());
  }
  return all;
}

/// Adds a finding if the mean frame is over it. 0 is no budget.
inline void hold_to_budget(Json& report, std::uint64_t budget) {
  const Json traffic = traffic_of(report);
  if (budget == 0 || traffic.is_null()) return;
  const auto bytes = static_cast<std::uint64_t>(std::ceil(bytes_per_frame(traffic)));
  if (bytes <= budget) return;
  const std::string text = "read and wrote " + std::to_string(bytes) +
                           " bytes of attachments in a mean frame, over its budget of " + std::to_string(budget);
  report["findings"].push_back({{"kind", "budget"}, {"count", 1}, {"text", text}});
}

}  // namespace phone
