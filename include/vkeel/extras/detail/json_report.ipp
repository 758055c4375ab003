#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>

#include "../json_report.hpp"
#include "json_values.hpp"

namespace vkeel {

namespace detail {

/// A block lists the instance extensions if it is named for them, or has the one that every window system needs.
inline void read_extensions(const Node& section, bool instance_block, Capabilities& device) {
  const bool mixed = section->contains("VK_KHR_surface");
  section.each_member([&](const Node& extension) {
    const KnownExtension* known = find_known(known_extensions, extension.key());
    const bool is_instance = instance_block || (mixed && known != nullptr && known->is_instance);
    (is_instance ? device.instance_extensions : device.device_extensions).emplace_back(extension.key());
  });
  if (instance_block || mixed) device.lists_instance_extensions = true;
}

inline void read_names(const Node& properties, DeviceIdentity& identity) {
  properties.each_member([&](const Node& structure) {
    if (!structure->is_object()) return;
    structure.with("deviceName", [&](const Node& name) { identity.name = name.string(); });
    structure.with("driverName", [&](const Node& name) { identity.driver_name = name.string(); });
    structure.with("driverInfo", [&](const Node& info) { identity.driver_info = info.string(); });
  });
}

inline void read_report_block(const Node& block, Capabilities& device) {
  Recorded& recorded = device.recorded;
  const auto keep = [&](std::string_view /*owner*/, const KnownMember& member, const Value& value) {
    recorded.facts[member.place.key()] = value;
  };
  block.with("extensions", [&](const Node& section) { read_extensions(section, block.key() == "instance", device); });
  block.with("features", [&](const Node& section) { read_structs(section, Kind::feature, Reading::report, keep); });
  block.with("properties", [&](const Node& section) {
    read_structs(section, Kind::property, Reading::report, keep);
    read_names(section, device.identity);
  });
  block.with("formats", [&](const Node& section) {
    read_formats(section, Reading::report, [&](const KnownFormat& format, const Value& features, bool wide) {
      for (std::size_t i = 0; i < features.size(); ++i) recorded.formats[format.format][i] |= features[i];
      recorded.wide_formats = recorded.wide_formats || wide;
    });
  });
  block.with("queueFamiliesProperties", [&](const Node& section) {
    section.each_element(
        [&](const Node& entry) { device.queue_families.push_back(read_queue_family(entry, Reading::report)); });
  });
}

inline void complete_identity(Capabilities& device) {
  const auto number = [&](std::string_view name) -> std::optional<std::uint32_t> {
    const Value* found = device.recorded.facts.find(find_fact(Kind::property, name)->place.key());
    return found != nullptr ? std::optional{static_cast<std::uint32_t>((*found)[0])} : std::nullopt;
  };
  DeviceIdentity& identity = device.identity;
  if (const auto version = number("VkPhysicalDeviceProperties.apiVersion"))
    identity.api_version = Version::unpack(*version);
  if (const auto type = number("VkPhysicalDeviceProperties.deviceType"); type && *type <= VK_PHYSICAL_DEVICE_TYPE_CPU) {
    identity.type = static_cast<VkPhysicalDeviceType>(*type);
  }
  identity.vendor_id = number("VkPhysicalDeviceProperties.vendorID");
  identity.device_id = number("VkPhysicalDeviceProperties.deviceID");
  identity.driver_version = number("VkPhysicalDeviceProperties.driverVersion");
  identity.driver_id = number("VkPhysicalDeviceDriverProperties.driverID").value_or(0);
}

}  // namespace detail

inline Result<Capabilities> parse_report(std::string_view json, std::string_view name) {
  const Result<detail::Json> document = detail::parse_profiles_layout(json, name, nullptr);
  if (!document) return document.error();
  std::string mistake;
  const detail::Node root{*document, mistake};
  Capabilities device{.recorded = {.all_base_formats = true}};
  root.with("profiles", [&](const detail::Node& profiles) {
    if (profiles->size() > 1)
      profiles.fail({"there are ", profiles->size(), ", so it is a profile and not a device report"});
    profiles.each_member([&](const detail::Node& profile) {
      profile.with("version", [&](const detail::Node& format) {
        if (profile.key() != "VP_VKEEL_report" || *format == detail::report_format) return;
        format.fail(
            {"this report is from a later release of vkeel, or damaged: the format must be ", detail::report_format});
      });
      profile.with("api-version", [&](const detail::Node& node) { device.identity.api_version = read_version(node); });
    });
  });
  root.with("capabilities", [&](const detail::Node& blocks) {
    blocks.each_member([&](const detail::Node& block) { read_report_block(block, device); });
  });
  detail::complete_identity(device);
  if (mistake.empty() && !device.identity.vendor_id && device.identity.name.empty()) {
    mistake = "it names no device and no vendor, so it is a profile and not a device report";
  }
  if (mistake.empty() && device.identity.api_version == Version{}) mistake = "it gives no Vulkan version";
  if (!mistake.empty()) return detail::refusal(ErrorCode::bad_data, {name, ": ", mistake});
  return device;
}

inline Result<Capabilities> load_report(const std::string& path) {
  const Result<std::string> json = detail::read_file(path, largest_json);
  if (!json) return json.error();
  return parse_report(*json, path);
}

}  // namespace vkeel
