// Which device and driver it is, with the driver's version as its vendor writes it.
#pragma once

#include <vulkan/vulkan_core.h>

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

#include "version.hpp"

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

/// With dots, or as "early build" and its number.
[[nodiscard]] std::string to_string(const DriverVersion& version);

/// Which device and driver it is. Some exporters leave parts out.
struct DeviceIdentity {
  std::string name{};                             ///< Its `deviceName`.
  Version api_version{};                          ///< As the device reports it.
  std::optional<VkPhysicalDeviceType> type{};     ///< Its `deviceType`.
  std::optional<std::uint32_t> vendor_id{};       ///< See `vkeel::vendor`.
  std::optional<std::uint32_t> device_id{};       ///< In the vendor's own numbering.
  std::optional<std::uint32_t> driver_version{};  ///< Packed in the vendor's way: see `driver()`.
  std::uint32_t driver_id = 0;                    ///< A `VkDriverId`; 0 where the device does not say.
  std::string driver_name{};                      ///< Its `driverName`. Empty where the device does not say.
  std::string driver_info{};                      ///< Its `driverInfo`, or empty.

  /// Decoded, if the vendor and the version are known.
  [[nodiscard]] std::optional<DriverVersion> driver() const;
};

namespace detail {
/// Mesa's drivers report the hardware's vendor, and Mesa's release.
[[nodiscard]] bool is_mesa(std::uint32_t driver_id);
}  // namespace detail

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/device_identity.ipp"
#endif
