// `Gpu` describes a created device, and the rest of vkeel takes it as input. Get one from `Context::gpu()`, or from
// `adopt_gpu()` if your engine creates its own instance and device.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "detail/raw.hpp"
#include "device_ref.hpp"
#include "enabled.hpp"
#include "hpp.hpp"
#include "log.hpp"
#include "queue.hpp"
#include "quirks.hpp"
#include "result.hpp"
#include "system_facts.hpp"

namespace vkeel {

/// A device with its queues, properties and enabled features. A `Gpu` does not own its handles, which must outlive
/// every object that is created from it. The `Gpu` itself may be destroyed before those objects. Copies share one
/// dispatcher. Any thread may read a `Gpu`.
struct Gpu {
  vk::Instance instance{};                             ///< The instance, which is not owned.
  vk::PhysicalDevice physical_device{};                ///< The physical device of `device`.
  vk::Device device{};                                 ///< The logical device, which is not owned.
  const vk::AllocationCallbacks* allocator = nullptr;  ///< The allocation callbacks for vkeel's objects.

  /// The usable Vulkan version. Check this version before you use a core function or feature.
  Version api_version{};
  /// The `apiVersion` that the instance was created with.
  Version instance_version{};
  vk::PhysicalDeviceProperties properties{};    ///< The device's properties and limits.
  vk::PhysicalDeviceMemoryProperties memory{};  ///< The memory types and heaps. See also `memory_type`.
  Enabled enabled{};                            ///< The enabled layers, extensions and features.
  SyncSupport sync{};                           ///< Whether timelines and synchronization2 can be used.
  bool has_labels = false;                      ///< Whether `VK_EXT_debug_utils` is enabled and loaded.

  // Roles that have no family of their own share a queue, and its lock.
  Queue graphics{};  ///< The graphics queue. Empty on a device without graphics.
  Queue present{};   ///< The present queue. Empty in headless mode.
  Queue compute{};   ///< A queue of the most specialised compute family.
  Queue transfer{};  ///< A queue of the most specialised transfer family.

  SystemFacts system{};                            ///< The Android API level, system properties and clock.
  LogSink log{};                                   ///< The log callback. An empty sink discards all messages.
  std::shared_ptr<const Dispatcher> dispatcher{};  ///< The function table that `dispatch()` returns.
  /// Workaround overrides. A frame loop or a swapchain reads them when it is created.
  QuirkOverrides quirk_overrides{};
  std::uint32_t driver_id = 0;  ///< A `VkDriverId`, or 0 if the device reports none.
  bool skips_names = false;     ///< Whether `set_name` does nothing, because of `Quirk::naming_objects_crashes`.
  /// A second graphics queue. Empty unless `QueueNeeds` requests it and the family has two queues.
  Queue second_graphics{};
  std::shared_ptr<detail::FlightRecorder> recorder{};  ///< The data for `device_loss()`, created at start-up.

  /// Returns the dispatcher, to pass as the last argument of `vk::` calls. Its device functions call the driver
  /// directly.
  [[nodiscard]] const Dispatcher& dispatch() const { return *dispatcher; }
  /// Returns the GPU's `deviceName`.
  [[nodiscard]] std::string_view name() const;

  /// Returns the known bugs that vkeel works around on this system and driver.
  [[nodiscard]] Quirks quirks() const;

  /// Returns any queue that the device was created with. If `lock` is empty and the queue has a role, such as
  /// `graphics`, the result has the lock of that role.
  [[nodiscard]] Queue queue(std::uint32_t family, std::uint32_t index, detail::QueueLock lock = {}) const;

  /// Returns the first memory type in `allowed`, a resource's `memoryTypeBits`, that has the required flags. A type
  /// that also has the preferred flags wins.
  [[nodiscard]] Result<std::uint32_t> memory_type(std::uint32_t allowed, vk::MemoryPropertyFlags required,
                                                  vk::MemoryPropertyFlags preferred = {}) const;

  /// Returns the best format for an optimally tiled depth attachment that also has `features`. The format has stencil
  /// only if `aspects` includes stencil. It has at least 24 bits of depth where the device allows.
  [[nodiscard]] Result<vk::Format> depth_format(vk::ImageAspectFlags aspects = vk::ImageAspectFlagBits::eDepth,
                                                vk::FormatFeatureFlags features = {}) const;

  /// Converts to a `DeviceRef`, so that the types in `sync/` accept a `Gpu`.
  operator DeviceRef<Dispatcher>() const { return {device, dispatcher.get(), allocator, sync, dispatcher, recorder}; }
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/gpu.ipp"
#endif
