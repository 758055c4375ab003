#pragma once

#include "../quirks.hpp"
#include "begin.ipp"

namespace vkeel {

VKEEL_INLINE Quirks find_quirks(const SystemFacts& system, const DeviceIdentity& driver,
                                const QuirkOverrides& overrides) {
  Quirks found;
  for (const detail::KnownQuirk& each : known_quirks) {
    const bool applies = each.scope.includes(system.android_api_level, driver) && !overrides.absent.has(each.quirk);
    found.set(each.quirk, applies || overrides.present.has(each.quirk));
  }
  return found;
}

}  // namespace vkeel

#include "end.ipp"
