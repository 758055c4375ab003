// Writes a snapshot as a report that `load_report` reads back. It needs nlohmann/json 3.11.
//
//   auto device = vkeel::read_all_capabilities(instance, physical_device);
//   std::string json = vkeel::report_json(*device);
#pragma once

#include <string>

#include "../support/capabilities.hpp"

namespace vkeel {

/// It holds no UUID and nothing about the user. Extensions are all written with revision 1. A Vulkan 1.0 format that
/// the snapshot lacks reads back as unsupported, so take the snapshot with `read_all_capabilities`.
[[nodiscard]] std::string report_json(const Capabilities& device);

}  // namespace vkeel

#include "detail/json_write_report.ipp"
