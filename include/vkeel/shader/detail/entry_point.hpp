// Reads a module as far as it takes to refuse the SPIR-V that most often crashes a driver.
#pragma once

#include <string>
#include <string_view>

#include "../../core/result.hpp"

namespace vkeel::detail {

/// What `find_entry_point` holds a module to.
struct SpirvNeeds {
  Version api_version{1, 0};                        ///< The usable Vulkan version.
  bool spirv_1_4 = false;                           ///< `VK_KHR_spirv_1_4` is enabled.
  std::string_view entry_point = "main";            ///< Empty accepts any.
  VkShaderStageFlags stages = VK_SHADER_STAGE_ALL;  ///< The entry point must be for one of these.
};

/// The entry point that was found.
struct SpirvEntry {
  std::string name{};             ///< Usually "main".
  VkShaderStageFlagBits stage{};  ///< The stage that it is for.
};

/// Fails with `ErrorCode::unsupported` for a version that is too new, and with `bad_data` for all else.
[[nodiscard]] Result<SpirvEntry> find_entry_point(std::string_view code, const SpirvNeeds& needs = {});

}  // namespace vkeel::detail

#ifndef VKEEL_SEPARATE_COMPILATION
#include "entry_point.ipp"
#endif
