// Checks a device against a profile, and lists every unmet requirement.
//
//   const vkeel::ProfileCheck check = vkeel::check_profile(capabilities, vkeel::profiles::android_2022);
//   for (const vkeel::ProfileGap& gap : check.unmet) log(to_string(gap));
//
// - A Vulkan version is met when the major and minor numbers reach it.
// - An extension must be listed by its name. A core version or a successor does not replace it. An instance extension
//   is unknown if the report lists none.
// - A feature must be equal, so false requires false. A property is compared as its limittype in vk.xml says, and IDs
//   and versions must be equal. If the snapshot omits a feature or a property, the item is unknown when the device
//   provides a struct that has it, and otherwise unmet.
// - A format must have every listed bit. A Vulkan 1.0 format that a report omits is unmet. Other omitted formats are
//   treated like features.
// - One queue family must meet a whole entry. The item is unknown if the report lists no family.
// - An either-or group has the result of its best option.
// - A member of VkPhysicalDeviceVulkan1x... and the same member of a promoted struct are one item.
//
// Each item carries its struct's sType and offsets, so the Vulkan headers play no part. A live driver is asked only
// about what it provides and the instance's version allows. If only old headers limit that version, newer core structs
// are queried anyway, which a newer validation layer may report.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "capabilities.hpp"
#include "profile.hpp"

namespace vkeel {

/// The result of a profile check, ordered from best to worst.
enum class ProfileResult : unsigned char {
  pass,     ///< Every item is met.
  unknown,  ///< No item is unmet, but the snapshot does not record every item.
  fail,     ///< Some item is unmet.
};

/// A requirement that is unmet or unknown.
struct ProfileGap {
  /// The requirement's name, such as "api-version", "extension:VK_KHR_swapchain",
  /// "feature:VkPhysicalDeviceFeatures.shaderInt16", "format:VK_FORMAT_R8_UNORM.optimalTilingFeatures" or
  /// "one-of:first|second".
  std::string item{};
  std::string needed{};            ///< The profile's value, in words.
  std::string found{};             ///< The device's value, or "none" or "no record".
  std::uint64_t missing_bits = 0;  ///< The missing bits, if the item is a set of flags.
};

/// The result of `check_profile`.
/// Each item appears once in a list, even if it is also inherited.
struct ProfileCheck {
  ProfileResult result = ProfileResult::pass;  ///< The worst result of any item.
  std::vector<ProfileGap> unmet{};             ///< The items that the device lacks.
  std::vector<ProfileGap> unknown{};           ///< The items that the snapshot does not record.
};

/// Returns the enumerator's name.
[[nodiscard]] constexpr const char* to_string(ProfileResult result) {
  if (result == ProfileResult::unknown) return "unknown";
  return result == ProfileResult::pass ? "pass" : "fail";
}

/// Returns one line with the item, the needed value and the found value.
[[nodiscard]] std::string to_string(const ProfileGap& gap);

/// Checks a snapshot against a profile. Makes no Vulkan call, and does not depend on the version of the Vulkan headers.
[[nodiscard]] ProfileCheck check_profile(const Capabilities& device, const Profile& profile);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/profile_check.ipp"
#endif
