// Whether Android makes an activity again when its window changes size. It follows AOSP's ActivityRecord and
// SizeConfigurationBuckets.
#pragma once

#include <algorithm>
#include <sstream>
#include <string>

#include "../model/window.hpp"

namespace phone {

/// `handled` is the manifest's `android:configChanges`, or null if there is no manifest.
///
/// A change of size counts only if it crosses a size for which the app has resources. The app is taken to have none of
/// its own. A GameActivity has AppCompat's, which are for a height of 720 dp and a smallest width of 600 dp.
inline bool is_relaunched(const char* handled, Size from, Size to, bool has_app_compat) {
  if (handled == nullptr) return false;
  const auto is_unhandled = [&](const char* change) {
    std::string names = handled;
    std::ranges::replace(names, '|', ' ');
    std::istringstream words{names};
    for (std::string word; words >> word;) {
      if (word == change || word == "allKnown" || word == "resourcesUnused") return false;
    }
    return true;
  };
  const auto crosses = [&](std::uint32_t before, std::uint32_t after, std::uint32_t dp) {
    const std::uint32_t pixels = dp * 420 / 160;  // The density is AConfiguration's.
    return has_app_compat && (before < pixels) != (after < pixels);
  };
  return ((from.width > from.height) != (to.width > to.height) && is_unhandled("orientation")) ||
         (crosses(from.height, to.height, 720) && is_unhandled("screenSize")) ||
         (crosses(std::min(from.width, from.height), std::min(to.width, to.height), 600) &&
          is_unhandled("smallestScreenSize"));
}

}  // namespace phone
