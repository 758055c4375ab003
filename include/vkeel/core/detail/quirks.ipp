#pragma once

#include "../quirks.hpp"
#include "begin.ipp"

namespace vkeel {

VKEEL_INLINE Quirks find_quirks(const SystemFacts& system, const DeviceIdentity& driver,
                                const QuirkOverrides& overrides) {
  Quirks found = overrides.present;
  for (const detail::KnownQuirk& each : known_quirks) {
    const bool applies = each.scope.includes(system.android_api_level, driver) && !overrides.absent.has(each.quirk);
    if (applies) found |= {each.quirk};
  }
  return found;
}

}  // namespace vkeel

#include "end.ipp"
