// A report as the Vulkan Hardware Database stores it, from its layout 1.4 of 2017 to 4.0.
#pragma once

#include "../json_report.hpp"
#include "json_flat.hpp"

namespace vkeel::detail {

/// Takes "13.0", "7.1.2_r33", and a preview's letter. Anything else leaves the version unknown.
inline void set_android_version(std::string_view version, DeviceReport& report) {
  report.is_android = true;
  const bool is_preview = version.size() == 1 && version[0] >= 'M' && version[0] <= 'V';
  const int major = is_preview ? version[0] - 'M' + 6 : whole_number<std::uint8_t>(take(version, '.')).value_or(0);
  if (major < 5) return;
  const bool is_point_release = version.starts_with('1') && (major == 5 || major == 7 || major == 8 || major == 12);
  constexpr int early_levels[] = {21, 23, 24, 26, 28, 29, 30, 31};  // Of Android 5 to 12.
  report.api_level = (major <= 12 ? early_levels[major - 5] : major + 20) + (is_point_release ? 1 : 0);
  report.android_version = text({major, is_point_release ? ".1" : ""});
}

inline void read_database_system(const Node& root, DeviceReport& report) {
  root.with("environment", [&](const Node& system) {
    system.with("name", [&](const Node& name) { report.is_android = name.string() == "android"; });
    system.with("version", [&](const Node& version) {
      if (report.is_android == true) set_android_version(version.string(), report);
    });
  });
  root.with("platformdetails", [&](const Node& details) {
    if (details->empty()) return;
    details.with("android.ProductManufacturer", [&](const Node& maker) { report.maker = maker.string(); });
    details.with("android.ProductModel", [&](const Node& model) { report.model = model.string(); });
  });
  if (!report.model.empty() || report.is_android != true) return;
  root.with("properties", [&](const Node& properties) {
    properties.with("displayName", [&](const Node& name) {
      report.maker.clear();
      report.model = name.string();
    });
  });
}

/// One element of a list under "extended".
inline void read_extended_member(const Node& entry, Capabilities& device) {
  std::string_view extension;
  std::string_view name;
  entry.with("extension", [&](const Node& node) { extension = node.string(); });
  entry.with("name", [&](const Node& node) { name = node.string(); });
  const auto keep = [&](const Node& value) {
    keep_if_sound(find_member_of(extension, name), *value, device);
    if (extension != "VK_KHR_driver_properties" || !value->is_string()) return;
    if (name == "driverName") device.identity.driver_name = value.string();
    if (name == "driverInfo") device.identity.driver_info = value.string();
  };
  entry.with("supported", keep);
  entry.with("value", keep);
}

inline void read_database_report(const Node& root, DeviceReport& report) {
  Capabilities& device = report.device;
  read_database_system(root, report);
  // First, since the core structs are written with more care, and so should win.
  root.with("extended", [&](const Node& extended) {
    for (const char* list : {"devicefeatures2", "deviceproperties2"}) {
      extended.with(list, [&](const Node& entries) {
        entries.each_element([&](const Node& entry) { read_extended_member(entry, device); });
      });
    }
  });
  read_flat_device(root, device);
  root.with("properties", [&](const Node& properties) {
    properties.with("subgroupProperties",
                    [&](const Node& part) { read_flat_struct(part, "VkPhysicalDeviceSubgroupProperties", device); });
  });
  root.with("instance", [&](const Node& instance) { read_instance_extensions(instance, device); });
}

}  // namespace vkeel::detail
