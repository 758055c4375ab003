// What each device is, and saving one as a report.
#include <vkeel/boot/detail/ranking.hpp>
#include <vkeel/core/detail/strings.hpp>
#include <vkeel/extras/json_write_report.hpp>

#include "inputs.hpp"

namespace info {
namespace {

template <class T, class Write>
Json if_known(const std::optional<T>& value, const Write& write) {
  return value ? Json(write(*value)) : Json{};
}

Json description(const vkeel::Capabilities& device) {
  const vkeel::DeviceIdentity& identity = device.identity;
  const auto type_name = [](VkPhysicalDeviceType type) {
    return vkeel::detail::type_name(static_cast<vkeel::vk::PhysicalDeviceType>(type));
  };
  Json json{{"name", identity.name},
            {"type", if_known(identity.type, type_name)},
            {"vulkan", to_string(identity.api_version)},
            {"vendor_id", if_known(identity.vendor_id, vkeel::detail::hex)},
            {"device_id", if_known(identity.device_id, vkeel::detail::hex)},
            {"driver_version", if_known(identity.driver(), [](const auto& version) { return to_string(version); })},
            {"driver_name", identity.driver_name},
            {"driver_info", identity.driver_info},
            {"device_extensions", device.device_extensions},
            {"instance_extensions", device.lists_instance_extensions ? Json(device.instance_extensions) : Json{}}};
  for (const vkeel::Profile* profile : vkeel::profiles::all) {
    json["profiles"][profile->name] = to_string(check_profile(device, *profile).result);
  }
  return json;
}

void print_description(const Json& json) {
  std::vector<Row> rows;
  for (const auto& [key, value] : json.items()) {
    std::string label = key;
    std::ranges::replace(label, '_', ' ');
    if (value.is_object()) {
      for (const auto& [name, result] : value.items()) rows.push_back({name, result.get<std::string>()});
    } else if (value.is_array()) {
      rows.push_back({label, std::to_string(value.size())});
    } else {
      rows.push_back(
          {label, value.is_null() || value.get<std::string>().empty() ? "not recorded" : value.get<std::string>()});
    }
  }
  print_table(rows);
}

}  // namespace

int describe(const Settings& settings) {
  Json all = Json::object();
  for (const Device& device : devices_for(settings)) all[device.label] = description(device.capabilities);
  if (settings.json) {
    print_json(all);
    return 0;
  }
  for (const auto& [label, json] : all.items()) {
    std::cout << printable(label) << '\n';
    print_description(json);
  }
  return 0;
}

int report(const Settings& settings) {
  const std::vector<Device> devices = live_devices();
  const std::size_t index = settings.gpu.value_or(0);
  if (index >= devices.size()) {
    throw std::runtime_error{"there is no GPU " + std::to_string(index) + "; the last is " + devices.back().label};
  }
  save(settings.output, vkeel::report_json(devices[index].capabilities));
  return 0;
}

}  // namespace info
