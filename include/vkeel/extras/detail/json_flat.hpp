// What the database's layout and vkjson share. Both write Vulkan's structs member by member, with numbers for flags.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "json_values.hpp"

namespace vkeel::detail {

inline void read_names(const Node& structure, DeviceIdentity& identity) {
  structure.with("deviceName", [&](const Node& name) { identity.name = name.string(); });
  structure.with("driverName", [&](const Node& name) { identity.driver_name = name.string(); });
  structure.with("driverInfo", [&](const Node& info) { identity.driver_info = info.string(); });
}

inline void read_flat_struct(const Node& structure, std::string_view name, Capabilities& device) {
  read_members(structure, *find_known(known_structs, name), as_report,
               [&](std::string_view /*owner*/, const KnownMember& member, const Value& value) {
                 device.recorded.facts[member.place.key()] = value;
               });
  read_names(structure, device.identity);
}

/// These layouts name an extension's members without their struct.
[[nodiscard]] inline const KnownMember* find_member_of(std::string_view extension, std::string_view name) {
  static const auto by_name = [] {
    std::unordered_multimap<std::string_view, const KnownMember*> all;
    for (const KnownMember& member : known_members) all.emplace(member.name, &member);
    return all;
  }();
  for (auto [at, end] = by_name.equal_range(name); at != end; ++at) {
    for (std::string_view providers = at->second->providers; !providers.empty();) {
      if (take(providers, '|') == extension) return at->second;
    }
  }
  return nullptr;
}

/// For the parts whose writers quote values or garble them. One that makes no sense stays unknown.
inline void keep_if_sound(const KnownMember* member, const Json& written, Capabilities& device) {
  if (member == nullptr) return;
  const auto unquoted = [](const Json& value) {
    const bool is_short_text = value.is_string() && value.get_ref<const std::string&>().size() < 64;
    const Json inside = is_short_text ? Json::parse(value.get_ref<const std::string&>(), nullptr, false) : Json{};
    return inside.is_null() || inside.is_discarded() ? value : inside;
  };
  Json plain = unquoted(written);
  for (std::size_t i = 0; plain.is_array() && i < plain.size(); ++i) plain[i] = unquoted(plain[i]);
  std::string mistake;
  const std::optional<Value> value = read_value(Node{plain, mistake}, *member, as_report);
  if (value && mistake.empty()) device.recorded.facts[member->place.key()] = *value;
}

/// "core11" to "core14", each with "features" and "properties".
inline void read_core_versions(const Node& gpu, Capabilities& device) {
  gpu.each_member([&](const Node& core) {
    if (!core.key().starts_with("core1")) return;
    core.each_member([&](const Node& part) {
      const char* kind = part.key() == "features" ? "Features" : "Properties";
      const KnownStruct* owner =
          find_known(known_structs, text({"VkPhysicalDeviceVulkan", core.key().substr(4), kind}));
      if (owner == nullptr) return;
      part.each_member([&](const Node& member) { keep_if_sound(find_member(*owner, member.key()), *member, device); });
      read_names(part, device.identity);
    });
  });
}

inline void read_extension_list(const Node& list, std::vector<std::string>& names) {
  list.each_element([&](const Node& extension) {
    extension.with("extensionName", [&](const Node& name) { names.emplace_back(name.string()); });
  });
}

/// A list of pairs: a `VkFormat` and its `VkFormatProperties`.
inline void read_format_pairs(const Node& list, Recorded& recorded) {
  list.each_element([&](const Node& pair) {
    if (!pair.expect(pair->is_array() && pair->size() == 2, "a format and its features")) return;
    const auto format = static_cast<std::uint32_t>(read_integer<std::uint32_t>(Node{pair, "0", (*pair)[0]}));
    if (find_format(format) == nullptr) return;
    Value& features = recorded.formats[format];
    for (std::size_t tiling = 0; tiling < features.size(); ++tiling) {
      // Some releases of the database's viewer cut the wide flags to a signed 32 bits.
      Node{pair, "1", (*pair)[1]}.with(tiling_names[tiling], [&](const Node& bits) {
        const auto wide = whole_number<std::uint64_t>(*bits);
        features[tiling] = (wide ? *wide : read_integer<std::int64_t>(bits)) & narrow_format_features;
      });
    }
  });
}

inline void read_flat_device(const Node& gpu, Capabilities& device) {
  gpu.with("properties", [&](const Node& part) { read_flat_struct(part, "VkPhysicalDeviceProperties", device); });
  gpu.with("features", [&](const Node& part) { read_flat_struct(part, "VkPhysicalDeviceFeatures", device); });
  const auto require = [&](const char* name, const auto& read) {
    if (!gpu.with(name, read)) gpu.fail({in_quotes(name), " is missing"});
  };
  require("extensions", [&](const Node& list) { read_extension_list(list, device.recorded.device_extensions); });
  require("formats", [&](const Node& list) { read_format_pairs(list, device.recorded); });
  gpu.with("queues", [&](const Node& list) {
    list.each_element(
        [&](const Node& family) { device.recorded.queue_families.push_back(read_queue_members(family, as_report)); });
  });
  read_core_versions(gpu, device);
}

inline void read_instance_extensions(const Node& instance, Capabilities& device) {
  instance.with("extensions",
                [&](const Node& list) { read_extension_list(list, device.recorded.instance_extensions); });
  device.recorded.lists_instance_extensions = !device.recorded.instance_extensions.empty();
}

}  // namespace vkeel::detail
