// Loads device reports from vkeel, `vulkaninfo --json`, the Vulkan Hardware Database (reports and exports) and `adb
// shell cmd gpu vkjson`. This header needs nlohmann/json 3.11.
//
//   auto device = vkeel::load_report("pixel-6.json");
//   if (!device) return report(device.error().message());   // names the file and the place
#pragma once

#include <optional>
#include <string>

#include "../core/result.hpp"
#include "../support/capabilities.hpp"

namespace vkeel {

/// A GPU and its system, as a device report describes them. Fields that the file omits are empty.
struct DeviceReport {
  Capabilities device{};             ///< The GPU, for `check_profile` and `judge_device`.
  std::optional<bool> is_android{};  ///< Whether the system is Android. False if the file names another.
  std::string maker{};               ///< The manufacturer, as in `ro.product.manufacturer`.
  /// The model, as in `ro.product.model`. It includes the manufacturer if the file does not separate the two.
  std::string model{};
  std::string android_version{};   ///< The Android version, such as "8.1" or "14".
  std::optional<int> api_level{};  ///< The lowest API level of that Android version.
};

/// Loads a device report. Unknown names are skipped, and a value of the wrong type is an error. `path` is UTF-8.
[[nodiscard]] Result<DeviceReport> load_device_report(const std::string& path);

/// Loads only the GPU's capabilities from a device report. `path` is UTF-8.
[[nodiscard]] Result<Capabilities> load_report(const std::string& path);

}  // namespace vkeel

#include "detail/json_report.ipp"
