// Asking the loader for extensions and for functions.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "../../core/detail/failure.hpp"
#include "../../core/detail/raw.hpp"

namespace vkeel::detail {

/// Runs `query(&count, data)`, which lists extensions, and gives their names.
template <class Query>
[[nodiscard]] Result<std::vector<std::string>> extension_names(const char* call, const Query& query) {
  std::vector<VkExtensionProperties> found(384);
  const VkResult result = enumerate(found, query);
  if (result < 0) return call_failed(call, result);
  std::vector<std::string> names;
  names.reserve(found.size());
  for (const VkExtensionProperties& each : found) append(names, field_text(each.extensionName));
  return names;
}

/// Every function of an instance or a physical device has one of these in its name.
inline constexpr std::string_view instance_words[] = {
    "PhysicalDevice", "Instance", "Surface", "Display", "Debug", "vkCreateDevice", "vkEnumerateDevice", "ProcAddr"};

/// A device's function that has one of those has one of these too.
inline constexpr std::string_view device_words[] = {
    "vkCmd",        "vkQueue",     "GroupSurface",     "DisplayPower",
    "DisplayEvent", "DebugMarker", "DebugUtilsObject", "DeviceProcAddr"};

[[nodiscard]] inline bool has_any(std::string_view name, std::span<const std::string_view> words) {
  for (const std::string_view word : words) {
    if (name.find(word) != std::string_view::npos) return true;
  }
  return false;
}

/// Without a device it leaves out the hundreds of device functions, which a desktop loader takes a millisecond to find.
/// With one it gives what Vulkan-Hpp's `init(device)` would add, and spares the program that function's 15 kB.
inline void load_functions(Dispatcher& table, VkInstance instance, VkDevice device = nullptr) {
  struct Real {
    PFN_vkGetInstanceProcAddr of_instance;
    PFN_vkGetDeviceProcAddr of_device;
    VkInstance instance;
    VkDevice device;

    static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find(VkInstance self, const char* name) {
      // Were Vulkan-Hpp to replace its entry point halfway, it must not get the real one.
      if (std::string_view{name} == "vkGetInstanceProcAddr") return reinterpret_cast<PFN_vkVoidFunction>(find);
      const Real& real = *reinterpret_cast<Real*>(self);
      const bool ask_instance =
          has_any(name, instance_words) && (real.device == nullptr || !has_any(name, device_words));
      if (ask_instance) return real.of_instance(real.instance, name);
      return real.device != nullptr ? real.of_device(real.device, name) : nullptr;
    }
  };
  // Vulkan-Hpp only hands the instance on, so the filter travels in its place.
  Real real{table.vkGetInstanceProcAddr, table.vkGetDeviceProcAddr, instance, device};
  table.vkGetInstanceProcAddr = Real::find;
  table.init(vk::Instance{reinterpret_cast<VkInstance>(&real)});
  table.vkGetInstanceProcAddr = real.of_instance;
}

}  // namespace vkeel::detail
