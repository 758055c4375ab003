// Derives the rest of a `Gpu` from its handles.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <memory>
#include <utility>

#include "../../core/detail/flight_recorder.hpp"
#include "../../core/detail/logging.hpp"
#include "../../core/detail/own_features.hpp"
#include "../../core/detail/raw.hpp"
#include "../../core/gpu.hpp"
#include "live_device.hpp"

namespace vkeel::detail {

/// Of a device that has this version and these features enabled.
[[nodiscard]] inline SyncSupport sync_support_of(Version api_version, const Features& enabled) {
  const auto provided = [&](Feature feature, Version core) {
    if (!enabled.has(feature)) return Provided::no;
    return api_version >= core ? Provided::core : Provided::extension;
  };
  VkPipelineStageFlags stages = VK_PIPELINE_STAGE_VERTEX_SHADER_BIT;
  if (enabled.has(&VkPhysicalDeviceFeatures::geometryShader)) stages |= VK_PIPELINE_STAGE_GEOMETRY_SHADER_BIT;
  if (enabled.has(&VkPhysicalDeviceFeatures::tessellationShader)) {
    stages |= VK_PIPELINE_STAGE_TESSELLATION_CONTROL_SHADER_BIT | VK_PIPELINE_STAGE_TESSELLATION_EVALUATION_SHADER_BIT;
  }
  for (const std::uint32_t mesh : {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT,
                                   VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_NV}) {
    if (enabled.has({mesh, 0})) stages |= VK_PIPELINE_STAGE_TASK_SHADER_BIT_EXT;
    if (enabled.has({mesh, 1})) stages |= VK_PIPELINE_STAGE_MESH_SHADER_BIT_EXT;
  }
  return {provided(timeline_feature, {1, 2}), provided(synchronization2_feature, {1, 3}), stages};
}

/// Takes a feature that does not work out of the record.
inline void strike(Gpu& gpu, Feature feature, const char* name, const char* why) {
  Features rest;
  for (const Feature each : gpu.enabled.features) {
    if (each != feature) rest.add(each);
  }
  gpu.enabled.features = std::move(rest);
  log(gpu.log, Severity::warning, {"optional_dropped", name}, {name, " is enabled, but ", why, "; doing without"});
}

/// Drivers have been seen to enable a feature and then not give its functions. The fallbacks serve in that case.
inline void drop_what_is_broken(Gpu& gpu) {
  const Dispatcher& table = gpu.dispatch();
  constexpr const char* no_functions = "the driver lacks its functions";
  const auto verify = [&](Provided& provided, bool core, bool extension, Feature feature, const char* name) {
    if (provided == Provided::no || (provided == Provided::core ? core : extension)) return;
    provided = Provided::no;
    strike(gpu, feature, name, no_functions);
  };
  verify(gpu.sync.timeline, table.vkWaitSemaphores && table.vkGetSemaphoreCounterValue && table.vkSignalSemaphore,
         table.vkWaitSemaphoresKHR && table.vkGetSemaphoreCounterValueKHR && table.vkSignalSemaphoreKHR,
         timeline_feature, "timelineSemaphore");
  verify(gpu.sync.synchronization2, table.vkQueueSubmit2 && table.vkCmdPipelineBarrier2,
         table.vkQueueSubmit2KHR && table.vkCmdPipelineBarrier2KHR, synchronization2_feature, "synchronization2");

  if (gpu.sync.timeline == Provided::no || table.vkCreateSemaphore == nullptr ||
      !gpu.quirks().has(Quirk::timeline_creation_fails))
    return;
  const VkSemaphoreTypeCreateInfo type{VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, nullptr,
                                       VK_SEMAPHORE_TYPE_TIMELINE, 0};
  const VkSemaphoreCreateInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type, 0};
  for (int attempt = 0; attempt < 2; ++attempt) {
    VkSemaphore probe = VK_NULL_HANDLE;
    const VkResult result = table.vkCreateSemaphore(raw(gpu.device), &info, raw(gpu.allocator), &probe);
    if (made(result, probe) >= 0) return table.vkDestroySemaphore(raw(gpu.device), probe, raw(gpu.allocator));
  }
  gpu.sync.timeline = Provided::no;
  strike(gpu, timeline_feature, "timelineSemaphore", "creating one fails");
}

/// Such as RenderDoc, which Android adds as a layer that the application does not see.
[[nodiscard]] inline bool has_tool(const Gpu& gpu) {
  auto list = gpu.api_version >= Version{1, 3} ? gpu.dispatch().vkGetPhysicalDeviceToolProperties : nullptr;
  if (const auto offered = extensions_of(gpu.dispatch(), raw(gpu.physical_device));
      offered && contains(*offered, "VK_EXT_tooling_info"))
    list = gpu.dispatch().vkGetPhysicalDeviceToolPropertiesEXT;
  std::uint32_t count = 0;
  return list != nullptr && list(raw(gpu.physical_device), &count, nullptr) >= 0 && count != 0;
}

inline void share_locks(Gpu& gpu) {
  const std::initializer_list<Queue*> roles{&gpu.graphics, &gpu.present, &gpu.compute, &gpu.transfer};
  for (Queue* queue : roles) {
    for (const Queue* other : roles) {
      if (!queue->lock && other->handle == queue->handle) queue->lock = other->lock;
    }
    if (!queue->lock) queue->lock = std::make_shared<std::recursive_mutex>();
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
  gpu.dispatcher = std::move(own);
  gpu.recorder = std::make_shared<FlightRecorder>();
  LiveDevice{gpu}.read_memory(gpu.memory);
  gpu.api_version = negotiate_version({.loader = loader,
                                       .device = Version::unpack(gpu.properties.apiVersion),
                                       .app = (std::min)(gpu.instance_version, header_version),
                                       .android_api_level = gpu.system.android_api_level});
  gpu.sync = sync_support_of(gpu.api_version, gpu.enabled.features);
  // An engine may have enabled the core feature of a version above the usable one. Then neither name may be called.
  const auto needs = [&](Provided& provided, const char* extension) {
    if (provided == Provided::extension && !gpu.enabled.has_extension(extension)) provided = Provided::no;
  };
  needs(gpu.sync.timeline, "VK_KHR_timeline_semaphore");
  needs(gpu.sync.synchronization2, "VK_KHR_synchronization2");
  drop_what_is_broken(gpu);
  gpu.skips_names =
      gpu.has_labels && gpu.quirks().has(Quirk::naming_objects_crashes) && gpu.enabled.layers.empty() && !has_tool(gpu);
}

}  // namespace vkeel::detail
