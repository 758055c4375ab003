#pragma once

#include <array>

#include "../quirks.hpp"
#include "begin.ipp"

namespace vkeel {

namespace detail {

/// Apart from the record, so that a program that never prints its text does not carry it.
inline constexpr auto quirk_scopes = [] {
  std::array<QuirkScope, std::size(known_quirks)> scopes{};
  for (const KnownQuirk& each : known_quirks) scopes[static_cast<std::size_t>(each.quirk)] = each.scope;
  return scopes;
}();

}  // namespace detail

VKEEL_INLINE Quirks find_quirks(const SystemFacts& system, const DeviceIdentity& driver,
                                const QuirkOverrides& overrides) {
  Quirks found = overrides.present;
  for (std::size_t i = 0; i < detail::quirk_scopes.size(); ++i) {
    const auto quirk = static_cast<Quirk>(i);
    if (detail::quirk_scopes[i].includes(system.android_api_level, driver) && !overrides.absent.has(quirk))
      found |= {quirk};
  }
  return found;
}

}  // namespace vkeel

#include "end.ipp"
