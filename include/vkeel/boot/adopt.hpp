// A `Gpu` for an engine that makes its own instance and device.
//
//   auto gpu = vkeel::adopt_gpu({.get_instance_proc_addr = vkGetInstanceProcAddr, .instance = instance,
//                                .physical_device = physical_device, .device = device, .api_version = {1, 1},
//                                .enabled = vkeel::enabled_by(instance_info, device_info),
//                                .graphics = {queue, family, &queue_mutex}});
#pragma once

#include <memory>
#include <utility>

#include "../core/gpu.hpp"
#include "../core/result.hpp"
#include "../platform/default_log.hpp"
#include "../platform/system.hpp"
#include "loader.hpp"

namespace vkeel {

/// The engine keeps the handles alive, and the Vulkan library open, for as long as the `Gpu` is used.
struct AdoptOptions {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;
  vk::Instance instance{};
  vk::PhysicalDevice physical_device{};
  vk::Device device{};
  Version api_version{1, 0};  ///< The `apiVersion` that the instance was made with.
  /// What the engine enabled. vkeel uses nothing that is not listed, so leaving something out is safe.
  Enabled enabled{};
  /// Give a queue a lock if the engine also uses it from another thread. Roles left empty take the graphics queue
  /// with its lock. Roles that name one queue share the lock that either was given.
  Queue graphics{};
  Queue present{};
  Queue compute{};
  Queue transfer{};
  const vk::AllocationCallbacks* allocator = nullptr;
  LogSink log = default_log;
  SystemFacts system = read_system_facts();
  QuirkOverrides quirks{};  ///< Workarounds to switch on or off, whatever `known_quirks` says.
};

/// The record for an instance and a device made from these two structs, C or `vk::`.
[[nodiscard]] inline Enabled enabled_by(const VkInstanceCreateInfo& instance, const VkDeviceCreateInfo& device) {
  const auto names = [](const char* const* first, std::uint32_t count) {
    std::vector<std::string> list;
    for (std::uint32_t i = 0; i < count; ++i) detail::add_once(list, first[i]);
    return list;
  };
  return {.layers = names(instance.ppEnabledLayerNames, instance.enabledLayerCount),
          .instance_extensions = names(instance.ppEnabledExtensionNames, instance.enabledExtensionCount),
          .device_extensions = names(device.ppEnabledExtensionNames, device.enabledExtensionCount),
          .features = Features::enabled_by(device)};
}

namespace detail {

/// Drivers have been seen to enable a feature and then not give its functions. The fallbacks serve in that case.
inline void drop_missing_functions(SyncSupport& sync, const Dispatcher& table, const LogSink& sink) {
  const auto verify = [&](Provided& provided, bool core, bool extension, const char* what) {
    if (provided == Provided::no || (provided == Provided::core ? core : extension)) return;
    provided = Provided::no;
    log(sink, Severity::warning, {what, " is enabled, but the driver does not give its functions; doing without"});
  };
  verify(sync.timeline, table.vkWaitSemaphores && table.vkGetSemaphoreCounterValue && table.vkSignalSemaphore,
         table.vkWaitSemaphoresKHR && table.vkGetSemaphoreCounterValueKHR && table.vkSignalSemaphoreKHR,
         "timelineSemaphore");
  verify(sync.synchronization2, table.vkQueueSubmit2 && table.vkCmdPipelineBarrier2,
         table.vkQueueSubmit2KHR && table.vkCmdPipelineBarrier2KHR, "synchronization2");
}

inline void share_locks(Gpu& gpu) {
  const std::initializer_list<Queue*> roles{&gpu.graphics, &gpu.present, &gpu.compute, &gpu.transfer};
  for (Queue* queue : roles) {
    for (const Queue* other : roles) {
      if (!queue->lock && other->handle == queue->handle) queue->lock = other->lock;
    }
  }
}

/// Derives the rest of a `Gpu` from its handles, versions and record. `table` has the instance's functions.
inline void complete(Gpu& gpu, const Dispatcher& table, Version loader) {
  auto own = std::make_shared<Dispatcher>(table);
  own->init(gpu.device);
  gpu.has_labels = gpu.enabled.has_extension("VK_EXT_debug_utils");
  // They belong to an instance extension, so a loader need not give them for a device. Either way they may be null.
  const auto settle = [&](auto Dispatcher::* function) {
    if ((*own).*function == nullptr) (*own).*function = table.*function;
    gpu.has_labels = gpu.has_labels && (*own).*function != nullptr;
  };
  settle(&Dispatcher::vkSetDebugUtilsObjectNameEXT);
  settle(&Dispatcher::vkCmdBeginDebugUtilsLabelEXT);
  settle(&Dispatcher::vkCmdEndDebugUtilsLabelEXT);
  settle(&Dispatcher::vkCmdInsertDebugUtilsLabelEXT);
  settle(&Dispatcher::vkQueueBeginDebugUtilsLabelEXT);
  settle(&Dispatcher::vkQueueEndDebugUtilsLabelEXT);
  VkPhysicalDevice physical = raw(gpu.physical_device);
  own->vkGetPhysicalDeviceProperties(physical, reinterpret_cast<VkPhysicalDeviceProperties*>(&gpu.properties));
  own->vkGetPhysicalDeviceMemoryProperties(physical, reinterpret_cast<VkPhysicalDeviceMemoryProperties*>(&gpu.memory));
  gpu.api_version =
      negotiate_version({.loader = loader,
                         .device = Version::unpack(gpu.properties.apiVersion),
                         .app = gpu.instance_version < header_version ? gpu.instance_version : header_version,
                         .android_api_level = gpu.system.android_api_level});
  gpu.sync = SyncSupport::of(gpu.api_version, gpu.enabled.features);
  // An engine may have enabled the core feature of a version above the usable one. Then neither name may be called.
  const auto needs = [&](Provided& provided, const char* extension) {
    if (provided == Provided::extension && !gpu.enabled.has_extension(extension)) provided = Provided::no;
  };
  needs(gpu.sync.timeline, "VK_KHR_timeline_semaphore");
  needs(gpu.sync.synchronization2, "VK_KHR_synchronization2");
  drop_missing_functions(gpu.sync, *own, gpu.log);
  gpu.dispatcher = std::move(own);
}

}  // namespace detail

[[nodiscard]] inline Result<Gpu> adopt_gpu(const AdoptOptions& options) {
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
  gpu.instance_version = options.api_version < Version{1, 0} ? Version{1, 0} : options.api_version.without_patch();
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
  return gpu;
}

}  // namespace vkeel
