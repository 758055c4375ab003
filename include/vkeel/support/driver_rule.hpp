// The rules of a driver deny list, which deny or allow Vulkan on a device. The first rule that matches decides.
//
//   constexpr vkeel::DriverRule ours[] = {
//       {.reason = "our water shader crashes it", .vendor_id = vkeel::vendor::arm, .driver_below = {{32}}},
//       {.effect = vkeel::RuleEffect::allow, .reason = "tested by us", .name = "Adreno (TM) 540"}};
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "../core/quirks.hpp"
#include "../core/system_facts.hpp"
#include "capabilities.hpp"

namespace vkeel {

/// The effect of a `DriverRule` on a device that it matches.
enum class RuleEffect : unsigned char {
  deny,   ///< Refuses the device, and ends the search.
  allow,  ///< Ends the search. The version and the profiles must still be met.
  /// Keeps the GPU, disables the optional extensions and features that `extras` names, and applies `quirks`. The search
  /// continues.
  without,
};

/// An entry of a driver deny list, which denies or allows Vulkan on the devices that it matches.
/// A rule matches when all of its conditions hold. The rule does not copy its strings.
///
/// A pattern is case-sensitive and must match the whole text. `*` matches any text, `?` any character, `[a-f01]` one
/// character of a set, and `[^7]` or `[!7]` one character outside a set. `|` separates alternatives.
struct DriverRule {
  RuleEffect effect = RuleEffect::deny;  ///< The effect on a matching device.
  std::string_view reason{};             ///< The explanation for messages and statistics.

  // Conditions on the device, which need a Vulkan instance.
  std::optional<std::uint32_t> vendor_id{};    ///< The `vendorID` to match. See `vkeel::vendor`.
  std::optional<std::uint32_t> device_id{};    ///< The `deviceID` to match.
  std::string_view name{};                     ///< A pattern for `deviceName`.
  std::optional<VkPhysicalDeviceType> type{};  ///< The `deviceType` to match.
  /// Whether the driver must be Mesa's. False excludes Turnip and PanVK, which report the hardware's vendor but have
  /// their own version numbers.
  std::optional<bool> mesa{};
  std::optional<DriverVersion> driver_from{};   ///< Matches this driver version and later ones.
  std::optional<DriverVersion> driver_below{};  ///< Matches driver versions below this one.

  // Conditions on Android. A rule with no others is applied before the first Vulkan call.
  std::optional<int> api_level_from{};     ///< Matches this API level and later ones.
  std::optional<int> api_level_below{};    ///< Matches API levels below this one.
  std::string_view property{};             ///< A system property's name.
  std::string_view property_value = "?*";  ///< A pattern for the property's value. By default any value matches.

  /// The extensions and features that `RuleEffect::without` disables, as a pattern such as
  /// "VK_KHR_present_wait*|timelineSemaphore".
  std::string_view extras{};

  /// A pattern for `driverInfo`, which is the only way to distinguish driver builds on some Mali phones.
  std::string_view driver_info{};
  /// The quirks that `RuleEffect::without` forces on or off, in addition to `ContextOptions::quirks`.
  QuirkOverrides quirks{};
};

/// A rule that allows a software driver on Android, for tests. Add it to `Requirements::rules`.
inline constexpr DriverRule allow_software_rendering{
    .effect = RuleEffect::allow, .reason = "software rendering is allowed", .type = VK_PHYSICAL_DEVICE_TYPE_CPU};

}  // namespace vkeel
