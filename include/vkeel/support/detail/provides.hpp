// Whether a device has what a table names.
#pragma once

#include <optional>
#include <string_view>

#include "../../core/detail/strings.hpp"
#include "../capabilities.hpp"

namespace vkeel::detail {

/// Whether the device has one of the versions or extensions in a list such as "1.2|VK_KHR_timeline_semaphore".
/// Versions above `ceiling` do not count.
[[nodiscard]] inline bool provides(const Capabilities& device, std::string_view providers, Version ceiling = {99}) {
  while (!providers.empty()) {
    const std::string_view term = take(providers, '|');
    const std::optional<Version> version = version_term(term);
    if (version ? *version <= device.identity.api_version && *version <= ceiling : device.has_extension(term))
      return true;
  }
  return false;
}

}  // namespace vkeel::detail
