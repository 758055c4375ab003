#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "../json_write_report.hpp"
#include "json_values.hpp"

namespace vkeel {

namespace detail {

/// A value that has no name is written as its number.
[[nodiscard]] inline Json enumerant_json(std::uint8_t group, std::uint64_t value, std::string_view prefix = {}) {
  const std::string_view name = enumerant_name(group, value, prefix);
  return name.empty() ? Json(value) : Json(name);
}

[[nodiscard]] inline Json flags_json(std::uint8_t group, std::uint64_t bits, std::string_view prefix = {}) {
  Json names = Json::array();
  for (; bits != 0; bits &= bits - 1) names.push_back(enumerant_json(group, bits & ~(bits - 1), prefix));
  return names;
}

[[nodiscard]] inline Json value_json(const KnownMember& member, const Value& value) {
  const Type type = member.place.type;
  if (is_mask(type)) return flags_json(member.group, value[0]);
  if (type == Type::name) return enumerant_json(member.group, value[0]);
  if (type == Type::boolean) return value[0] != 0;
  Json elements = Json::array();
  for (const std::uint64_t element : std::span{value}.first(member.place.count)) {
    // JSON has no infinity, which some drivers give as a limit.
    constexpr float most = (std::numeric_limits<float>::max)();
    const float real = std::isnan(to_real(element)) ? 0 : std::clamp(to_real(element), -most, most);
    const Json whole = is_signed(type) ? Json(static_cast<std::int64_t>(element)) : Json(element);
    elements.push_back(type == Type::real ? Json(real) : whole);
  }
  return member.place.count == 1 ? elements[0] : elements;
}

inline void write_facts(const Capabilities& device, Json& block) {
  for (const KnownStruct& owner : known_structs) {
    // From "VkPhysicalDeviceVulkan11" on, each struct needs Vulkan 1.2 or its own version.
    constexpr std::string_view summary = "VkPhysicalDeviceVulkan1";
    const auto minor =
        static_cast<std::uint32_t>(owner.name.starts_with(summary) ? owner.name[summary.size()] - '0' : 0);
    if (owner.is_alias || (minor != 0 && device.identity.api_version < Version{1, (std::max)(minor, 2U)})) continue;
    for (const KnownMember& member : members_of(owner)) {
      const Value* value = device.recorded.facts.find(member.place.key());
      if (value == nullptr) continue;
      Json* place = &block[owner.holds_features ? "features" : "properties"][owner.name];
      for (std::string_view path = member.name; !path.empty();) place = &(*place)[take(path, '.')];
      *place = value_json(member, *value);
    }
  }
}

inline void write_identity(const DeviceIdentity& identity, Json& properties) {
  Json& base = properties["VkPhysicalDeviceProperties"];
  base["deviceName"] = identity.name;
  base["apiVersion"] = identity.api_version.packed();
  if (identity.vendor_id) base["vendorID"] = *identity.vendor_id;
  if (identity.device_id) base["deviceID"] = *identity.device_id;
  if (identity.driver_version) base["driverVersion"] = *identity.driver_version;
  const auto named = [](std::string_view member, std::uint32_t value) {
    return value_json(*find_fact(Kind::property, member), {value});
  };
  if (identity.type) base["deviceType"] = named("VkPhysicalDeviceProperties.deviceType", *identity.type);
  if (identity.driver_id == 0) return;
  Json& driver = properties["VkPhysicalDeviceDriverProperties"];
  driver["driverID"] = named("VkPhysicalDeviceDriverProperties.driverID", identity.driver_id);
  driver["driverName"] = identity.driver_name;
  driver["driverInfo"] = identity.driver_info;
}

inline void write_formats(const Recorded& recorded, Json& formats) {
  for (const ValueTable::Entry& entry : recorded.formats.entries()) {
    const KnownFormat* known = find_format(static_cast<std::uint32_t>(entry.key));
    for (std::size_t tiling = 0; known != nullptr && tiling < entry.value.size(); ++tiling) {
      Json& format = formats[known->name];
      const std::uint64_t bits = entry.value[tiling];
      format["VkFormatProperties"][tiling_names[tiling]] =
          flags_json(format_feature_group, bits & narrow_format_features);
      if (!recorded.wide_formats) continue;
      format["VkFormatProperties3"][tiling_names[tiling]] =
          flags_json(format_feature_group, bits, "VK_FORMAT_FEATURE_2_");
    }
  }
}

[[nodiscard]] inline Json extensions_json(const std::vector<std::string>& names) {
  Json all = Json::object();
  for (const std::string& name : names) all[name] = 1;
  return all;
}

}  // namespace detail

inline std::string report_json(const Capabilities& device) {
  using detail::Json;
  Json block{{"extensions", detail::extensions_json(device.recorded.device_extensions)}, {"formats", Json::object()}};
  detail::write_facts(device, block);
  detail::write_identity(device.identity, block["properties"]);
  detail::write_formats(device.recorded, block["formats"]);
  for (const VkQueueFamilyProperties& family : device.recorded.queue_families) {
    const VkExtent3D& grain = family.minImageTransferGranularity;
    block["queueFamiliesProperties"].emplace_back()["VkQueueFamilyProperties"] = {
        {"queueFlags", detail::flags_json(detail::queue_flag_group, family.queueFlags)},
        {"queueCount", family.queueCount},
        {"timestampValidBits", family.timestampValidBits},
        {"minImageTransferGranularity", {{"width", grain.width}, {"height", grain.height}, {"depth", grain.depth}}}};
  }

  const Version version = device.identity.api_version;
  Json report;
  report["capabilities"]["device"] = std::move(block);
  Json& profile = report["profiles"]["VP_VKEEL_report"] = {
      {"version", detail::report_format},
      {"api-version", detail::text({version.major, ".", version.minor, ".", version.patch})},
      {"label", device.identity.name},
      {"description", "A device report, written by vkeel"},
      {"capabilities", {"device"}}};
  if (device.recorded.lists_instance_extensions) {
    report["capabilities"]["instance"]["extensions"] = detail::extensions_json(device.recorded.instance_extensions);
    profile["capabilities"].push_back("instance");
  }
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace vkeel
