#pragma once

#include <algorithm>
#include <cstdint>

#include "../../core/detail/begin.ipp"
#include "../../core/detail/queries.hpp"
#include "../../platform/detail/dynamic_library.hpp"
#include "../loader.hpp"

namespace vkeel {

VKEEL_INLINE Result<Loader> Loader::open(const char* file) {
  std::vector<std::string> reasons;
  for (const char* usual : detail::vulkan_library_names) {
    const char* name = file != nullptr ? file : usual;
    std::string why;
    Loader loader;
    loader.library_ = std::make_shared<const detail::DynamicLibrary>(name, why);
    if (*loader.library_) {
      loader.entry_ = loader.library_->find<PFN_vkGetInstanceProcAddr>("vkGetInstanceProcAddr");
      if (loader) return loader;
      why = detail::text({name, " has no vkGetInstanceProcAddr"});
    }
    reasons.push_back(why);
    if (file != nullptr) break;
  }
  return detail::refusal(ErrorCode::no_library, {"no Vulkan library could be opened: ", detail::join(reasons, "; ")});
}

VKEEL_INLINE Result<Version> Loader::version() const {
  std::uint32_t packed = VK_API_VERSION_1_0;
  // A 1.0 loader, such as Android's before API level 28, does not have the function.
  if (const auto ask = find<PFN_vkEnumerateInstanceVersion>("vkEnumerateInstanceVersion")) {
    if (const VkResult result = ask(&packed); result < 0)
      return detail::call_failed("vkEnumerateInstanceVersion", result);
  }
  return Version::unpack(std::max<std::uint32_t>(packed, VK_API_VERSION_1_0));
}

VKEEL_INLINE Result<std::vector<std::string>> Loader::layers() const {
  constexpr const char* call = "vkEnumerateInstanceLayerProperties";
  const auto query = find<PFN_vkEnumerateInstanceLayerProperties>(call);
  if (query == nullptr) return lacks(call);
  std::vector<VkLayerProperties> found;
  if (const VkResult result = detail::enumerate(found, query); result < 0) return detail::call_failed(call, result);
  std::vector<std::string> names;
  names.reserve(found.size());
  for (const VkLayerProperties& each : found) names.emplace_back(detail::field_text(each.layerName));
  return names;
}

VKEEL_INLINE Result<std::vector<std::string>> Loader::extensions(const char* layer) const {
  constexpr const char* call = "vkEnumerateInstanceExtensionProperties";
  const auto query = find<PFN_vkEnumerateInstanceExtensionProperties>(call);
  if (query == nullptr) return lacks(call);
  return detail::extension_names(
      call, [&](std::uint32_t* count, VkExtensionProperties* data) { return query(layer, count, data); });
}

VKEEL_INLINE Error Loader::lacks(const char* call) {
  return detail::refusal(ErrorCode::no_library, {"the Vulkan entry point lacks ", call});
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
