// Whether a device meets a profile, and every reason why not.
//
//   const vkeel::ProfileCheck check = vkeel::check_profile(capabilities, vkeel::profiles::android_2022);
//   for (const vkeel::ProfileGap& gap : check.unmet) log(to_string(gap));
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "capabilities.hpp"
#include "profile.hpp"

namespace vkeel {

/// From best to worst.
enum class ProfileResult : unsigned char {
  pass,     ///< Every item is met.
  unknown,  ///< Nothing is unmet, but the snapshot is silent on something.
  fail,     ///< Some item is unmet.
};

/// A requirement that is unmet, or of which nothing is known.
struct ProfileGap {
  /// Such as "api-version", "extension:VK_KHR_swapchain", "feature:VkPhysicalDeviceFeatures.shaderInt16",
  /// "format:VK_FORMAT_R8_UNORM.optimalTilingFeatures" or "one-of:first|second".
  std::string item{};
  std::string needed{};            ///< The profile's value, in words.
  std::string found{};             ///< The device's; "none" or "no record" if it has none.
  std::uint64_t missing_bits = 0;  ///< For a set of flags.
};

/// The answer of `check_profile`.
/// Each item stands once in a list, also when it is inherited.
struct ProfileCheck {
  ProfileResult result = ProfileResult::pass;  ///< The worst of any item.
  std::vector<ProfileGap> unmet{};             ///< What the device is known to lack.
  std::vector<ProfileGap> unknown{};           ///< What the snapshot is silent on.
};

/// The enumerator's name.
[[nodiscard]] constexpr const char* to_string(ProfileResult result) {
  if (result == ProfileResult::unknown) return "unknown";
  return result == ProfileResult::pass ? "pass" : "fail";
}

/// One line, with the item and both values.
[[nodiscard]] std::string to_string(const ProfileGap& gap);

/// It makes no Vulkan call, and does not depend on the Vulkan headers in use.
[[nodiscard]] ProfileCheck check_profile(const Capabilities& device, const Profile& profile);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/profile_check.ipp"
#endif
