// Android's versions, as reports write them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "../json_report.hpp"
#include "json_values.hpp"

namespace vkeel::detail {

/// Takes "13.0", "7.1.2_r33", and a preview's letter. Anything else leaves the version unknown.
inline void set_android_version(std::string_view version, DeviceReport& report) {
  report.is_android = true;
  const bool is_preview = version.size() == 1 && version[0] >= 'M' && version[0] <= 'V';
  const int major = is_preview ? version[0] - 'M' + 6 : whole_number<std::uint8_t>(take(version, '.')).value_or(0);
  if (major < 5) return;
  const bool is_point_release = version.starts_with('1') && (major == 5 || major == 7 || major == 8 || major == 12);
  constexpr int early_levels[] = {21, 23, 24, 26, 28, 29, 30, 31};  // Of Android 5 to 12.
  report.api_level = (major <= 12 ? early_levels[major - 5] : major + 20) + (is_point_release ? 1 : 0);
  report.android_version = text({major, is_point_release ? ".1" : ""});
}

}  // namespace vkeel::detail
