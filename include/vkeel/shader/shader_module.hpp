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

/// A view of a module: words, or bytes at any alignment, in any contiguous container.
class SpirvCode {
 public:
  /// So many bytes, at any alignment.
  SpirvCode(const void* data, std::size_t bytes) : data_(static_cast<const char*>(data)), size_(bytes) {}
  /// A contiguous container of words or bytes.
  template <class Container>
    requires requires(const Container& code) {
      requires sizeof(*std::data(code)) == 1 || sizeof(*std::data(code)) == 4;
    }
  SpirvCode(const Container& code) : SpirvCode(std::data(code), std::size(code) * sizeof(*std::data(code))) {}

  /// All of the code.
  [[nodiscard]] std::string_view bytes() const { return {data_, size_}; }

 private:
  const char* data_;
  std::size_t size_;
};

/// Which entry point a `ShaderModule` must have, and its name in tools.
struct ShaderModuleOptions {
  std::string_view entry_point = "main";                        ///< Empty takes the first.
  vk::ShaderStageFlags stages = vk::ShaderStageFlagBits::eAll;  ///< The entry point must be for one of these.
  const char* name = nullptr;                                   ///< For error messages and debuggers.
  const void* next = nullptr;                                   ///< `VkShaderModuleCreateInfo::pNext`.
};

/// Refuses, with a reason, the SPIR-V that most often crashes a driver instead: with `ErrorCode::unsupported` if it is
/// too new for that Vulkan version, and otherwise with `bad_data`. It is no validator: a module that is well formed but
/// wrong gets through.
[[nodiscard]] Result<> check_spirv(SpirvCode code, Version api_version = {1, 0},
                                   const ShaderModuleOptions& options = {});

/// A shader module whose SPIR-V has been checked.
/// It may be destroyed once its pipelines are made. Any thread may read it.
class ShaderModule {
 public:
  /// Checks the code as `check_spirv` does, so that the driver never sees what is not SPIR-V for this device.
  [[nodiscard]] static Result<ShaderModule> create(const Gpu& gpu, SpirvCode code,
                                                   const ShaderModuleOptions& options = {});

  /// It may be destroyed once its pipelines are made.
  [[nodiscard]] vk::ShaderModule handle() const { return owned_.handle(); }
  /// For a pipeline. It stays valid when the module is moved.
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
