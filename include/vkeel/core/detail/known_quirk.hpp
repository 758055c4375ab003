// A row of `known_quirks`.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "../device_identity.hpp"

namespace vkeel {
enum class Quirk : unsigned char;
}

namespace vkeel::detail {

/// The systems that have a quirk: those that meet each condition that is not 0.
struct QuirkScope {
  int first_api_level = 0;           ///< Android's, so no other system meets either.
  int last_api_level = 0;            ///< The last that has it.
  std::uint32_t vendor_id = 0;       ///< Only this vendor's GPUs.
  std::uint32_t driver_version = 0;  ///< Only this version, still packed.
  std::uint32_t driver_id = 0;       ///< Only this `VkDriverId`.
  bool not_on_android = false;       ///< Every system but Android.

  /// Whether this system and driver are among them. Off Android there is no API level.
  [[nodiscard]] bool includes(std::optional<int> api_level, const DeviceIdentity& driver) const {
    if (first_api_level != 0 && (!api_level || *api_level < first_api_level)) return false;
    if (last_api_level != 0 && (!api_level || *api_level > last_api_level)) return false;
    if (not_on_android && api_level) return false;
    if (driver_version != 0 && driver_version != driver.driver_version) return false;
    if (driver_id != 0 && driver_id != driver.driver_id) return false;
    return vendor_id == 0 || vendor_id == driver.vendor_id;
  }
};

struct KnownQuirk {
  Quirk quirk{};               ///< Which it is.
  std::string_view name{};     ///< The enumerator's, which never changes.
  QuirkScope scope{};          ///< Where it holds.
  std::string_view symptom{};  ///< What would happen without the remedy.
  std::string_view remedy{};   ///< What vkeel does about it.
  std::string_view source{};   ///< A function of AOSP's frameworks/native, or a public report.
};

}  // namespace vkeel::detail
