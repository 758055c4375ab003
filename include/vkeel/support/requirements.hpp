// The floor below which an application does not want Vulkan at all. Start from a preset, or from nothing:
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

/// The floor below which an application does not want Vulkan.
/// The default accepts any working device. It owns nothing: the profiles and rules must outlive start-up.
struct Requirements {
  /// The usable version must reach it. A patch number is compared with the device's.
  Version min_version{1, 0};

  /// From the most demanding to the least. One must be met. The first that is met has its extensions and features
  /// enabled, and `Enabled::tier` tells which it was. End with `&profiles::none` to refuse no device.
  std::span<const Profile* const> tiers{};
  /// Also enable the robust buffer and image access that a profile names, which slows every access.
  bool robustness = false;
  /// Tried in order and before `android_rules`, on every system.
  std::span<const DriverRule> rules{};

  // These count on Android alone, so that one source also runs on a desktop.
  int android_api_level = 0;                    ///< The lowest.
  const Profile* android_profile = nullptr;     ///< It must be met, and is enabled, whatever the tier.
  std::span<const DriverRule> android_rules{};  ///< Tried after `rules`.
};

/// Android 10, Vulkan 1.1, the 2022 profile, and none of the drivers that are known to be bad.
inline constexpr Requirements android_recommended{.min_version = {1, 1},
                                                  .android_api_level = 29,
                                                  .android_profile = &profiles::android_2022,
                                                  .android_rules = detail::android_driver_rules};

/// The same without two demands of the profile that a game can do without: `VK_GOOGLE_display_timing`, and linear
/// tiling of compressed formats.
inline constexpr Requirements android_broad{.min_version = {1, 1},
                                            .android_api_level = 29,
                                            .android_profile = &detail::broad_profile,
                                            .android_rules = detail::android_driver_rules};

/// Any phone that has Vulkan, but for the drivers that are known to be bad.
inline constexpr Requirements android_legacy{
    .min_version = {1, 0, 3}, .android_api_level = 24, .android_rules = detail::android_driver_rules};

}  // namespace vkeel
