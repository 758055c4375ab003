// What each device is, and saving one as a report.
#include <vkeel/extras/json_write_report.hpp>

#include "identity.hpp"
#include "policy.hpp"

namespace info {
namespace {

Json description(const vkeel::DeviceReport& report) {
  const vkeel::Capabilities& device = report.device;
  Json json = json_of(device.identity);
  if (!report.model.empty()) json["model"] = phone_name(report);
  if (report.api_level) json["android"] = report.android_version;
  json["device_extensions"] = device.recorded.device_extensions;
  json["instance_extensions"] =
      device.recorded.lists_instance_extensions ? Json(device.recorded.instance_extensions) : Json{};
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
  JsonStream stream;
  for_each_device(settings, [&](const Device& device) {
    if (settings.json) return stream.add(device.label, description(device.report));
    std::cout << printable(device.label) << '\n';
    print_description(description(device.report));
  });
  if (settings.json) stream.close();
  return 0;
}

int report(const Settings& settings) {
  const std::vector<Device> devices = live_devices();
  const std::size_t index = settings.gpu.value_or(0);
  if (index >= devices.size()) {
    throw std::runtime_error{"there is no GPU " + std::to_string(index) + "; the last is " + devices.back().label};
  }
  save(settings.output, vkeel::report_json(devices[index].report.device));
  return 0;
}

}  // namespace info
