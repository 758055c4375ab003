// A snapshot of what one device can do. `read_capabilities` takes one from a live device, and `load_report` in
// extras/json_report.hpp from a saved report.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../core/device_identity.hpp"
#include "../core/version.hpp"
#include "detail/recorded.hpp"

namespace vkeel {

/// A snapshot of what one device can do.
/// A plain value. What it does not record is unknown, which is not the same as unmet.
struct Capabilities {
  DeviceIdentity identity{};                     ///< Which device and driver it is.
  std::vector<std::string> device_extensions{};  ///< All that it offers.
  /// All that the system offers, if `lists_instance_extensions`.
  std::vector<std::string> instance_extensions{};
  bool lists_instance_extensions = false;                 ///< `vulkaninfo --json` and gpuinfo.org's exports do not.
  std::vector<VkQueueFamilyProperties> queue_families{};  ///< Empty if they are not known.
  detail::Recorded recorded{};                            ///< Features, properties and formats, for `check_profile`.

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
