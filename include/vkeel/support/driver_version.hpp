// `VkPhysicalDeviceProperties::driverVersion`, which each vendor packs in its own way.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "../core/version.hpp"
#include "detail/mesa.hpp"

namespace vkeel {

/// Values of `VkPhysicalDeviceProperties::vendorID`.
namespace vendor {
inline constexpr std::uint32_t amd = 0x1002;          ///< Radeon.
inline constexpr std::uint32_t apple = 0x106B;        ///< Apple's own GPUs, through MoltenVK.
inline constexpr std::uint32_t arm = 0x13B5;          ///< Mali and Immortalis.
inline constexpr std::uint32_t broadcom = 0x14E4;     ///< VideoCore.
inline constexpr std::uint32_t google = 0x1AE0;       ///< SwiftShader.
inline constexpr std::uint32_t huawei = 0x19E5;       ///< Maleoon.
inline constexpr std::uint32_t imagination = 0x1010;  ///< PowerVR.
inline constexpr std::uint32_t intel = 0x8086;        ///< UHD, Iris and Arc.
inline constexpr std::uint32_t mesa = 0x10005;        ///< Lavapipe.
inline constexpr std::uint32_t microsoft = 0x1414;    ///< WARP, through Dozen.
inline constexpr std::uint32_t nvidia = 0x10DE;       ///< GeForce and Tegra.
inline constexpr std::uint32_t qualcomm = 0x5143;     ///< Adreno.
inline constexpr std::uint32_t samsung = 0x144D;      ///< Xclipse.
}  // namespace vendor

/// A driver's version.
/// As the vendor writes it: 512.502.0 for Qualcomm, 38.1.0 for Arm's r38p1. Compare only versions of one driver.
struct DriverVersion {
  std::uint32_t major = 0;  ///< The first part.
  std::uint32_t minor = 0;  ///< The second.
  std::uint32_t patch = 0;  ///< The third.
  std::uint32_t build = 0;  ///< The fourth, which NVIDIA's have.
  /// Early Qualcomm and Arm drivers give a number with no order. It is kept here with the rest at 0, so that it ranks
  /// below every real version.
  std::uint32_t opaque = 0;

  friend constexpr auto operator<=>(const DriverVersion&, const DriverVersion&) = default;
};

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

/// With dots, or as "early build" and its number.
[[nodiscard]] std::string to_string(const DriverVersion& version);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/driver_version.ipp"
#endif
