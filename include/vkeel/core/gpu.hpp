// The record where start-up and presentation meet. Get one from `Context::gpu()`, or from `adopt_gpu()` if the engine
// made its own instance and device.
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

/// A device and all that is known about it. It does not own the handles, which must outlive everything made from it.
/// Copies share one dispatcher, and nothing that is made from a `Gpu` needs it to stay.
/// Any thread may read it.
struct Gpu {
  vk::Instance instance{};                             ///< Not owned.
  vk::PhysicalDevice physical_device{};                ///< The one that `device` was made from.
  vk::Device device{};                                 ///< Not owned.
  const vk::AllocationCallbacks* allocator = nullptr;  ///< What vkeel makes its objects with.

  /// The one version to gate core functions and features on.
  Version api_version{};
  /// The `apiVersion` that the instance was made with.
  Version instance_version{};
  vk::PhysicalDeviceProperties properties{};    ///< With its limits.
  vk::PhysicalDeviceMemoryProperties memory{};  ///< See also `memory_type`.
  Enabled enabled{};                            ///< The one record of layers, extensions and features.
  SyncSupport sync{};                           ///< Whether timelines and synchronization2 can be used.
  bool has_labels = false;                      ///< `VK_EXT_debug_utils` is enabled, and its functions are there.

  // Roles that have no family of their own share a queue, and its lock.
  Queue graphics{};  ///< Empty on a device without graphics.
  Queue present{};   ///< Empty when headless.
  Queue compute{};   ///< Of the most specialised family that computes.
  Queue transfer{};  ///< Of the most specialised family that copies.

  SystemFacts system{};                            ///< The API level, the properties and the clock.
  LogSink log{};                                   ///< An empty one discards everything.
  std::shared_ptr<const Dispatcher> dispatcher{};  ///< Behind `dispatch()`.
  QuirkOverrides quirk_overrides{};                ///< A loop or a swapchain reads them when it is made.
  std::uint32_t driver_id = 0;                     ///< A `VkDriverId`; 0 where the device does not say.
  bool skips_names = false;                        ///< `set_name` does nothing: see `Quirk::naming_objects_crashes`.
  Queue second_graphics{};  ///< Empty unless `QueueNeeds` asks for it and the family has two queues.
  std::shared_ptr<detail::FlightRecorder> recorder{};  ///< Behind `device_loss()`. Start-up makes it.

  /// The last argument of `vk::` calls. Its device functions go straight to the driver.
  [[nodiscard]] const Dispatcher& dispatch() const { return *dispatcher; }
  /// Its `deviceName`.
  [[nodiscard]] std::string_view name() const;

  /// What vkeel works around on this system and driver.
  [[nodiscard]] Quirks quirks() const;

  /// Any queue that the device was made with. Given no lock, one that has a role comes with the lock of that role.
  [[nodiscard]] Queue queue(std::uint32_t family, std::uint32_t index, detail::QueueLock lock = {}) const;

  /// The first of a resource's `memoryTypeBits` that has the required flags, and the preferred ones too if any has.
  [[nodiscard]] Result<std::uint32_t> memory_type(std::uint32_t allowed, vk::MemoryPropertyFlags required,
                                                  vk::MemoryPropertyFlags preferred = {}) const;

  /// The best format for an optimally tiled depth attachment that also has these features. It has a stencil only if
  /// `aspects` has one, and has 24 bits of depth or more where the device allows.
  [[nodiscard]] Result<vk::Format> depth_format(vk::ImageAspectFlags aspects = vk::ImageAspectFlagBits::eDepth,
                                                vk::FormatFeatureFlags features = {}) const;

  /// So that the types of `sync/` take a `Gpu`.
  operator DeviceRef<Dispatcher>() const { return {device, dispatcher.get(), allocator, sync, dispatcher, recorder}; }
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/gpu.ipp"
#endif
