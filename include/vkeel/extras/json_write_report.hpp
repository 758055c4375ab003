// Writes a GPU's capabilities as a device report that `load_report` can read. This header needs nlohmann/json 3.11.
//
//   auto device = vkeel::read_all_capabilities(instance, physical_device);
//   std::string json = vkeel::report_json(*device);
#pragma once

#include <string>

#include "../support/capabilities.hpp"

namespace vkeel {

/// Returns a device report as JSON. The report contains no UUID and no user data, and lists every extension with
/// revision 1. A Vulkan 1.0 format that is missing from `device` loads as unsupported, so get `device` from
/// `read_all_capabilities`.
[[nodiscard]] std::string report_json(const Capabilities& device);

}  // namespace vkeel

#include "detail/json_write_report.ipp"
