// Which debuggers, profilers and layers are attached to a device.
#pragma once

#include <string>
#include <vector>

#include "../core/gpu.hpp"
#include "renderdoc.hpp"

namespace vkeel {

/// A debugger, profiler or layer that has announced itself.
struct Tool {
  std::string name{};               ///< Such as "RenderDoc".
  std::string version{};            ///< In the tool's own words.
  vk::ToolPurposeFlags purposes{};  ///< What it says that it is for.
};

/// Those that announce themselves, through Vulkan 1.3 or `VK_EXT_tooling_info`, and RenderDoc in any case.
/// A tool may attach or leave at any time.
[[nodiscard]] std::vector<Tool> attached_tools(const Gpu& gpu);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/tools.ipp"
#endif
