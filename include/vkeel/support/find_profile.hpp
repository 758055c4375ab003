// The built-in profiles by their official names.
#pragma once

#include "profiles/all.hpp"

namespace vkeel {

/// Null if there is none of that name. A program that calls it at run time holds every built-in profile.
[[nodiscard]] constexpr const Profile* find_profile(std::string_view name,
                                                    std::span<const Profile* const> among = profiles::all) {
  for (const Profile* profile : among) {
    if (profile->name == name) return profile;
  }
  return nullptr;
}

}  // namespace vkeel
