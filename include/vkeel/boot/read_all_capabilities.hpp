// Reads all of a device's capabilities, to save as a report. vkeel.hpp omits this header because its tables are large.
#pragma once

#include "read_capabilities.hpp"

namespace vkeel {

/// Reads every feature, property and format that the device provides and vkeel's tables know.
[[nodiscard]] Result<Capabilities> read_all_capabilities(const Instance& instance, vk::PhysicalDevice device);

}  // namespace vkeel

#include "detail/read_all_capabilities.ipp"
