#pragma once

#include "../gpu.hpp"
#include "begin.ipp"
#include "failure.hpp"
#include "raw.hpp"

namespace vkeel {

VKEEL_INLINE std::string_view Gpu::name() const {
  return detail::field_text(detail::raw_struct(properties).deviceName);
}

VKEEL_INLINE Quirks Gpu::quirks() const {
  const DeviceIdentity driver{
      .vendor_id = properties.vendorID, .driver_version = properties.driverVersion, .driver_id = driver_id};
  return find_quirks(system, driver, quirk_overrides);
}

VKEEL_INLINE Queue Gpu::queue(std::uint32_t family, std::uint32_t index, detail::QueueLock lock) const {
  VkQueue handle = nullptr;
  dispatch().vkGetDeviceQueue(detail::raw(device), family, index, &handle);
  for (const Queue* role : {&graphics, &second_graphics, &transfer, &compute, &present}) {
    if (!lock && detail::raw(role->handle) == handle) lock = role->lock;
  }
  return {vk::Queue{handle}, family, lock};
}

VKEEL_INLINE Result<std::uint32_t> Gpu::memory_type(std::uint32_t allowed, vk::MemoryPropertyFlags required,
                                                    vk::MemoryPropertyFlags preferred) const {
  const VkPhysicalDeviceMemoryProperties& types = detail::raw_struct(memory);
  for (const VkFlags flags : {detail::raw(required | preferred), detail::raw(required)}) {
    for (std::uint32_t type = 0; type < types.memoryTypeCount && type < VK_MAX_MEMORY_TYPES; ++type) {
      if ((allowed >> type & 1U) != 0 && (types.memoryTypes[type].propertyFlags & flags) == flags) return type;
    }
  }
  return detail::refusal(ErrorCode::unsupported, {name(), " has no memory type with the property flags ",
                                                  detail::raw(required), " among the type bits ", allowed});
}

}  // namespace vkeel

#include "end.ipp"
