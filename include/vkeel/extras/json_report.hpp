// Device reports as people have them: vkeel's own, `vulkaninfo --json`, the Vulkan Hardware Database's reports and
// exports, and `adb shell cmd gpu vkjson`. It needs nlohmann/json 3.11.
//
//   auto device = vkeel::load_report("pixel-6.json");
//   if (!device) return report(device.error().message());   // names the file and the place
#pragma once

#include <optional>
#include <string>

#include "../core/result.hpp"
#include "../support/capabilities.hpp"

namespace vkeel {

/// A GPU, and what its report says of the machine around it. What the file does not say is empty.
struct DeviceReport {
  Capabilities device{};             ///< For `check_profile` and `judge_device`.
  std::optional<bool> is_android{};  ///< False where the file names another system.
  std::string maker{};               ///< As in `ro.product.manufacturer`.
  std::string model{};               ///< As in `ro.product.model`; with the maker, if the file does not part them.
  std::string android_version{};     ///< Such as "8.1" or "14".
  std::optional<int> api_level{};    ///< The lowest that has this version.
};

/// Names that vkeel does not know are skipped; a value of the wrong type is an error. `path` is UTF-8.
[[nodiscard]] Result<DeviceReport> load_device_report(const std::string& path);

/// The GPU alone. `path` is UTF-8.
[[nodiscard]] Result<Capabilities> load_report(const std::string& path);

}  // namespace vkeel

#include "detail/json_report.ipp"
