// A shader module whose SPIR-V is checked before the driver sees it.
//
//   auto sky = vkeel::ShaderModule::create(gpu, shaders::sky_frag, {.name = "sky"});
//   if (!sky) return report(sky.error().message());
//   const std::array stages{vertex->stage_info(), sky->stage_info()};
#pragma once

#include <memory>
#include <string_view>

#include "../core/detail/owned.hpp"
#include "../core/gpu.hpp"
#include "spirv.hpp"

namespace vkeel {

/// Which entry point a `ShaderModule` must have, and its name in tools.
struct ShaderModuleOptions {
  std::string_view entry_point = "main";                        ///< Empty takes the first.
  vk::ShaderStageFlags stages = vk::ShaderStageFlagBits::eAll;  ///< The entry point must be for one of these.
  const char* name = nullptr;                                   ///< For error messages and debuggers.
  const void* next = nullptr;                                   ///< `VkShaderModuleCreateInfo::pNext`.
};

/// A shader module whose SPIR-V has been checked.
/// It may be destroyed once its pipelines are made. Any thread may read it.
class ShaderModule {
 public:
  /// Checks the code as `check_spirv` does, so that the driver never sees what is not SPIR-V for this device.
  [[nodiscard]] static Result<ShaderModule> create(const Gpu& gpu, SpirvCode code,
                                                   const ShaderModuleOptions& options = {});

  /// It may be destroyed once its pipelines are made.
  [[nodiscard]] vk::ShaderModule handle() const { return owned_.handle(); }
  /// The entry point that was found.
  [[nodiscard]] const SpirvEntry& entry() const { return *entry_; }
  /// For a pipeline. It stays valid when the module is moved.
  [[nodiscard]] vk::PipelineShaderStageCreateInfo stage_info() const;

 private:
  ShaderModule() = default;

  detail::Owned<vk::ShaderModule> owned_;
  std::unique_ptr<const SpirvEntry> entry_;
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/shader_module.ipp"
#endif
