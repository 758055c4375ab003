#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "../../core/detail/begin.ipp"
#include "../adopt.hpp"
#include "complete_gpu.hpp"

namespace vkeel {

VKEEL_INLINE Enabled enabled_by(const VkInstanceCreateInfo& instance, const VkDeviceCreateInfo& device) {
  const auto names = [](const char* const* first, std::uint32_t count) {
    return std::vector<std::string>(first, first + count);
  };
  return {.layers = names(instance.ppEnabledLayerNames, instance.enabledLayerCount),
          .instance_extensions = names(instance.ppEnabledExtensionNames, instance.enabledExtensionCount),
          .device_extensions = names(device.ppEnabledExtensionNames, device.enabledExtensionCount),
          .features = detail::features_enabled_by(device)};
}

VKEEL_INLINE Result<Gpu> adopt_gpu(const AdoptOptions& options) {
  const char* missing = nullptr;
  for (const Queue& queue : {options.graphics, options.present, options.compute, options.transfer}) {
    if (queue && queue.family == VK_QUEUE_FAMILY_IGNORED) missing = "the family of each queue";
  }
  if (!options.graphics && !options.compute) missing = "a graphics or a compute queue";
  if (!options.device) missing = "device";
  if (!options.physical_device) missing = "physical_device";
  if (!options.instance) missing = "instance";
  if (options.get_instance_proc_addr == nullptr) missing = "get_instance_proc_addr";
  if (missing != nullptr) return detail::refusal(ErrorCode::invalid_argument, {"adopt_gpu needs ", missing});
  const auto loader_version = Loader{options.get_instance_proc_addr}.version();
  if (!loader_version) return loader_version.error();

  Gpu gpu;
  gpu.instance = options.instance;
  gpu.physical_device = options.physical_device;
  gpu.device = options.device;
  gpu.allocator = options.allocator;
  gpu.instance_version = (std::max)(Version{1, 0}, options.api_version.without_patch());
  gpu.enabled = options.enabled;
  gpu.graphics = options.graphics;
  gpu.present = options.present ? options.present : options.graphics;
  gpu.compute = options.compute ? options.compute : options.graphics;
  gpu.transfer = options.transfer ? options.transfer : options.graphics;
  if (!gpu.transfer) gpu.transfer = options.compute;
  detail::share_locks(gpu);
  gpu.system = options.system;
  gpu.log = options.log;
  gpu.quirk_overrides = options.quirks;

  Dispatcher table;
  table.init(options.get_instance_proc_addr);
  detail::load_instance_functions(table, detail::raw(options.instance));
  detail::complete(gpu, table, *loader_version);
  if (gpu.api_version >= Version{1, 2} && table.vkGetPhysicalDeviceProperties2 != nullptr) {
    DeviceIdentity identity;
    detail::read_driver(table.vkGetPhysicalDeviceProperties2, detail::raw(gpu.physical_device), identity);
    gpu.driver_id = identity.driver_id;
  }
  if (auto allowed = detail::check_losses(options.crash_marker, detail::raw_struct(gpu.properties)); !allowed)
    return allowed.error();
  detail::watch_losses(options.crash_marker, gpu);
  return gpu;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
