// A snapshot of what one device can do. `read_capabilities` takes one from a live device, and `load_report` in
// extras/json_report.hpp from a saved report.
#pragma once

#include <vulkan/vulkan_core.h>

#include <optional>
#include <string>
#include <vector>

#include "../core/text.hpp"
#include "driver_version.hpp"
#include "fact.hpp"

namespace vkeel {

/// Which device and driver it is. Some exporters leave parts out.
struct DeviceIdentity {
  std::string name{};
  Version api_version{};  ///< As the device reports it.
  std::optional<VkPhysicalDeviceType> type{};
  std::optional<std::uint32_t> vendor_id{};
  std::optional<std::uint32_t> device_id{};
  std::optional<std::uint32_t> driver_version{};  ///< Packed in the vendor's way: see `driver()`.
  std::uint32_t driver_id = 0;                    ///< A `VkDriverId`; 0 where the device does not say.
  std::string driver_name{};
  std::string driver_info{};

  [[nodiscard]] std::optional<DriverVersion> driver() const {
    if (!vendor_id || !driver_version) return std::nullopt;
    return decode_driver_version(*vendor_id, *driver_version, driver_id);
  }
};

namespace detail {

/// Values by number, kept in order.
class ValueTable {
 public:
  struct Entry {
    std::uint64_t key;
    Value value;
  };

  [[nodiscard]] const Value* find(std::uint64_t key) const {
    const std::size_t at = position(key);
    return at < entries_.size() && entries_[at].key == key ? &entries_[at].value : nullptr;
  }
  /// Adds zeros if there is no such entry yet.
  Value& operator[](std::uint64_t key) {
    const std::size_t at = position(key);
    if (at == entries_.size() || entries_[at].key != key) {
      entries_.insert(entries_.begin() + static_cast<std::ptrdiff_t>(at), {key, {}});
    }
    return entries_[at].value;
  }
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

 private:
  [[nodiscard]] std::size_t position(std::uint64_t key) const {
    std::size_t low = 0;
    for (std::size_t high = entries_.size(); low < high;) {
      const std::size_t middle = (low + high) / 2;
      if (entries_[middle].key < key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  std::vector<Entry> entries_;
};

/// The features that `VkFormatProperties` has room for. The rest need `VkFormatProperties3`.
inline constexpr std::uint64_t narrow_format_features = 0x7FFFFFFF;
inline constexpr const char* wide_format_providers = "1.3|VK_KHR_format_feature_flags2";

struct Recorded {
  ValueTable facts{};    ///< By `Place::key`.
  ValueTable formats{};  ///< By `VkFormat`: linear, optimal and buffer features.
  bool wide_formats = false;
  /// Exporters leave out the Vulkan 1.0 formats that a device lacks, so their silence is an answer.
  bool all_base_formats = false;
};

}  // namespace detail

/// A plain value. What it does not record is unknown, which is not the same as unmet.
struct Capabilities {
  DeviceIdentity identity{};
  std::vector<std::string> device_extensions{};
  std::vector<std::string> instance_extensions{};
  bool lists_instance_extensions = false;  ///< `vulkaninfo --json` and gpuinfo.org's exports do not.
  std::vector<VkQueueFamilyProperties> queue_families{};
  detail::Recorded recorded{};  ///< Features, properties and formats, for `check_profile`.

  [[nodiscard]] bool has_extension(std::string_view name) const {
    return detail::contains(device_extensions, name) || detail::contains(instance_extensions, name);
  }
};

namespace detail {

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

}  // namespace detail
}  // namespace vkeel
