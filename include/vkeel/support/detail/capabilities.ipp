#pragma once

#include "../../core/detail/begin.ipp"
#include "../../core/detail/strings.hpp"
#include "../capabilities.hpp"

namespace vkeel {

VKEEL_INLINE bool Capabilities::has_extension(std::string_view name) const {
  return detail::contains(recorded.device_extensions, name) || detail::contains(recorded.instance_extensions, name);
}

VKEEL_INLINE bool detail::provides(const Capabilities& device, std::string_view providers, Version ceiling) {
  while (!providers.empty()) {
    const std::string_view term = take(providers, '|');
    const std::optional<Version> version = version_term(term);
    if (version ? *version <= device.identity.api_version && *version <= ceiling : device.has_extension(term))
      return true;
  }
  return false;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
