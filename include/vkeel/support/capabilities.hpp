// A snapshot of what one device can do. `read_capabilities` takes one from a live device, and `load_report` in
// extras/json_report.hpp from a saved report.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../core/version.hpp"
#include "detail/recorded.hpp"
#include "driver_version.hpp"

namespace vkeel {

/// Which device and driver it is. Some exporters leave parts out.
struct DeviceIdentity {
  std::string name{};                             ///< Its `deviceName`.
  Version api_version{};                          ///< As the device reports it.
  std::optional<VkPhysicalDeviceType> type{};     ///< Its `deviceType`.
  std::optional<std::uint32_t> vendor_id{};       ///< See `vkeel::vendor`.
  std::optional<std::uint32_t> device_id{};       ///< In the vendor's own numbering.
  std::optional<std::uint32_t> driver_version{};  ///< Packed in the vendor's way: see `driver()`.
  std::uint32_t driver_id = 0;                    ///< A `VkDriverId`; 0 where the device does not say.
  std::string driver_name{};                      ///< Its `driverName`. Empty where the device does not say.
  std::string driver_info{};                      ///< Its `driverInfo`, or empty.

  /// Decoded, if the vendor and the version are known.
  [[nodiscard]] std::optional<DriverVersion> driver() const;
};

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
