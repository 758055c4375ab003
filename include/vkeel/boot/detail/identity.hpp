// Who a GPU is, from its properties.
#pragma once

#include "../../core/detail/strings.hpp"
#include "../../core/device_identity.hpp"

namespace vkeel::detail {

[[nodiscard]] inline DeviceIdentity identity_of(const VkPhysicalDeviceProperties& properties) {
  return {std::string{field_text(properties.deviceName)},
          Version::unpack(properties.apiVersion),
          properties.deviceType,
          properties.vendorID,
          properties.deviceID,
          properties.driverVersion};
}

[[nodiscard]] inline const char* type_name(VkPhysicalDeviceType type) {
  switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return "discrete";
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return "integrated";
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU: return "virtual";
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return "software";
    default: return "other";
  }
}

}  // namespace vkeel::detail
