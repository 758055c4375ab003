// The little that vkeel's synchronisation types need to know of a device. A `Gpu` converts to one. With another
// dispatch table, fill it in yourself:
//
//   vkeel::DeviceRef<VolkDeviceTable> device{.device = handle, .table = &volk_table};
//   auto fence = vkeel::BasicFence<VolkDeviceTable>::create(device);
#pragma once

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

  [[nodiscard]] static SyncSupport of(Version api_version, const Features& enabled) {
    const auto provided = [&](Feature feature, Version core) {
      if (!enabled.has(feature)) return Provided::no;
      return api_version >= core ? Provided::core : Provided::extension;
    };
    VkPipelineStageFlags stages = VK_PIPELINE_STAGE_VERTEX_SHADER_BIT;
    if (enabled.has(&VkPhysicalDeviceFeatures::geometryShader)) stages |= VK_PIPELINE_STAGE_GEOMETRY_SHADER_BIT;
    if (enabled.has(&VkPhysicalDeviceFeatures::tessellationShader)) {
      stages |=
          VK_PIPELINE_STAGE_TESSELLATION_CONTROL_SHADER_BIT | VK_PIPELINE_STAGE_TESSELLATION_EVALUATION_SHADER_BIT;
    }
    for (const std::uint32_t mesh : {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT,
                                     VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_NV}) {
      if (enabled.has({mesh, 0})) stages |= VK_PIPELINE_STAGE_TASK_SHADER_BIT_EXT;
      if (enabled.has({mesh, 1})) stages |= VK_PIPELINE_STAGE_MESH_SHADER_BIT_EXT;
    }
    return {provided(detail::timeline_feature, {1, 2}), provided(detail::synchronization2_feature, {1, 3}), stages};
  }
};

/// Owns nothing. The device, the table and the allocator must outlive whatever is made from it.
/// `Dispatch` is any type with members named as Vulkan's functions: vkeel's, volk's or `vk::raii`'s.
template <class Dispatch = Dispatcher>
struct DeviceRef {
  vk::Device device{};
  const Dispatch* table = nullptr;
  const vk::AllocationCallbacks* allocator = nullptr;
  SyncSupport sync{};

  [[nodiscard]] const Dispatch& dispatch() const { return *table; }
};

}  // namespace vkeel
