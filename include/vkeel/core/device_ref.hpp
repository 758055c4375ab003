// The little that vkeel's synchronisation types need to know of a device. A `Gpu` converts to one. With another
// dispatch table, fill it in yourself:
//
//   vkeel::DeviceRef<VolkDeviceTable> device{.device = handle, .table = &volk_table};
//   auto fence = vkeel::BasicFence<VolkDeviceTable>::create(device);
#pragma once

#include <memory>

#include "enabled.hpp"
#include "hpp.hpp"

namespace vkeel {

/// Which name a function goes by. Not every dispatch table fills the core name from the extension's.
enum class Provided : unsigned char { no, extension, core };

/// What was enabled on a device, as far as it concerns synchronisation. The default suits any device.
struct SyncSupport {
  Provided timeline = Provided::no;
  Provided synchronization2 = Provided::no;
  /// What `ePreRasterizationShaders` becomes without synchronization2: only stages whose feature is on may be named.
  VkPipelineStageFlags pre_rasterization_stages = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;

  [[nodiscard]] static SyncSupport of(Version api_version, const Features& enabled);
};

/// Owns nothing. The device, the table and the allocator must outlive whatever is made from it.
/// `Dispatch` is any type with members named as Vulkan's functions: vkeel's, volk's or `vk::raii`'s.
template <class Dispatch = Dispatcher>
struct DeviceRef {
  vk::Device device{};
  const Dispatch* table = nullptr;
  const vk::AllocationCallbacks* allocator = nullptr;
  SyncSupport sync{};
  std::shared_ptr<const void> table_owner{};  ///< Optional: keeps `table` alive for whatever is made from this.

  [[nodiscard]] const Dispatch& dispatch() const { return *table; }
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/device_ref.ipp"
#endif
