// Asking the loader for extensions and for an instance's functions.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "../../core/detail/failure.hpp"
#include "../../core/detail/raw.hpp"

// Last.
#include "../../core/detail/begin.ipp"

namespace vkeel::detail {

/// Runs `query(&count, data)`, which lists extensions, and gives their names.
template <class Query>
[[nodiscard]] VKEEL_COLD Result<std::vector<std::string>> extension_names(const char* call, const Query& query) {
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

/// Loads those, and not the hundreds of device functions, which the device gives again. A desktop loader takes a
/// millisecond to find them.
VKEEL_COLD inline void load_instance_functions(Dispatcher& table, VkInstance instance) {
  struct Real {
    PFN_vkGetInstanceProcAddr entry;
    VkInstance instance;

    static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find(VkInstance self, const char* name) {
      // Were Vulkan-Hpp to replace its entry point halfway, it must not get the real one.
      if (std::string_view{name} == "vkGetInstanceProcAddr") return reinterpret_cast<PFN_vkVoidFunction>(find);
      const Real& real = *reinterpret_cast<Real*>(self);
      for (const std::string_view word : instance_words) {
        if (std::string_view{name}.find(word) != std::string_view::npos) return real.entry(real.instance, name);
      }
      return nullptr;
    }
  };
  // Vulkan-Hpp only hands the instance on, so the filter travels in its place.
  Real real{table.vkGetInstanceProcAddr, instance};
  table.vkGetInstanceProcAddr = Real::find;
  table.init(vk::Instance{reinterpret_cast<VkInstance>(&real)});
  table.vkGetInstanceProcAddr = real.entry;
}

}  // namespace vkeel::detail

#include "../../core/detail/end.ipp"
