// A Vulkan profile as plain data. The official profiles are in profiles/. Use need.hpp to write your own.
#pragma once

#include <span>
#include <string_view>

#include "../core/version.hpp"
#include "detail/item.hpp"

namespace vkeel {

/// One requirement of a profile. Create it with a function of `vkeel::need`.
using ProfileItem = detail::Item;

/// One way of meeting a `ProfileChoice`.
struct ProfileOption {
  std::string_view name{};               ///< The option's name in messages.
  std::span<const ProfileItem> items{};  ///< The requirements, which must all be met.
};

/// An either-or group. A device must meet one of the options completely.
struct ProfileChoice {
  std::span<const ProfileOption> options{};  ///< The options. vkeel enables the first that is met.
};

/// The extensions, features, limits and formats that a class of devices has.
/// A profile owns nothing. Any thread may read it.
struct Profile {
  std::string_view name{};                    ///< The name in messages and in `Enabled::profiles`.
  Version api_version{1, 0};                  ///< The minimum Vulkan version. The patch is ignored.
  std::span<const ProfileItem> items{};       ///< The requirements, which must all be met.
  std::span<const ProfileChoice> one_of{};    ///< The either-or groups, which must all be met.
  std::span<const Profile* const> parents{};  ///< The inherited profiles, which must all be met.
};

namespace profiles {
/// The empty profile, which every device meets. Use it as the last tier to accept any device.
inline constexpr Profile none{"none"};
}  // namespace profiles

}  // namespace vkeel
