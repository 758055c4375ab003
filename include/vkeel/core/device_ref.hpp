// `DeviceRef` holds what vkeel's synchronisation types need to know about a device. A `Gpu` converts to a `DeviceRef`.
// If you use another dispatch table, fill one in yourself:
//
//   vkeel::DeviceRef<VolkDeviceTable> device{.device = handle, .table = &volk_table};
//   auto fence = vkeel::BasicFence<VolkDeviceTable>::create(device);
#pragma once

#include <memory>

#include "hpp.hpp"

namespace vkeel {
namespace detail {
struct FlightRecorder;
}

/// How the device provides a feature. Some dispatch tables do not fill in core function names from KHR names.
enum class Provided : unsigned char {
  no,         ///< The feature is not enabled.
  extension,  ///< The feature's functions have KHR names.
  core,       ///< The feature's functions have core names.
};

/// The synchronisation features that are enabled on a device. The default is safe on any device.
struct SyncSupport {
  Provided timeline = Provided::no;          ///< Timeline semaphores.
  Provided synchronization2 = Provided::no;  ///< `vkQueueSubmit2` and the other synchronization2 functions.
  /// The stages that replace `ePreRasterizationShaders` without synchronization2. Include only stages whose feature is
  /// enabled.
  VkPipelineStageFlags pre_rasterization_stages = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
};

/// A non-owning reference to a device, for the types in `sync/`. The device, the table and the allocator must outlive
/// every object that is created from the reference. `Dispatch` is any type whose members have Vulkan's function names,
/// such as the table of vkeel, volk or `vk::raii`.
template <class Dispatch = Dispatcher>
struct DeviceRef {
  vk::Device device{};                                 ///< The device, which is not owned.
  const Dispatch* table = nullptr;                     ///< The device's functions.
  const vk::AllocationCallbacks* allocator = nullptr;  ///< The allocation callbacks for new objects.
  SyncSupport sync{};                                  ///< Selects core, KHR or Vulkan 1.0 calls.
  std::shared_ptr<const void> table_owner{};           ///< An optional owner that keeps `table` alive.
  std::shared_ptr<detail::FlightRecorder> recorder{};  ///< The recorder of device lost errors. A `Gpu` sets it.

  /// Returns the dispatch table, to pass as the last argument of a `vk::` call.
  [[nodiscard]] const Dispatch& dispatch() const { return *table; }
};

}  // namespace vkeel
