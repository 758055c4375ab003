// Finds a built-in profile by its official name.
#pragma once

#include "profiles/all.hpp"

namespace vkeel {

/// Returns the profile with this name, or null. A call at run time links every built-in profile into the program.
[[nodiscard]] constexpr const Profile* find_profile(std::string_view name,
                                                    std::span<const Profile* const> among = profiles::all) {
  for (const Profile* profile : among) {
    if (profile->name == name) return profile;
  }
  return nullptr;
}

}  // namespace vkeel
