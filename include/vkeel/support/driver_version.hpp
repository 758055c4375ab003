// `VkPhysicalDeviceProperties::driverVersion`, which each vendor packs in its own way.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>

#include "fact.hpp"

namespace vkeel {

/// Values of `VkPhysicalDeviceProperties::vendorID`.
namespace vendor {
inline constexpr std::uint32_t amd = 0x1002;
inline constexpr std::uint32_t apple = 0x106B;
inline constexpr std::uint32_t arm = 0x13B5;
inline constexpr std::uint32_t broadcom = 0x14E4;
inline constexpr std::uint32_t google = 0x1AE0;
inline constexpr std::uint32_t huawei = 0x19E5;
inline constexpr std::uint32_t imagination = 0x1010;
inline constexpr std::uint32_t intel = 0x8086;
inline constexpr std::uint32_t mesa = 0x10005;
inline constexpr std::uint32_t microsoft = 0x1414;
inline constexpr std::uint32_t nvidia = 0x10DE;
inline constexpr std::uint32_t qualcomm = 0x5143;
inline constexpr std::uint32_t samsung = 0x144D;
}  // namespace vendor

/// As the vendor writes it: 512.502.0 for Qualcomm, 38.1.0 for Arm's r38p1. Compare only versions of one driver.
struct DriverVersion {
  std::uint32_t major = 0;
  std::uint32_t minor = 0;
  std::uint32_t patch = 0;
  std::uint32_t build = 0;
  /// Early Qualcomm and Arm drivers give a number with no order. It is kept here with the rest at 0, so that it ranks
  /// below every real version.
  std::uint32_t opaque = 0;

  friend constexpr auto operator<=>(const DriverVersion&, const DriverVersion&) = default;
};

namespace detail {

/// Mesa's drivers report the hardware's vendor, and Mesa's release.
constexpr bool is_mesa(std::uint32_t driver_id) {
  // RADV, Intel, lavapipe, Turnip, V3DV, PanVK, Venus, Dozen, NVK, PowerVR, Honeykrisp, KosmicKrisp.
  for (const std::uint32_t id : {3U, 6U, 13U, 18U, 19U, 20U, 22U, 23U, 24U, 25U, 26U, 28U}) {
    if (id == driver_id) return true;
  }
  return false;
}

}  // namespace detail

/// `driver_id` is the `VkDriverId`, or 0 where the device does not say.
[[nodiscard]] constexpr DriverVersion decode_driver_version(std::uint32_t vendor_id, std::uint32_t packed,
                                                            std::uint32_t driver_id = 0) {
  constexpr std::uint32_t moltenvk = 14;
  const DriverVersion usual{packed >> 22U, packed >> 12U & 0x3FFU, packed & 0xFFFU};
  if (detail::is_mesa(driver_id)) return usual;
  if (driver_id == moltenvk || vendor_id == vendor::apple) return {packed / 10000, packed / 100 % 100, packed % 100};
  switch (vendor_id) {
    case vendor::qualcomm: return usual.major >= 512 ? usual : DriverVersion{.opaque = packed};
    case vendor::arm: return usual.patch == 0 && usual.major <= 100 ? usual : DriverVersion{.opaque = packed};
    case vendor::nvidia: return {packed >> 22U, packed >> 14U & 0xFFU, packed >> 6U & 0xFFU, packed & 0x3FU};
    // No release of Mesa has the major number 0, which is how the Windows driver's would read.
    case vendor::intel: return usual.major == 0 ? DriverVersion{packed >> 14U, packed & 0x3FFFU} : usual;
    default: return usual;
  }
}

[[nodiscard]] inline std::string to_string(const DriverVersion& version) {
  if (version.opaque != 0) return "early build " + detail::hex(version.opaque);
  std::string text = std::to_string(version.major);
  for (const std::uint32_t part : {version.minor, version.patch}) text.append(".").append(std::to_string(part));
  return version.build == 0 ? text : text.append(".").append(std::to_string(version.build));
}

}  // namespace vkeel
