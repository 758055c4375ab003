// Identifies a GPU and its driver, and decodes the driver version into the vendor's format.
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

/// A driver version in the vendor's format: 512.502.0 for Qualcomm, or 38.1.0 for Arm's r38p1. Compare only versions of
/// the same driver.
struct DriverVersion {
  std::uint32_t major = 0;  ///< The first part of the version.
  std::uint32_t minor = 0;  ///< The second part of the version.
  std::uint32_t patch = 0;  ///< The third part of the version.
  std::uint32_t build = 0;  ///< The fourth part of the version, which NVIDIA uses.
  /// The unordered number that early Qualcomm and Arm drivers report. The other fields are then 0, so such a driver
  /// ranks below every real version.
  std::uint32_t opaque = 0;

  friend constexpr auto operator<=>(const DriverVersion&, const DriverVersion&) = default;
};

/// Returns the version with dots, or "early build" and the opaque number.
[[nodiscard]] std::string to_string(const DriverVersion& version);

/// The identity of a GPU and its driver. Some report formats omit fields.
struct DeviceIdentity {
  std::string name{};                             ///< The GPU's `deviceName`.
  Version api_version{};                          ///< The Vulkan version that the GPU reports.
  std::optional<VkPhysicalDeviceType> type{};     ///< The GPU's `deviceType`.
  std::optional<std::uint32_t> vendor_id{};       ///< The `vendorID`. `vkeel::vendor` lists known values.
  std::optional<std::uint32_t> device_id{};       ///< The `deviceID`, in the vendor's own numbering.
  std::optional<std::uint32_t> driver_version{};  ///< The packed `driverVersion`. `driver()` decodes it.
  std::uint32_t driver_id = 0;                    ///< A `VkDriverId`, or 0 if the GPU reports none.
  std::string driver_name{};                      ///< The `driverName`, or empty if the GPU reports none.
  std::string driver_info{};                      ///< The `driverInfo`, or empty if the GPU reports none.

  /// Returns the decoded driver version, if the vendor and the packed version are known.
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
