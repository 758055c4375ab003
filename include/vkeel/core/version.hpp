// Version numbers, and the choice of the Vulkan version that a program may use:
//
//   constexpr auto usable = vkeel::negotiate_version({.loader = {1, 3}, .device = {1, 1, 128}, .app = {1, 4}});
#pragma once

#include <compare>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>

#include "detail/needs_cpp20.hpp"

namespace vkeel {

/// A version number. Comparisons include the patch number.
struct Version {
  std::uint32_t major = 0;  ///< The 1 of 1.3.204.
  std::uint32_t minor = 0;  ///< The 3 of 1.3.204.
  std::uint32_t patch = 0;  ///< The 204 of 1.3.204.

  /// Unpacks an `apiVersion`. Driver versions are packed in other ways.
  [[nodiscard]] static constexpr Version unpack(std::uint32_t packed) {
    return {(packed >> 22U) & 0x7FU, (packed >> 12U) & 0x3FFU, packed & 0xFFFU};
  }
  /// Returns the version packed as an `apiVersion`.
  [[nodiscard]] constexpr std::uint32_t packed() const { return (major << 22U) | (minor << 12U) | patch; }
  /// Returns the version with the patch number set to 0.
  [[nodiscard]] constexpr Version without_patch() const { return {major, minor, 0}; }

  friend constexpr auto operator<=>(const Version&, const Version&) = default;
};

/// Returns a string such as "1.3", or "1.3.128" if there is a patch number.
[[nodiscard]] inline std::string to_string(Version version) {
  char text[36];
  std::snprintf(text, sizeof text, version.patch != 0 ? "%u.%u.%u" : "%u.%u", version.major, version.minor,
                version.patch);
  return text;
}

/// vkeel's own version. CMake and Meson read it from this line.
inline constexpr Version library_version{0, 2, 0};

/// The versions that limit which Vulkan version a program may use.
struct VersionLimits {
  Version loader{1, 0};                    ///< The result of `vkEnumerateInstanceVersion`, or 1.0 if it is missing.
  Version device{1, 0};                    ///< `VkPhysicalDeviceProperties::apiVersion`.
  Version app{1, 0};                       ///< The highest version the application is written for.
  std::optional<int> android_api_level{};  ///< The Android API level. Empty on other systems.
};

/// Returns the lowest of the loader's, the device's and the application's versions, without the patch number.
///
/// On Android the result is rounded down to a version that the platform supports at that API level: 1.0 from 24, 1.1
/// from 29, 1.3 from 33, 1.4 from 36, and never 1.2. Below API level 24 there is no Vulkan, and the result is 0.0.
[[nodiscard]] constexpr Version negotiate_version(const VersionLimits& limits) {
  Version lowest = limits.loader < limits.device ? limits.loader : limits.device;
  if (limits.app < lowest) lowest = limits.app;
  if (!limits.android_api_level) return lowest.without_patch();

  const int level = *limits.android_api_level;
  if (level >= 36 && lowest >= Version{1, 4}) return {1, 4};
  if (level >= 33 && lowest >= Version{1, 3}) return {1, 3};
  if (level >= 29 && lowest >= Version{1, 1}) return {1, 1};
  if (level >= 24 && lowest >= Version{1, 0}) return {1, 0};
  return {};
}

}  // namespace vkeel
