// Rules that deny or allow Vulkan on a device, as data. The first rule that matches decides.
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

/// What a `DriverRule` does where it matches.
enum class RuleEffect : unsigned char {
  deny,   ///< Refuses the device, and ends the search.
  allow,  ///< Ends the search. The version and the profiles must still be met.
  /// Keeps the GPU, leaves off the optional extensions and features that `extras` names, and sets `quirks`. The
  /// search goes on.
  without,
};

/// Denies or allows Vulkan on the devices that it matches.
/// It matches when every condition that is set holds. Its text is not copied.
///
/// A pattern must match the whole text, in the same case. `*` is any text, `?` any character, `[a-f01]` one of a set,
/// `[^7]` or `[!7]` any character outside one, and `|` separates alternatives.
struct DriverRule {
  RuleEffect effect = RuleEffect::deny;  ///< What it does where it matches.
  std::string_view reason{};             ///< For messages and statistics.

  // Conditions on the device, which need a Vulkan instance.
  std::optional<std::uint32_t> vendor_id{};    ///< See `vkeel::vendor`.
  std::optional<std::uint32_t> device_id{};    ///< Its `deviceID`.
  std::string_view name{};                     ///< A pattern for `deviceName`.
  std::optional<VkPhysicalDeviceType> type{};  ///< Its `deviceType`.
  /// Mesa's Turnip and PanVK have the hardware's vendor but versions of their own. False leaves them out.
  std::optional<bool> mesa{};
  std::optional<DriverVersion> driver_from{};   ///< This version or later.
  std::optional<DriverVersion> driver_below{};  ///< Any version before this.

  // Conditions on Android. A rule with no others is applied before the first Vulkan call.
  std::optional<int> api_level_from{};     ///< This level or later.
  std::optional<int> api_level_below{};    ///< Any level before this.
  std::string_view property{};             ///< A system property's name.
  std::string_view property_value = "?*";  ///< A pattern. By default, the property need only be set.

  /// For `RuleEffect::without`: a pattern such as "VK_KHR_present_wait*|timelineSemaphore".
  std::string_view extras{};

  /// A condition on the device: a pattern for `driverInfo`, which on some Mali phones alone tells builds apart.
  std::string_view driver_info{};
  /// For `RuleEffect::without`: switches for the device that matches, beside those of `ContextOptions::quirks`.
  QuirkOverrides quirks{};
};

/// Among an application's own rules, it admits a software driver on Android, as tests need.
inline constexpr DriverRule allow_software_rendering{
    .effect = RuleEffect::allow, .reason = "software rendering is allowed", .type = VK_PHYSICAL_DEVICE_TYPE_CPU};

}  // namespace vkeel
