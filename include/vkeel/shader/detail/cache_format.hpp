// The wrapper around a driver's pipeline cache data.
// The file is a header of 60 bytes with little-endian numbers, and then the driver's data:
//
//   8 bytes       "vkeel-pc"
//   4, 4          the format, which is 1, and the size of a pointer
//   4, 4, 4, 16   vendorID, deviceID, driverVersion, pipelineCacheUUID
//   8, 8          the length of the data, and its 64-bit FNV-1a hash
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <string>

#include "../../core/detail/strings.hpp"
#include "../../core/result.hpp"

namespace vkeel::detail {

inline constexpr std::string_view cache_magic = "vkeel-pc";
inline constexpr std::uint32_t cache_format = 1;
inline constexpr std::size_t cache_header_size = 60;

[[nodiscard]] inline std::string little_endian(std::uint64_t value, std::size_t size = 4) {
  std::string bytes(size, '\0');
  for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<char>(value >> (8 * i) & 0xFFU);
  return bytes;
}

/// FNV-1a. Any change within one byte changes it.
[[nodiscard]] constexpr std::uint64_t checksum(std::string_view bytes) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return hash;
}

[[nodiscard]] inline std::string_view uuid_of(const VkPhysicalDeviceProperties& device) {
  return {reinterpret_cast<const char*>(device.pipelineCacheUUID), VK_UUID_SIZE};
}

[[nodiscard]] inline std::string cache_header(const VkPhysicalDeviceProperties& device, std::string_view data) {
  return text({cache_magic, little_endian(cache_format), little_endian(sizeof(void*)), little_endian(device.vendorID),
               little_endian(device.deviceID), little_endian(device.driverVersion), uuid_of(device),
               little_endian(data.size(), 8), little_endian(checksum(data), 8)});
}

/// The driver's data, or why the file must not reach the driver.
[[nodiscard]] inline Result<std::string_view> unwrap_cache(const VkPhysicalDeviceProperties& device,
                                                           std::string_view file) {
  const auto refuse = [](const char* why) { return Error{ErrorCode::bad_data, why}; };
  if (file.size() < cache_header_size && cache_magic.starts_with(file.substr(0, 8))) return refuse("it is truncated");
  const std::string_view data = file.substr(file.size() < cache_header_size ? 0 : cache_header_size);
  struct Field {
    std::size_t size;
    const char* mismatch;
  };
  constexpr Field fields[] = {{8, "it is not a vkeel pipeline cache"},
                              {4, "it is from a later release of vkeel"},
                              {4, "it is from a build with another pointer size"},
                              {8, "it is from another GPU"},
                              {20, "it is from another driver"},
                              {8, "it is truncated or has grown"},
                              {8, "its checksum is wrong"}};
  const std::string expected = cache_header(device, data);
  std::size_t at = 0;
  for (const Field& field : fields) {
    if (file.substr(at, field.size) != std::string_view{expected}.substr(at, field.size)) return refuse(field.mismatch);
    at += field.size;
  }
  // Some drivers do not check their own header.
  const std::string own = text({little_endian(VK_PIPELINE_CACHE_HEADER_VERSION_ONE), little_endian(device.vendorID),
                                little_endian(device.deviceID), uuid_of(device)});
  if (data.size() < 32 || data.substr(4, own.size()) != own) return refuse("the driver's own header does not match");
  return data;
}

}  // namespace vkeel::detail
