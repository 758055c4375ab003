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

VKEEL_INLINE Result<vk::Format> Gpu::depth_format(vk::ImageAspectFlags aspects, vk::FormatFeatureFlags features) const {
  // D32 with a stencil takes 5 to 8 bytes for each pixel, and D24 takes 4.
  constexpr VkFormat plain[] = {VK_FORMAT_D32_SFLOAT, VK_FORMAT_X8_D24_UNORM_PACK32, VK_FORMAT_D16_UNORM};
  constexpr VkFormat stencil[] = {VK_FORMAT_D24_UNORM_S8_UINT, VK_FORMAT_D32_SFLOAT_S8_UINT,
                                  VK_FORMAT_D16_UNORM_S8_UINT};
  const bool has_stencil = (detail::raw(aspects) & VK_IMAGE_ASPECT_STENCIL_BIT) != 0;
  const VkFlags needed = detail::raw(features) | VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
  for (const VkFormat format : has_stencil ? stencil : plain) {
    VkFormatProperties offered{};
    dispatch().vkGetPhysicalDeviceFormatProperties(detail::raw(physical_device), format, &offered);
    if ((offered.optimalTilingFeatures & needed) == needed) return static_cast<vk::Format>(format);
  }
  return detail::refusal(ErrorCode::unsupported, {name(), " has no ", has_stencil ? "depth and stencil" : "depth",
                                                  " format with the feature flags ", needed});
}

}  // namespace vkeel

#include "end.ipp"
