// A shader module whose SPIR-V is checked before the driver sees it.
//
//   auto sky = vkeel::ShaderModule::create(gpu, shaders::sky_frag, {.name = "sky"});
//   if (!sky) return report(sky.error().message());
//   const std::array stages{vertex->stage_info(), sky->stage_info()};
#pragma once

#include <memory>

#include "../core/owned.hpp"
#include "../debug/labels.hpp"
#include "spirv.hpp"

namespace vkeel {

struct ShaderModuleOptions {
  std::string_view entry_point = "main";                        ///< Empty takes the first.
  vk::ShaderStageFlags stages = vk::ShaderStageFlagBits::eAll;  ///< The entry point must be for one of these.
  const char* name = nullptr;                                   ///< For error messages and debuggers.
  const void* next = nullptr;                                   ///< `VkShaderModuleCreateInfo::pNext`.
};

/// It may be destroyed once its pipelines are made. Any thread may read it.
class ShaderModule {
 public:
  [[nodiscard]] static Result<ShaderModule> create(const Gpu& gpu, SpirvCode code,
                                                   const ShaderModuleOptions& options = {}) {
    const auto named = [&](const Error& error) {
      if (options.name == nullptr) return error;
      return Error{error.code(), detail::text({options.name, ": ", error.message()}), error.result()};
    };
    Result<SpirvEntry> entry = check_spirv(code, {gpu.api_version, gpu.enabled.has_extension("VK_KHR_spirv_1_4"),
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
    shader.entry_ = std::make_unique<SpirvEntry>(std::move(*entry));
    return shader;
  }

  [[nodiscard]] vk::ShaderModule handle() const { return owned_.handle(); }
  [[nodiscard]] const SpirvEntry& entry() const { return *entry_; }
  /// For a pipeline. It stays valid when the module is moved.
  [[nodiscard]] vk::PipelineShaderStageCreateInfo stage_info() const {
    vk::PipelineShaderStageCreateInfo info{};
    info.stage = static_cast<vk::ShaderStageFlagBits>(entry_->stage);
    info.module = handle();
    info.pName = entry_->name.c_str();
    return info;
  }

 private:
  ShaderModule() = default;

  detail::Owned<vk::ShaderModule> owned_;
  std::unique_ptr<const SpirvEntry> entry_;
};

}  // namespace vkeel
