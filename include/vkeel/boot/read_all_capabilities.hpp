// A snapshot of everything, to save as a report. It brings in large tables, so vkeel.hpp leaves it out.
#pragma once

#include "read_capabilities.hpp"

namespace vkeel {

/// Every feature, property and format that the device provides and vkeel's tables know.
[[nodiscard]] Result<Capabilities> read_all_capabilities(const Instance& instance, vk::PhysicalDevice device);

}  // namespace vkeel

#include "detail/read_all_capabilities.ipp"
