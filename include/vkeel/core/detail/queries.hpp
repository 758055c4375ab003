// Asking a driver for its extensions and its queue families.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "../gpu.hpp"
#include "failure.hpp"
#include "raw.hpp"

namespace vkeel::detail {

/// Runs `query(&count, data)`, which lists extensions, and gives their names.
template <class Query>
[[nodiscard]] Result<std::vector<std::string>> extension_names(const char* call, const Query& query) {
  std::vector<VkExtensionProperties> found(384);
  const VkResult result = enumerate(found, query);
  if (result < 0) return call_failed(call, result);
  std::vector<std::string> names;
  names.reserve(found.size());
  for (const VkExtensionProperties& each : found) names.emplace_back(field_text(each.extensionName));
  return names;
}

/// The driver's, or those of one layer.
[[nodiscard]] inline Result<std::vector<std::string>> extensions_of(const Dispatcher& table, VkPhysicalDevice gpu,
                                                                    const char* layer = nullptr) {
  return extension_names("vkEnumerateDeviceExtensionProperties", [&](std::uint32_t* size, VkExtensionProperties* data) {
    return table.vkEnumerateDeviceExtensionProperties(gpu, layer, size, data);
  });
}

/// The driver's and those of these layers, which the loader includes only where a layer adds them itself.
[[nodiscard]] inline Result<std::vector<std::string>> extensions_of(const Dispatcher& table, VkPhysicalDevice gpu,
                                                                    const std::vector<std::string>& layers) {
  Result<std::vector<std::string>> all = extensions_of(table, gpu);
  if (!all) return all;
  for (const std::string& layer : layers) {
    const Result<std::vector<std::string>> more = extensions_of(table, gpu, layer.c_str());
    if (!more) continue;
    for (const std::string& name : *more) add_once(*all, name);
  }
  return all;
}

[[nodiscard]] inline std::vector<VkQueueFamilyProperties> queue_families_of(const Dispatcher& table,
                                                                            VkPhysicalDevice gpu) {
  std::vector<VkQueueFamilyProperties> families;
  static_cast<void>(enumerate(families, [&](std::uint32_t* count, VkQueueFamilyProperties* data) {
    table.vkGetPhysicalDeviceQueueFamilyProperties(gpu, count, data);
    return VK_SUCCESS;
  }));
  return families;
}

/// The valid bits of a queue family's timestamps; 0 if it has none.
[[nodiscard]] inline std::uint64_t timestamp_mask(const Gpu& gpu, std::uint32_t family) {
  const std::vector<VkQueueFamilyProperties> families = queue_families_of(gpu.dispatch(), raw(gpu.physical_device));
  const float period = gpu.properties.limits.timestampPeriod;
  const std::uint32_t bits =
      family < families.size() && period > 0 && period < 1e9F ? families[family].timestampValidBits : 0;
  return bits >= 64 ? UINT64_MAX : (std::uint64_t{1} << bits) - 1;
}

}  // namespace vkeel::detail
