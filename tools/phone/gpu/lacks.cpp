// Catches the use of commands, shader capabilities and limits that only the phone has, before the host's driver does.
#include <utility>

#include "stage.hpp"

namespace phone::stand_in {
namespace {

/// An extension or a feature, and a part of the name of each of its commands.
struct Commands {
  std::string_view owner;
  std::string_view part;
};
constexpr Commands commands_of[] = {
    {"VK_ANDROID_external_memory_android_hardware_buffer", "AndroidHardwareBuffer"},
    {"VK_KHR_external_fence_fd", "FenceFd"},
    {"VK_KHR_external_semaphore_fd", "SemaphoreFd"},
    {"VK_KHR_external_memory_fd", "MemoryFd"},
    {"samplerYcbcrConversion", "SamplerYcbcrConversion"},
    {"VK_KHR_sampler_ycbcr_conversion", "SamplerYcbcrConversionKHR"},
    {"VK_KHR_acceleration_structure", "AccelerationStructure"},
    {"VK_KHR_buffer_device_address", "AddressKHR"},
    {"VK_KHR_deferred_host_operations", "DeferredOperation"},
    {"VK_KHR_ray_tracing_pipeline", "RayTracing"},
    {"VK_KHR_ray_tracing_pipeline", "TraceRays"},
    {"VK_KHR_fragment_shading_rate", "FragmentShadingRateKHR"},
    {"VK_KHR_pipeline_executable_properties", "PipelineExecutable"},
    {"VK_KHR_performance_query", "ProfilingLock"},
    {"VK_KHR_push_descriptor", "PushDescriptorSet"},
    {"VK_KHR_draw_indirect_count", "IndirectCountKHR"},
    {"VK_KHR_dynamic_rendering_local_read", "SetRendering"},
    {"VK_KHR_line_rasterization", "LineStippleKHR"},
    {"VK_KHR_map_memory2", "apMemory2KHR"},
    {"VK_KHR_maintenance5", "BindIndexBuffer2KHR"},
    {"VK_KHR_maintenance5", "RenderingAreaGranularityKHR"},
    {"VK_KHR_maintenance5", "ImageSubresourceLayout"},
    {"VK_KHR_maintenance6", "BindDescriptorSets2KHR"},
    {"VK_KHR_maintenance6", "PushConstants2KHR"},
    {"VK_EXT_conditional_rendering", "ConditionalRendering"},
    {"VK_EXT_debug_marker", "DebugMarker"},
    {"VK_EXT_descriptor_buffer", "DescriptorBuffer"},
    {"VK_EXT_descriptor_buffer", "vkGetDescriptor"},
    {"VK_EXT_device_fault", "DeviceFaultInfo"},
    {"VK_EXT_host_image_copy", "vkCopy"},
    {"VK_EXT_host_image_copy", "TransitionImageLayout"},
    {"VK_EXT_image_compression_control", "ImageSubresourceLayout2EXT"},
    {"VK_EXT_image_drm_format_modifier", "DrmFormatModifier"},
    {"VK_EXT_line_rasterization", "LineStippleEXT"},
    {"VK_EXT_mesh_shader", "MeshTasks"},
    {"VK_EXT_multi_draw", "DrawMulti"},
    {"VK_EXT_sample_locations", "SampleLocationsEXT"},
    {"VK_EXT_transform_feedback", "TransformFeedback"},
    {"VK_EXT_transform_feedback", "QueryIndexedEXT"},
    {"VK_EXT_transform_feedback", "IndirectByteCount"},
    {"VK_EXT_attachment_feedback_loop_dynamic_state", "FeedbackLoopEnable"},
    {"VK_EXT_buffer_device_address", "BufferDeviceAddressEXT"},
    {"VK_EXT_color_write_enable", "ColorWriteEnable"},
    {"VK_EXT_descriptor_buffer", "OpaqueCaptureDescriptor"},
    {"VK_EXT_host_image_copy", "ImageSubresourceLayout2EXT"},
    {"VK_EXT_opacity_micromap", "Micromap"},
    {"VK_EXT_shader_module_identifier", "IdentifierEXT"},
    {"VK_EXT_vertex_input_dynamic_state", "SetVertexInput"},
    {"VK_AMD_buffer_marker", "BufferMarker"},
    {"VK_AMD_draw_indirect_count", "IndirectCountAMD"},
    {"VK_AMD_shader_info", "ShaderInfoAMD"},
    {"VK_HUAWEI_subpass_shading", "SubpassShading"},
    {"VK_NV_optical_flow", "OpticalFlow"},
    {"VK_QCOM_tile_properties", "TileProperties"},
    {"VK_EXT_extended_dynamic_state3", "vkCmdSet"},  // Last, since its commands have no more in common.
};

/// It stands in for commands of any signature, which Linux's calling conventions allow.
template <std::size_t Row>
VKAPI_ATTR VkResult VKAPI_CALL refuse_command() {
  return host_lacks(std::string{commands_of[Row].owner});
}

template <std::size_t... Rows>
PFN_vkVoidFunction refusal_at(std::size_t row, std::index_sequence<Rows...> /*rows*/) {
  return std::array{erased(refuse_command<Rows>)...}[row];
}

/// SPIR-V's capabilities, and the feature that each needs.
constexpr std::pair<std::uint32_t, std::string_view> capabilities[] = {
    {2, "geometryShader"},
    {3, "tessellationShader"},
    {9, "shaderFloat16"},
    {10, "shaderFloat64"},
    {11, "shaderInt64"},
    {12, "shaderBufferInt64Atomics"},
    {22, "shaderInt16"},
    {29, "shaderSampledImageArrayDynamicIndexing"},
    {31, "shaderStorageImageArrayDynamicIndexing"},
    {39, "shaderInt8"},
    {4422, "primitiveFragmentShadingRate"},
    {4433, "storageBuffer16BitAccess"},
    {4436, "storageInputOutput16"},
    {4441, "variablePointersStorageBuffer"},
    {4442, "variablePointers"},
    {4448, "storageBuffer8BitAccess"},
    {4472, "rayQuery"},
    {4479, "rayTracingPipeline"},
    {5283, "meshShader"},
    {5291, "fragmentDensityMap"},
    {5302, "runtimeDescriptorArray"},
    {5307, "shaderSampledImageArrayNonUniformIndexing"},
    {5347, "bufferDeviceAddress"},
    {6022, "cooperativeMatrix"},
};

VKAPI_ATTR VkResult VKAPI_CALL make_shader(VkDevice handle, const VkShaderModuleCreateInfo* info,
                                           const VkAllocationCallbacks* allocator, VkShaderModule* shader) {
  constexpr std::size_t header_words = 5;
  constexpr std::uint32_t op_capability = 2U << 16U | 17U;  // These come first in a module.
  const Device& device = Registry<Device>::of(handle);
  const std::span words{info->pCode, info->codeSize / sizeof(std::uint32_t)};
  for (std::size_t i = header_words; i + 1 < words.size() && words[i] == op_capability; i += 2) {
    for (const auto& [capability, feature] : capabilities) {
      if (capability == words[i + 1] && device.lacking.contains(feature)) return host_lacks(std::string{feature});
    }
  }
  return device.vkCreateShaderModule(handle, info, allocator, shader);
}

/// What is over the phone's own limit too is the program's mistake, and validation's to report.
bool only_on_phone(const Device& device, std::uint64_t used, std::uint32_t VkPhysicalDeviceLimits::* limit) {
  return used > device.host_limits.*limit && used <= device.limits.*limit;
}

VKAPI_ATTR VkResult VKAPI_CALL make_layout(VkDevice handle, const VkPipelineLayoutCreateInfo* info,
                                           const VkAllocationCallbacks* allocator, VkPipelineLayout* layout) {
  const Device& device = Registry<Device>::of(handle);
  if (only_on_phone(device, info->setLayoutCount, &VkPhysicalDeviceLimits::maxBoundDescriptorSets))
    return host_lacks(std::to_string(info->setLayoutCount) + " descriptor sets");
  for (const VkPushConstantRange& range : std::span{info->pPushConstantRanges, info->pushConstantRangeCount}) {
    if (only_on_phone(device, range.offset + range.size, &VkPhysicalDeviceLimits::maxPushConstantsSize))
      return host_lacks(std::to_string(range.offset + range.size) + " bytes of push constants");
  }
  return device.vkCreatePipelineLayout(handle, info, allocator, layout);
}

/// A stage's limit, and the types of descriptor that count against it.
struct DescriptorLimit {
  std::uint32_t VkPhysicalDeviceLimits::* limit;
  std::string_view name;
  std::array<VkDescriptorType, 2> types;
};
constexpr DescriptorLimit descriptor_limits[] = {
    {&VkPhysicalDeviceLimits::maxPerStageDescriptorSamplers,
     "samplers",
     {VK_DESCRIPTOR_TYPE_SAMPLER, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}},
    {&VkPhysicalDeviceLimits::maxPerStageDescriptorSampledImages,
     "sampled images",
     {VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}},
    {&VkPhysicalDeviceLimits::maxPerStageDescriptorStorageImages,
     "storage images",
     {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER}},
    {&VkPhysicalDeviceLimits::maxPerStageDescriptorUniformBuffers,
     "uniform buffers",
     {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC}},
    {&VkPhysicalDeviceLimits::maxPerStageDescriptorStorageBuffers,
     "storage buffers",
     {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC}},
};

std::uint64_t most_in_a_stage(const VkDescriptorSetLayoutCreateInfo& set, const DescriptorLimit& kind) {
  std::uint64_t most = 0;
  for (VkFlags stage = 1; stage <= VK_SHADER_STAGE_COMPUTE_BIT; stage <<= 1U) {
    std::uint64_t count = 0;
    for (const VkDescriptorSetLayoutBinding& each : std::span{set.pBindings, set.bindingCount}) {
      if ((each.stageFlags & stage) != 0 && std::ranges::count(kind.types, each.descriptorType) != 0)
        count += each.descriptorCount;
    }
    most = std::max(most, count);
  }
  return most;
}

VKAPI_ATTR VkResult VKAPI_CALL make_set_layout(VkDevice handle, const VkDescriptorSetLayoutCreateInfo* info,
                                               const VkAllocationCallbacks* allocator, VkDescriptorSetLayout* layout) {
  const Device& device = Registry<Device>::of(handle);
  // Such a set has limits of its own, which are far higher.
  if ((info->flags & VK_DESCRIPTOR_SET_LAYOUT_CREATE_UPDATE_AFTER_BIND_POOL_BIT) != 0) {
    if (!lists(host_extensions(device.gpu), "VK_EXT_descriptor_indexing"))
      return host_lacks("VK_EXT_descriptor_indexing");
    return device.vkCreateDescriptorSetLayout(handle, info, allocator, layout);
  }
  for (const DescriptorLimit& kind : descriptor_limits) {
    if (const std::uint64_t used = most_in_a_stage(*info, kind); only_on_phone(device, used, kind.limit))
      return host_lacks(std::to_string(used) + ' ' + std::string{kind.name} + " in a stage");
  }
  return device.vkCreateDescriptorSetLayout(handle, info, allocator, layout);
}

VKAPI_ATTR VkResult VKAPI_CALL make_buffer(VkDevice handle, const VkBufferCreateInfo* info,
                                           const VkAllocationCallbacks* allocator, VkBuffer* buffer) {
  const Device& device = Registry<Device>::of(handle);
  if ((info->flags & VK_BUFFER_CREATE_SPARSE_BINDING_BIT) != 0 && device.lacking.contains("sparseBinding"))
    return host_lacks("sparseBinding");
  return device.vkCreateBuffer(handle, info, allocator, buffer);
}

}  // namespace

VkResult host_lacks(const std::string& what) {
  const Locked phone;
  phone->tally.found("host-lacks", "used " + what + ", which the phone has and this machine's driver lacks");
  return VK_ERROR_FEATURE_NOT_PRESENT;
}

PFN_vkVoidFunction missing_command(const Device& device, std::string_view name) {
  for (std::size_t row = 0; row < std::size(commands_of); ++row) {
    if (name.find(commands_of[row].part) != std::string_view::npos && device.lacking.contains(commands_of[row].owner))
      return refusal_at(row, std::make_index_sequence<std::size(commands_of)>{});
  }
  return nullptr;
}

std::span<const Hook> lack_hooks() {
  static const Hook hooks[] = {
      PHONE_HOOK(vkCreateShaderModule, make_shader),
      PHONE_HOOK(vkCreatePipelineLayout, make_layout),
      PHONE_HOOK(vkCreateDescriptorSetLayout, make_set_layout),
      PHONE_HOOK(vkCreateBuffer, make_buffer),
  };
  return hooks;
}

}  // namespace phone::stand_in
