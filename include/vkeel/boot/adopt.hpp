// Creates a `Gpu` from the instance and device that an engine already has.
//
//   auto gpu = vkeel::adopt_gpu({.get_instance_proc_addr = vkGetInstanceProcAddr, .instance = instance,
//                                .physical_device = physical_device, .device = device, .api_version = {1, 1},
//                                .enabled = vkeel::enabled_by(instance_info, device_info),
//                                .graphics = {queue, family, &queue_mutex}});
#pragma once

#include "../core/gpu.hpp"
#include "../core/result.hpp"
#include "../platform/default_log.hpp"
#include "../platform/system.hpp"
#include "crash_marker.hpp"
#include "loader.hpp"

namespace vkeel {

/// An engine's own handles, for `adopt_gpu`.
/// The engine must keep the handles alive, and the Vulkan library open, for as long as the `Gpu` is used.
struct AdoptOptions {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;  ///< The entry point. Required.
  vk::Instance instance{};                                     ///< The engine's instance. Required.
  vk::PhysicalDevice physical_device{};                        ///< The GPU that `device` was created on. Required.
  vk::Device device{};                                         ///< The engine's device. Required.
  Version api_version{1, 0};                                   ///< The `apiVersion` of the instance.
  /// The extensions and features that the engine enabled. vkeel uses only those listed, so an omission is safe.
  Enabled enabled{};
  /// The graphics queue. Pass each queue with the engine's lock for it, if there is one; otherwise vkeel creates one. A
  /// role left empty uses the graphics queue and its lock. Roles with the same queue share the lock that either has.
  Queue graphics{};
  Queue present{};                                     ///< The queue that can present to the window.
  Queue compute{};                                     ///< The compute queue. Required without `graphics`.
  Queue transfer{};                                    ///< The queue for uploads.
  const vk::AllocationCallbacks* allocator = nullptr;  ///< The allocation callbacks for vkeel's objects.
  LogSink log = default_log;                           ///< The sink for vkeel's own messages.
  SystemFacts system = read_system_facts();            ///< The system's facts. By default the real ones.
  QuirkOverrides quirks{};                             ///< Workarounds to force on or off, overriding `known_quirks`.
  CrashMarker* crash_marker = nullptr;                 ///< An optional marker that saves and counts device losses.
};

/// Returns what these two create-info structs enable. Accepts C and `vk::` structs.
[[nodiscard]] Enabled enabled_by(const VkInstanceCreateInfo& instance, const VkDeviceCreateInfo& device);

/// Loads a dispatcher and returns a `Gpu` that owns nothing. Fails with `ErrorCode::invalid_argument` if a required
/// handle is missing.
[[nodiscard]] Result<Gpu> adopt_gpu(const AdoptOptions& options);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/adopt.ipp"
#endif
