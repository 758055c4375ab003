// Lists the debuggers, profilers and layers that are attached to a device.
#pragma once

#include <string>
#include <vector>

#include "../core/gpu.hpp"
#include "renderdoc.hpp"

namespace vkeel {

/// A debugger, profiler or layer that has announced itself.
struct Tool {
  std::string name{};               ///< The tool's name, such as "RenderDoc".
  std::string version{};            ///< The tool's version, in its own format.
  vk::ToolPurposeFlags purposes{};  ///< The purposes that the tool reports.
};

/// Returns the tools that announce themselves through Vulkan 1.3 or `VK_EXT_tooling_info`, and RenderDoc if it is
/// loaded. A tool may attach or detach at any time.
[[nodiscard]] std::vector<Tool> attached_tools(const Gpu& gpu);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/tools.ipp"
#endif
