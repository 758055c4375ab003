#pragma once

#include <cstdint>

#include "../../core/detail/begin.ipp"
#include "../../core/detail/queries.hpp"
#include "../tools.hpp"

namespace vkeel {

VKEEL_INLINE std::vector<Tool> attached_tools(const Gpu& gpu) {
  const Dispatcher& table = gpu.dispatch();
  VkPhysicalDevice device = detail::raw(gpu.physical_device);
  PFN_vkGetPhysicalDeviceToolProperties list =
      gpu.api_version >= Version{1, 3} ? table.vkGetPhysicalDeviceToolProperties : nullptr;
  // Older layers answer under the extension's name alone, and list the extension only when asked by their own.
  const auto offered = detail::extensions_of(table, device, gpu.enabled.layers);
  if (offered && detail::contains(*offered, "VK_EXT_tooling_info")) list = table.vkGetPhysicalDeviceToolPropertiesEXT;

  std::vector<VkPhysicalDeviceToolProperties> found;
  static_cast<void>(detail::enumerate(found, [&](std::uint32_t* count, VkPhysicalDeviceToolProperties* data) {
    for (std::uint32_t i = 0; data != nullptr && i < *count; ++i)
      data[i].sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TOOL_PROPERTIES;
    return list != nullptr ? list(device, count, data) : VK_SUCCESS;
  }));
  std::vector<Tool> tools;
  bool has_renderdoc = false;
  for (const VkPhysicalDeviceToolProperties& each : found) {
    tools.push_back({std::string{detail::field_text(each.name)}, std::string{detail::field_text(each.version)},
                     vk::ToolPurposeFlags{each.purposes}});
    has_renderdoc = has_renderdoc || tools.back().name == "RenderDoc";
  }
  if (!has_renderdoc && RenderDoc{}) tools.push_back({"RenderDoc", "", vk::ToolPurposeFlagBits::eTracing});
  return tools;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
