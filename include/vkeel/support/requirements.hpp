// The minimum that a device must meet to get Vulkan. Start from a preset, or from the empty default:
//
//   vkeel::Requirements needs = vkeel::android_recommended;
//   needs.tiers = our_tiers;
#pragma once

#include <span>

#include "../core/version.hpp"
#include "detail/android_rules.hpp"
#include "detail/broad_profile.hpp"
#include "profiles/android_2022.hpp"

namespace vkeel {

/// The minimum that a device must meet to get Vulkan.
/// The default accepts any working device. The struct owns nothing, so the profiles and rules must outlive start-up.
struct Requirements {
  /// The minimum usable Vulkan version. A patch number is compared with the device's.
  Version min_version{1, 0};

  /// Quality tiers, from the most demanding to the least. A device must meet one. vkeel enables the extensions and
  /// features of the first that is met, and stores its index in `Enabled::tier`. End with `&profiles::none` to accept
  /// any device.
  std::span<const Profile* const> tiers{};
  /// Whether to enable the robust buffer and image access that a profile names. Robustness slows every access.
  bool robustness = false;
  /// Your own driver deny list. vkeel tries these rules in order, before `android_rules`, on every system.
  std::span<const DriverRule> rules{};

  // These members apply only on Android, so the same source also runs on a desktop.
  int android_api_level = 0;                    ///< The minimum Android API level.
  const Profile* android_profile = nullptr;     ///< A profile that is required and enabled for every tier.
  std::span<const DriverRule> android_rules{};  ///< The deny list that is tried after `rules`.
};

/// A preset that requires Android 10, Vulkan 1.1 and the Android Baseline 2022 profile, with the built-in deny list.
inline constexpr Requirements android_recommended{.min_version = {1, 1},
                                                  .android_api_level = 29,
                                                  .android_profile = &profiles::android_2022,
                                                  .android_rules = detail::android_driver_rules};

/// A preset like `android_recommended` that does not require `VK_GOOGLE_display_timing` or linear tiling of compressed
/// formats.
inline constexpr Requirements android_broad{.min_version = {1, 1},
                                            .android_api_level = 29,
                                            .android_profile = &detail::broad_profile,
                                            .android_rules = detail::android_driver_rules};

/// A preset that requires Android 7 and Vulkan 1.0.3, with the built-in deny list. The list refuses many older phones,
/// so keep an OpenGL ES renderer for them.
inline constexpr Requirements android_legacy{
    .min_version = {1, 0, 3}, .android_api_level = 24, .android_rules = detail::android_driver_rules};

}  // namespace vkeel
