// A snapshot of one device's capabilities. `read_capabilities` reads it from a live device, and `load_report` in
// extras/json_report.hpp reads it from a saved report.
#pragma once

#include <cstdint>
#include <string_view>

#include "../core/device_identity.hpp"
#include "../core/version.hpp"
#include "detail/recorded.hpp"

namespace vkeel {

/// A snapshot of one device's capabilities, as a plain value.
/// An item that the snapshot does not record is unknown, which differs from unmet.
struct Capabilities {
  DeviceIdentity identity{};    ///< The identity of the device and its driver.
  detail::Recorded recorded{};  ///< Extensions, queues, features, properties and formats, for `check_profile`.

  /// Returns true if the snapshot lists an extension with exactly this name.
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
