#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "../../support/detail/implied.hpp"
#include "../json_report.hpp"
#include "json_database.hpp"
#include "json_values.hpp"
#include "json_vkjson.hpp"

namespace vkeel {

namespace detail {

/// A block lists the instance extensions if it is named for them, or has the one that every window system needs.
/// vkeel's own reports never mix the two kinds.
inline void read_extensions(const Node& section, bool instance_block, bool is_own, Capabilities& device) {
  const bool mixed = !is_own && section->contains("VK_KHR_surface");
  section.each_member([&](const Node& extension) {
    const KnownExtension* known = find_known(known_extensions, extension.key());
    const bool is_instance = instance_block || (mixed && known != nullptr && known->is_instance);
    (is_instance ? device.recorded.instance_extensions : device.recorded.device_extensions)
        .emplace_back(extension.key());
  });
  if (instance_block || mixed) device.recorded.lists_instance_extensions = true;
}

inline void read_report_block(const Node& block, bool is_own, Capabilities& device) {
  Recorded& recorded = device.recorded;
  const auto keep = [&](std::string_view /*owner*/, const KnownMember& member, const Value& value) {
    recorded.facts[member.place.key()] = value;
  };
  block.with("extensions",
             [&](const Node& section) { read_extensions(section, block.key() == "instance", is_own, device); });
  block.with("features", [&](const Node& section) { read_structs(section, Kind::feature, as_report, keep); });
  block.with("properties", [&](const Node& section) {
    read_structs(section, Kind::property, as_report, keep);
    section.each_member([&](const Node& structure) {
      if (structure->is_object()) read_names(structure, device.identity);
    });
  });
  block.with("formats", [&](const Node& section) {
    read_formats(section, as_report, [&](const KnownFormat& format, const Value& features, bool wide) {
      for (std::size_t i = 0; i < features.size(); ++i) recorded.formats[format.format][i] |= features[i];
      recorded.wide_formats = recorded.wide_formats || wide;
    });
  });
  block.with("queueFamiliesProperties", [&](const Node& section) {
    section.each_element(
        [&](const Node& entry) { device.recorded.queue_families.push_back(read_queue_family(entry, as_report)); });
  });
}

/// The database's exports are labelled "MODEL driver 36.0.0 on Android 13.0", or "MODEL, GPU, Android 13.0".
inline void read_export_label(std::string_view label, DeviceReport& report) {
  constexpr std::string_view android = " Android ";
  if (const std::size_t at = label.rfind(android); at != std::string_view::npos) {
    set_android_version(label.substr(at + android.size()), report);
    report.model = label.substr(0, (std::min)({label.find(" driver "), label.find(", "), at}));
  } else if (label.find(" driver ") < label.rfind(" on ")) {
    report.is_android = false;
  }
}

inline void read_profiles_layout(const Node& root, DeviceReport& report) {
  bool is_own = false;
  root.with("profiles", [&](const Node& profiles) {
    if (profiles->size() > 1)
      profiles.fail({"there are ", profiles->size(), ", so it is a profile and not a device report"});
    profiles.each_member([&](const Node& profile) {
      is_own = profile.key() == "VP_VKEEL_report";
      profile.with("version", [&](const Node& format) {
        if (!is_own || *format == report_format) return;
        format.fail({"this report is from a later release of vkeel, or damaged: the format must be ", report_format});
      });
      profile.with("api-version", [&](const Node& node) { report.device.identity.api_version = read_version(node); });
      profile.with("label", [&](const Node& label) {
        if (profile.key().starts_with("VP_GPUINFO_") && label->is_string()) read_export_label(label.string(), report);
      });
    });
  });
  root.with("capabilities", [&](const Node& blocks) {
    blocks.each_member([&](const Node& block) { read_report_block(block, is_own, report.device); });
  });
  const bool has_androids_parts = contains(report.device.recorded.instance_extensions, "VK_KHR_android_surface") ||
                                  report.device.has_extension("VK_ANDROID_external_memory_android_hardware_buffer");
  if (has_androids_parts && !report.is_android) report.is_android = true;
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

/// `name` stands in messages.
[[nodiscard]] inline Result<DeviceReport> parse_device_report(std::string_view json,
                                                              std::string_view name = "the report") {
  const Result<Json> document = parse_json(json, name, nullptr);
  if (!document) return document.error();
  std::string mistake;
  const Node root{*document, mistake};
  DeviceReport report{.device = {.recorded = {.all_base_formats = true}}};
  if (root->contains("profiles") && root->contains("capabilities")) {
    read_profiles_layout(root, report);
  } else if (root->contains("environment") && root->contains("properties")) {
    read_database_report(root, report);
  } else if (root->contains("devices")) {
    read_vkjson(root, report);
  } else if (root->is_object() && root->empty()) {
    mistake = "it is {}, which `cmd gpu vkjson` prints where there is no working Vulkan";
  } else {
    mistake = "it is not in the Vulkan Profiles layout, the Vulkan Hardware Database's, or that of `cmd gpu vkjson`";
  }
  complete_identity(report.device);
  add_implied_feature(report.device);
  const DeviceIdentity& identity = report.device.identity;
  if (mistake.empty() && !identity.vendor_id && identity.name.empty()) {
    mistake = "it names no device and no vendor, so it is a profile and not a device report";
  }
  if (mistake.empty() && identity.api_version == Version{}) mistake = "it has no Vulkan version";
  if (!mistake.empty()) return refusal(ErrorCode::bad_data, {name, ": ", mistake});
  return report;
}

}  // namespace detail

inline Result<DeviceReport> load_device_report(const std::string& path) {
  const Result<std::string> json = detail::read_file(path, detail::largest_json);
  if (!json) return json.error();
  return detail::parse_device_report(*json, path);
}

inline Result<Capabilities> load_report(const std::string& path) {
  Result<DeviceReport> report = load_device_report(path);
  if (!report) return report.error();
  return std::move(report->device);
}

}  // namespace vkeel
