// What `adb shell cmd gpu vkjson` prints. It names neither the phone nor its Android version.
#pragma once

#include "../json_report.hpp"
#include "json_flat.hpp"

namespace vkeel::detail {

/// Vulkan 1.1's structs go by names of vkjson's own, and an extension's stand under the extension.
inline void read_vkjson_part(const Node& part, Capabilities& device) {
  const std::string_view key = part.key();
  if (!part->is_object()) return;
  if (key == "subgroupProperties") {
    read_flat_struct(part, "VkPhysicalDeviceSubgroupProperties", device);
  } else if (key.ends_with("Features")) {
    read_flat_struct(part, "VkPhysicalDeviceVulkan11Features", device);
  } else if (key.ends_with("Properties")) {
    read_flat_struct(part, "VkPhysicalDeviceVulkan11Properties", device);
  } else if (key.starts_with("VK_")) {
    part.each_member([&](const Node& structure) {
      structure.each_member([&](const Node& each) { keep_if_sound(find_member_of(key, each.key()), *each, device); });
      read_names(structure, device.identity);
    });
  }
}

inline void read_vkjson(const Node& root, DeviceReport& report) {
  Capabilities& device = report.device;
  report.is_android = true;
  root.with("devices", [&](const Node& devices) {
    if (!devices.expect(devices->is_array(), "a list")) return;
    if (devices->empty()) return devices.fail({"this vkjson dump lists no GPU, so the phone has no Vulkan driver"});
    const Node gpu{devices, "0", devices->front()};
    if (gpu->empty()) return gpu.fail({"the GPU entry is empty, which happens if its Vulkan is too new for vkjson"});
    read_flat_device(gpu, device);
    gpu.each_member([&](const Node& part) { read_vkjson_part(part, device); });
    // It asks about Vulkan 1.1's formats as well, and leaves out those that have no feature.
    if (!gpu->contains("subgroupProperties")) return;
    for (std::uint32_t format = VK_FORMAT_G8B8G8R8_422_UNORM; format <= VK_FORMAT_G16_B16_R16_3PLANE_444_UNORM;
         ++format)
      static_cast<void>(device.recorded.formats[format]);
  });
  read_instance_extensions(root, device);
}

}  // namespace vkeel::detail
