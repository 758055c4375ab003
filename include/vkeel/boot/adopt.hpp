// A `Gpu` for an engine that makes its own instance and device.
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
/// The engine keeps the handles alive, and the Vulkan library open, for as long as the `Gpu` is used.
struct AdoptOptions {
  PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;  ///< Required, as are the three handles.
  vk::Instance instance{};                                     ///< Made by the engine.
  vk::PhysicalDevice physical_device{};                        ///< The one that `device` was made from.
  vk::Device device{};                                         ///< Made by the engine.
  Version api_version{1, 0};                                   ///< The `apiVersion` that the instance was made with.
  /// What the engine enabled. vkeel uses nothing that is not listed, so leaving something out is safe.
  Enabled enabled{};
  /// Give a queue the engine's own lock for it, if there is one; otherwise vkeel makes one. Roles left empty take the
  /// graphics queue with its lock. Roles that name one queue share the lock that either was given.
  Queue graphics{};
  Queue present{};                                     ///< The one that can present to the window.
  Queue compute{};                                     ///< Required if there is no graphics queue.
  Queue transfer{};                                    ///< For uploads.
  const vk::AllocationCallbacks* allocator = nullptr;  ///< For the objects that vkeel makes.
  LogSink log = default_log;                           ///< Gets vkeel's own messages.
  SystemFacts system = read_system_facts();            ///< By default the real system's.
  QuirkOverrides quirks{};              ///< Workarounds to switch on or off, whatever `known_quirks` says.
  CrashMarker* crash_marker = nullptr;  ///< With one, a loss of this device is written down and counted.
};

/// The record for an instance and a device made from these two structs, C or `vk::`.
[[nodiscard]] Enabled enabled_by(const VkInstanceCreateInfo& instance, const VkDeviceCreateInfo& device);

/// Loads a dispatcher for the handles. It fails with `ErrorCode::invalid_argument` if one is missing.
[[nodiscard]] Result<Gpu> adopt_gpu(const AdoptOptions& options);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/adopt.ipp"
#endif
