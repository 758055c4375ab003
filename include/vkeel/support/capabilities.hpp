// A snapshot of what one device can do. `read_capabilities` takes one from a live device, and `load_report` in
// extras/json_report.hpp from a saved report.
#pragma once

#include <cstdint>
#include <string_view>

#include "../core/device_identity.hpp"
#include "../core/version.hpp"
#include "detail/recorded.hpp"

namespace vkeel {

/// A snapshot of what one device can do.
/// A plain value. What it does not record is unknown, which is not the same as unmet.
struct Capabilities {
  DeviceIdentity identity{};    ///< Which device and driver it is.
  detail::Recorded recorded{};  ///< Extensions, queues, features, properties and formats, for `check_profile`.

  /// Whether it is listed by that name.
  [[nodiscard]] bool has_extension(std::string_view name) const;
};

namespace detail {
/// Whether the device has one of the versions or extensions in a list such as "1.2|VK_KHR_timeline_semaphore".
/// Versions above `ceiling` do not count.
[[nodiscard]] bool provides(const Capabilities& device, std::string_view providers,
                            Version ceiling = Version::unpack(UINT32_MAX));
}  // namespace detail

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/capabilities.ipp"
#endif
