// Device reports in the Vulkan Profiles layout: vkeel's own, `vulkaninfo --json` and gpuinfo.org's exports.
// It needs nlohmann/json 3.11.
//
//   auto device = vkeel::load_report("pixel-6.json");
//   if (!device) return report(device.error().message());   // names the file and the place
#pragma once

#include <string>
#include <string_view>

#include "../core/result.hpp"
#include "../support/capabilities.hpp"
#include "json_input.hpp"

namespace vkeel {

/// `name` stands in messages. Names that vkeel does not know are skipped; a value of the wrong type is an error.
[[nodiscard]] Result<Capabilities> parse_report(std::string_view json, std::string_view name = "the report");

[[nodiscard]] Result<Capabilities> load_report(const std::string& path);

}  // namespace vkeel

#include "detail/json_report.ipp"
