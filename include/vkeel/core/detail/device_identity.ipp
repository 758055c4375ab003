#pragma once

#include <algorithm>

#include "../device_identity.hpp"
#include "begin.ipp"
#include "strings.hpp"

namespace vkeel {

VKEEL_INLINE bool detail::is_mesa(std::uint32_t driver_id) {
  // RADV, Intel, lavapipe, Turnip, V3DV, PanVK, Venus, Dozen, NVK, PowerVR, Honeykrisp, KosmicKrisp.
  constexpr std::uint32_t ids[] = {3, 6, 13, 18, 19, 20, 22, 23, 24, 25, 26, 28};
  return std::ranges::count(ids, driver_id) != 0;
}

VKEEL_INLINE std::optional<DriverVersion> DeviceIdentity::driver() const {
  if (!vendor_id || !driver_version) return std::nullopt;
  const std::uint32_t packed = *driver_version;
  constexpr std::uint32_t moltenvk = 14;
  const DriverVersion usual{packed >> 22U, packed >> 12U & 0x3FFU, packed & 0xFFFU};
  if (detail::is_mesa(driver_id)) return usual;
  if (driver_id == moltenvk || vendor_id == vendor::apple)
    return DriverVersion{packed / 10000, packed / 100 % 100, packed % 100};
  switch (*vendor_id) {
    case vendor::qualcomm: return usual.major >= 512 ? usual : DriverVersion{.opaque = packed};
    case vendor::arm: return usual.patch == 0 && usual.major <= 100 ? usual : DriverVersion{.opaque = packed};
    case vendor::nvidia:
      return DriverVersion{packed >> 22U, packed >> 14U & 0xFFU, packed >> 6U & 0xFFU, packed & 0x3FU};
    // No release of Mesa has the major number 0, which is how the Windows driver's would read.
    case vendor::intel: return usual.major == 0 ? DriverVersion{packed >> 14U, packed & 0x3FFFU} : usual;
    default: return usual;
  }
}

VKEEL_INLINE std::string to_string(const DriverVersion& version) {
  if (version.opaque != 0) return "early build " + detail::hex(version.opaque);
  std::string text = std::to_string(version.major);
  for (const std::uint32_t part : {version.minor, version.patch}) text.append(".").append(std::to_string(part));
  return version.build == 0 ? text : text.append(".").append(std::to_string(version.build));
}

}  // namespace vkeel

#include "end.ipp"
