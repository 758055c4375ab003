#pragma once

#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "../../core/detail/begin.ipp"
#include "../../core/detail/failure.hpp"
#include "../../debug/labels.hpp"
#include "../shader_module.hpp"

namespace vkeel {

VKEEL_INLINE Result<> check_spirv(SpirvCode code, Version api_version, const ShaderModuleOptions& options) {
  const auto entry =
      detail::find_entry_point(code.bytes(), {api_version, false, options.entry_point, detail::raw(options.stages)});
  return entry ? Result<>{} : entry.error();
}

VKEEL_INLINE Result<ShaderModule> ShaderModule::create(const Gpu& gpu, SpirvCode code,
                                                       const ShaderModuleOptions& options) {
  const auto named = [&](const Error& error) {
    if (options.name == nullptr) return error;
    return Error{error.code(), detail::text({options.name, ": ", error.message()}), error.result()};
  };
  auto entry = detail::find_entry_point(code.bytes(), {gpu.api_version, gpu.enabled.has_extension("VK_KHR_spirv_1_4"),
                                                       options.entry_point, detail::raw(options.stages)});
  if (!entry) return named(entry.error());

  const std::string_view bytes = code.bytes();
  const void* words = bytes.data();
  std::vector<std::uint32_t> aligned;
  if (reinterpret_cast<std::uintptr_t>(words) % 4 != 0) {
    aligned.resize(bytes.size() / 4);
    words = std::memcpy(aligned.data(), bytes.data(), bytes.size());
  }
  const VkShaderModuleCreateInfo info{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, options.next, 0, bytes.size(),
                                      static_cast<const std::uint32_t*>(words)};
  ShaderModule shader;
  const VkResult result = shader.owned_.create(gpu, gpu.dispatch().vkCreateShaderModule, info);
  if (result < 0) return named(detail::call_failed("vkCreateShaderModule", result));
  if (options.name != nullptr) set_name(gpu, shader.handle(), options.name);
  shader.entry_ = std::make_unique<detail::SpirvEntry>(std::move(*entry));
  return shader;
}

VKEEL_INLINE vk::PipelineShaderStageCreateInfo ShaderModule::stage_info() const {
  vk::PipelineShaderStageCreateInfo info{};
  info.stage = static_cast<vk::ShaderStageFlagBits>(entry_->stage);
  info.module = handle();
  info.pName = entry_->name.c_str();
  return info;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
