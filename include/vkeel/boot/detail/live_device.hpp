// Asking a driver about one of its devices.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "../../core/detail/list.hpp"
#include "../../core/detail/queries.hpp"
#include "../../core/gpu.hpp"
#include "../../support/detail/lineage.hpp"
#include "../../support/detail/providers.hpp"
#include "../instance.hpp"
#include "instance_state.hpp"
#include "query.hpp"

namespace vkeel::detail {

/// A physical device, with what is known of its instance.
struct LiveDevice {
  const Dispatcher& table;
  VkPhysicalDevice handle;
  Version instance_version;
  const Enabled& enabled;

  LiveDevice(const Instance& instance, vk::PhysicalDevice device)
      : table(instance.dispatch()),
        handle(raw(device)),
        instance_version(instance.version()),
        enabled(instance.enabled()) {}
  explicit LiveDevice(const Gpu& gpu)
      : table(gpu.dispatch()),
        handle(raw(gpu.physical_device)),
        instance_version(gpu.instance_version),
        enabled(gpu.enabled) {}

  /// With its counts held to its arrays.
  void read_memory(vk::PhysicalDeviceMemoryProperties& memory) const {
    table.vkGetPhysicalDeviceMemoryProperties(handle, reinterpret_cast<VkPhysicalDeviceMemoryProperties*>(&memory));
    memory.memoryTypeCount = (std::min)(memory.memoryTypeCount, VK_MAX_MEMORY_TYPES);
    memory.memoryHeapCount = (std::min)(memory.memoryHeapCount, VK_MAX_MEMORY_HEAPS);
  }

  [[nodiscard]] Capabilities snapshot(std::vector<std::string> device_extensions,
                                      std::vector<std::string> instance_extensions,
                                      std::span<const Item* const> items) const {
    VkPhysicalDeviceProperties properties;
    table.vkGetPhysicalDeviceProperties(handle, &properties);
    DeviceQueries ask{handle, table.vkGetPhysicalDeviceFeatures, table.vkGetPhysicalDeviceProperties,
                      table.vkGetPhysicalDeviceFormatProperties};
    // Where only old headers hold the instance back, the device is asked all the same, so that they change no verdict.
    if (instance_version < header_version.without_patch()) ask.ceiling = instance_version;
    const bool core = instance_version >= Version{1, 1} && Version::unpack(properties.apiVersion) >= Version{1, 1};
    if (core || enabled.has_extension(properties2_extension)) {
      ask.features2 = core ? table.vkGetPhysicalDeviceFeatures2 : table.vkGetPhysicalDeviceFeatures2KHR;
      ask.properties2 = core ? table.vkGetPhysicalDeviceProperties2 : table.vkGetPhysicalDeviceProperties2KHR;
      ask.format2 = core ? table.vkGetPhysicalDeviceFormatProperties2 : table.vkGetPhysicalDeviceFormatProperties2KHR;
    }
    Capabilities device{.recorded = {std::move(device_extensions), std::move(instance_extensions), true,
                                     queue_families_of(table, handle)}};
    record(device, ask, properties, items);
    return device;
  }

  [[nodiscard]] Result<Capabilities> snapshot(std::vector<std::string> instance_extensions,
                                              std::span<const Item* const> items) const {
    auto own = extensions_of(table, handle);
    if (!own) return own.error();
    return snapshot(std::move(*own), std::move(instance_extensions), items);
  }
};

[[nodiscard]] inline std::vector<const Item*> items_of(List<const Profile*> profiles) {
  std::vector<const Item*> items;
  for (const Profile* profile : profiles) collect_items(*profile, items);
  return items;
}

}  // namespace vkeel::detail
