// The record where start-up and presentation meet. Get one from `Context::gpu()`, or from `adopt_gpu()` if the engine
// made its own instance and device.
#pragma once

#include <cstdint>
#include <memory>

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
/// Copies share one dispatcher. Any thread may read it.
struct Gpu {
  vk::Instance instance{};
  vk::PhysicalDevice physical_device{};
  vk::Device device{};
  const vk::AllocationCallbacks* allocator = nullptr;

  /// The one version to gate core functions and features on.
  Version api_version{};
  /// The `apiVersion` that the instance was made with.
  Version instance_version{};
  vk::PhysicalDeviceProperties properties{};
  vk::PhysicalDeviceMemoryProperties memory{};
  Enabled enabled{};
  SyncSupport sync{};
  bool has_labels = false;  ///< `VK_EXT_debug_utils` is enabled, and its functions are there.

  // Roles that have no family of their own share a queue: compare handles before using two from different threads.
  Queue graphics{};  ///< Empty on a device without graphics.
  Queue present{};   ///< Empty when headless.
  Queue compute{};
  Queue transfer{};

  SystemFacts system{};
  LogSink log{};
  std::shared_ptr<const Dispatcher> dispatcher{};
  QuirkOverrides quirk_overrides{};  ///< A loop or a swapchain reads them when it is made.

  /// The last argument of `vk::` calls. Its device functions go straight to the driver.
  [[nodiscard]] const Dispatcher& dispatch() const { return *dispatcher; }
  [[nodiscard]] std::string_view name() const { return detail::field_text(detail::raw_struct(properties).deviceName); }

  /// What vkeel works around on this system and driver.
  [[nodiscard]] Quirks quirks() const { return find_quirks(system, {properties.vendorID}, quirk_overrides); }

  /// Any queue that the device was made with.
  [[nodiscard]] Queue queue(std::uint32_t family, std::uint32_t index, QueueLock lock = {}) const {
    VkQueue handle = nullptr;
    dispatch().vkGetDeviceQueue(detail::raw(device), family, index, &handle);
    return {vk::Queue{handle}, family, lock};
  }

  /// The first of a resource's `memoryTypeBits` that has the required flags, and the preferred ones too if any has.
  [[nodiscard]] Result<std::uint32_t> memory_type(std::uint32_t allowed, vk::MemoryPropertyFlags required,
                                                  vk::MemoryPropertyFlags preferred = {}) const {
    const VkPhysicalDeviceMemoryProperties& types = detail::raw_struct(memory);
    for (const VkFlags flags : {detail::raw(required | preferred), detail::raw(required)}) {
      for (std::uint32_t type = 0; type < types.memoryTypeCount; ++type) {
        if ((allowed >> type & 1U) != 0 && (types.memoryTypes[type].propertyFlags & flags) == flags) return type;
      }
    }
    return detail::refusal(ErrorCode::unsupported, {name(), " has no memory type with the property flags ",
                                                    detail::raw(required), " among the type bits ", allowed});
  }

  operator DeviceRef<Dispatcher>() const { return {device, dispatcher.get(), allocator, sync}; }
};

namespace detail {

/// The valid bits of a queue family's timestamps; 0 if it has none.
[[nodiscard]] inline std::uint64_t timestamp_mask(const Gpu& gpu, std::uint32_t family) {
  std::uint32_t count = 0;
  gpu.dispatch().vkGetPhysicalDeviceQueueFamilyProperties(raw(gpu.physical_device), &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  gpu.dispatch().vkGetPhysicalDeviceQueueFamilyProperties(raw(gpu.physical_device), &count, families.data());
  const std::uint32_t bits =
      family < count && gpu.properties.limits.timestampPeriod > 0 ? families[family].timestampValidBits : 0;
  return bits >= 64 ? UINT64_MAX : (std::uint64_t{1} << bits) - 1;
}

}  // namespace detail
}  // namespace vkeel
