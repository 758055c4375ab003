// Derives the rest of a `Gpu` from its handles.
#pragma once

#include <initializer_list>
#include <memory>
#include <utility>

#include "../../core/detail/logging.hpp"
#include "../../core/detail/raw.hpp"
#include "../../core/gpu.hpp"

// Last.
#include "../../core/detail/begin.ipp"

namespace vkeel::detail {

/// Drivers have been seen to enable a feature and then not give its functions. The fallbacks serve in that case.
VKEEL_COLD inline void drop_missing_functions(SyncSupport& sync, const Dispatcher& table, const LogSink& sink) {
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

VKEEL_COLD inline void share_locks(Gpu& gpu) {
  const std::initializer_list<Queue*> roles{&gpu.graphics, &gpu.present, &gpu.compute, &gpu.transfer};
  for (Queue* queue : roles) {
    for (const Queue* other : roles) {
      if (!queue->lock && other->handle == queue->handle) queue->lock = other->lock;
    }
  }
}

/// Derives the rest of a `Gpu` from its handles, versions and record. `table` has the instance's functions.
VKEEL_COLD inline void complete(Gpu& gpu, const Dispatcher& table, Version loader) {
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

}  // namespace vkeel::detail

#include "../../core/detail/end.ipp"
