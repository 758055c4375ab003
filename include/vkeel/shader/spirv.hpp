// Refuses, with a reason, the SPIR-V that most often crashes a driver instead. It is no validator: a module that is
// well formed but wrong gets through.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstddef>
#include <iterator>
#include <string>
#include <string_view>

#include "../core/result.hpp"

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

/// What `check_spirv` holds a module to.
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
  Version spirv_version{};        ///< The module's.
};

/// That a device of this Vulkan version takes, with or without `VK_KHR_spirv_1_4`.
[[nodiscard]] constexpr Version highest_spirv_version(Version api_version, bool spirv_1_4 = false) {
  if (api_version >= Version{1, 3}) return {1, 6};
  if (api_version >= Version{1, 2}) return {1, 5};
  if (api_version >= Version{1, 1}) return {1, spirv_1_4 ? 4U : 3U};
  return {1, 0};
}

/// Fails with `ErrorCode::unsupported` for a version that is too new, and with `bad_data` for all else.
[[nodiscard]] Result<SpirvEntry> check_spirv(SpirvCode code, const SpirvNeeds& needs = {});

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/spirv.ipp"
#endif
