// The little that vkeel's synchronisation types need to know of a device. A `Gpu` converts to one. With another
// dispatch table, fill it in yourself:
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

/// Which name a function goes by. Not every dispatch table fills the core name from the extension's.
enum class Provided : unsigned char {
  no,         ///< It is not enabled.
  extension,  ///< Its functions have KHR names.
  core,       ///< They have their core names.
};

/// What was enabled on a device, as far as it concerns synchronisation. The default suits any device.
struct SyncSupport {
  Provided timeline = Provided::no;          ///< Timeline semaphores.
  Provided synchronization2 = Provided::no;  ///< `vkQueueSubmit2` and its kin.
  /// What `ePreRasterizationShaders` becomes without synchronization2: only stages whose feature is on may be named.
  VkPipelineStageFlags pre_rasterization_stages = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
};

/// The least that the types of `sync/` need of a device.
/// Owns nothing. The device, the table and the allocator must outlive whatever is made from it.
/// `Dispatch` is any type with members named as Vulkan's functions: vkeel's, volk's or `vk::raii`'s.
template <class Dispatch = Dispatcher>
struct DeviceRef {
  vk::Device device{};                                 ///< Not owned.
  const Dispatch* table = nullptr;                     ///< The device's functions.
  const vk::AllocationCallbacks* allocator = nullptr;  ///< For the objects that are made.
  SyncSupport sync{};                                  ///< Decides between core, KHR and Vulkan 1.0 calls.
  std::shared_ptr<const void> table_owner{};  ///< Optional: keeps `table` alive for whatever is made from this.
  std::shared_ptr<detail::FlightRecorder> recorder{};  ///< Set by a `Gpu`, so that a device loss is recorded.

  /// The table, as the last argument of a `vk::` call.
  [[nodiscard]] const Dispatch& dispatch() const { return *table; }
};

}  // namespace vkeel
