#pragma once

#include <cstdint>

#include "../device_ref.hpp"
#include "begin.ipp"
#include "own_features.hpp"

namespace vkeel {

VKEEL_INLINE SyncSupport SyncSupport::of(Version api_version, const Features& enabled) {
  const auto provided = [&](Feature feature, Version core) {
    if (!enabled.has(feature)) return Provided::no;
    return api_version >= core ? Provided::core : Provided::extension;
  };
  VkPipelineStageFlags stages = VK_PIPELINE_STAGE_VERTEX_SHADER_BIT;
  if (enabled.has(&VkPhysicalDeviceFeatures::geometryShader)) stages |= VK_PIPELINE_STAGE_GEOMETRY_SHADER_BIT;
  if (enabled.has(&VkPhysicalDeviceFeatures::tessellationShader)) {
    stages |= VK_PIPELINE_STAGE_TESSELLATION_CONTROL_SHADER_BIT | VK_PIPELINE_STAGE_TESSELLATION_EVALUATION_SHADER_BIT;
  }
  for (const std::uint32_t mesh : {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT,
                                   VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_NV}) {
    if (enabled.has({mesh, 0})) stages |= VK_PIPELINE_STAGE_TASK_SHADER_BIT_EXT;
    if (enabled.has({mesh, 1})) stages |= VK_PIPELINE_STAGE_MESH_SHADER_BIT_EXT;
  }
  return {provided(detail::timeline_feature, {1, 2}), provided(detail::synchronization2_feature, {1, 3}), stages};
}

}  // namespace vkeel

#include "end.ipp"
