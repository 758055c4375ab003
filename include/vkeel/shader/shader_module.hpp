// A shader module whose SPIR-V is checked before the driver sees it.
//
//   auto sky = vkeel::ShaderModule::create(gpu, shaders::sky_frag, {.name = "sky"});
//   if (!sky) return report(sky.error().message());
//   const std::array stages{vertex->stage_info(), sky->stage_info()};
#pragma once

#include <iterator>
#include <memory>
#include <string_view>

#include "../core/detail/owned.hpp"
#include "../core/gpu.hpp"
#include "detail/entry_point.hpp"

namespace vkeel {

/// A view of SPIR-V code in any contiguous container of words or bytes, at any alignment.
class SpirvCode {
 public:
  /// Views `bytes` bytes at `data`, which may have any alignment.
  SpirvCode(const void* data, std::size_t bytes) : data_(static_cast<const char*>(data)), size_(bytes) {}
  /// Views a contiguous container of words or bytes.
  template <class Container>
    requires requires(const Container& code) {
      requires sizeof(*std::data(code)) == 1 || sizeof(*std::data(code)) == 4;
    }
  SpirvCode(const Container& code) : SpirvCode(std::data(code), std::size(code) * sizeof(*std::data(code))) {}

  /// Returns the code as bytes.
  [[nodiscard]] std::string_view bytes() const { return {data_, size_}; }

 private:
  const char* data_;
  std::size_t size_;
};

/// The entry point that a `ShaderModule` must have, and the module's debug name.
struct ShaderModuleOptions {
  std::string_view entry_point = "main";                        ///< The entry point's name. Empty selects the first.
  vk::ShaderStageFlags stages = vk::ShaderStageFlagBits::eAll;  ///< The stages that the entry point may have.
  const char* name = nullptr;                                   ///< The module's name in errors and debuggers.
  const void* next = nullptr;                                   ///< `VkShaderModuleCreateInfo::pNext`.
};

/// Checks SPIR-V for the mistakes that most often crash a driver. Fails with `ErrorCode::unsupported` if the code is
/// too new for `api_version`, and with `bad_data` for other mistakes. The check does not replace a validator: a
/// well-formed but incorrect module passes.
[[nodiscard]] Result<> check_spirv(SpirvCode code, Version api_version = {1, 0},
                                   const ShaderModuleOptions& options = {});

/// A shader module whose SPIR-V has been checked.
/// You may destroy the module after creating its pipelines. Any thread may read it.
class ShaderModule {
 public:
  /// Checks the code as `check_spirv` does, and creates the module only if the check passes.
  [[nodiscard]] static Result<ShaderModule> create(const Gpu& gpu, SpirvCode code,
                                                   const ShaderModuleOptions& options = {});

  /// Returns the module's handle.
  [[nodiscard]] vk::ShaderModule handle() const { return owned_.handle(); }
  /// Returns the stage's create-info for a pipeline. The struct stays valid when the module is moved.
  [[nodiscard]] vk::PipelineShaderStageCreateInfo stage_info() const;

 private:
  ShaderModule() = default;

  detail::Owned<vk::ShaderModule> owned_;
  std::unique_ptr<const detail::SpirvEntry> entry_;
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/shader_module.ipp"
#endif
