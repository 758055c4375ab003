// A Vulkan profile as plain data. The official ones are in profiles/, and need.hpp has the way to write your own.
#pragma once

#include <span>
#include <string_view>

#include "../core/version.hpp"
#include "detail/item.hpp"

namespace vkeel {

/// One requirement. Make it with a function of `vkeel::need`.
using ProfileItem = detail::Item;

/// One way of meeting a `ProfileChoice`.
struct ProfileOption {
  std::string_view name{};               ///< Stands in messages.
  std::span<const ProfileItem> items{};  ///< All must be met.
};

/// One of its options must be met in full.
struct ProfileChoice {
  std::span<const ProfileOption> options{};  ///< The first that is met is enabled.
};

/// What a class of devices has: extensions, features, limits and formats.
/// It owns nothing. Any thread may read it.
struct Profile {
  std::string_view name{};                    ///< Stands in messages, and in `Enabled::profiles`.
  Version api_version{1, 0};                  ///< The patch number plays no part.
  std::span<const ProfileItem> items{};       ///< All must be met.
  std::span<const ProfileChoice> one_of{};    ///< Each must be met in one of its ways.
  std::span<const Profile* const> parents{};  ///< Each must be met too.
};

namespace profiles {
/// Every device meets it, so it makes a last tier that refuses none.
inline constexpr Profile none{"none"};
}  // namespace profiles

}  // namespace vkeel
