// Draws, dispatches and clears inside a pass, and the vertex shader of each pipeline.
#include "stage.hpp"
#include "vertex_shader.hpp"

namespace phone::tiler {
namespace {

/// A closed mesh has a vertex for every two triangles, and few meshes have less.
constexpr std::uint32_t indices_for_a_vertex = 6;

VertexShader read_module(const VkShaderModuleCreateInfo& info) {
  return read_vertex_shader({info.pCode, info.codeSize / sizeof *info.pCode});
}

void note_module(Device& device, const VkShaderModuleCreateInfo& info, VkShaderModule handle) {
  device.modules[handle] = read_module(info);
}

VertexShader vertex_shader_of(const Device& device, const VkGraphicsPipelineCreateInfo& info) {
  // A library's stages may be pointers that the driver ignores.
  if ((info.flags & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR) != 0 || info.pStages == nullptr) return {};
  VertexShader shader;
  for (const VkPipelineShaderStageCreateInfo& stage : std::span{info.pStages, info.stageCount}) {
    if (stage.stage == VK_SHADER_STAGE_FRAGMENT_BIT) continue;
    if (stage.stage != VK_SHADER_STAGE_VERTEX_BIT) return {};
    const auto* code =
        find_in_chain<VkShaderModuleCreateInfo>(stage.pNext, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    shader = code != nullptr ? read_module(*code) : kept_for(device.modules, stage.module);
  }
  return shader;
}

VKAPI_ATTR VkResult VKAPI_CALL make_pipelines(VkDevice handle, VkPipelineCache cache, std::uint32_t count,
                                              const VkGraphicsPipelineCreateInfo* infos,
                                              const VkAllocationCallbacks* allocator, VkPipeline* made) {
  Device& device = Registry<Device>::of(handle);
  const VkResult result = device.vkCreateGraphicsPipelines(handle, cache, count, infos, allocator, made);
  const std::scoped_lock guard{device.mutex};
  for (std::uint32_t i = 0; i < count; ++i) {
    if (made[i] != VK_NULL_HANDLE) device.pipelines[made[i]] = vertex_shader_of(device, infos[i]);
  }
  return result;
}

void bind_pipeline(Device& device, Recording& recording, VkPipelineBindPoint point, VkPipeline pipeline) {
  if (point == VK_PIPELINE_BIND_POINT_GRAPHICS) recording.vertex_shader = kept_for(device.pipelines, pipeline);
}

void add_bound_sets(Recording& recording, VkPipelineBindPoint point, DescriptorSets& sets) {
  for (const auto& each : recording.bound[point]) {
    if (each) sets.insert(each);
  }
}

void note_draw(Recording& recording, std::uint64_t vertices) {
  if (!recording.pass) return;
  Drawing& drawing = recording.pass->drawing;
  drawing.has_drawn = true;
  drawing.vertex_bytes += vertices * recording.vertex_shader.output_bytes;
  drawing.vertices_read_images |= recording.vertex_shader.may_read_images;
  if (!std::exchange(recording.pass_has_bound_sets, true))
    add_bound_sets(recording, VK_PIPELINE_BIND_POINT_GRAPHICS, drawing.sets);
}

constexpr auto draw_plain = [](Device& /*device*/, Recording& recording, std::uint64_t vertices,
                               std::uint64_t instances,
                               auto... /*rest*/) { note_draw(recording, vertices * instances); };

constexpr auto draw_indexed = [](Device& /*device*/, Recording& recording, std::uint64_t indices,
                                 std::uint64_t instances, auto... /*rest*/) {
  note_draw(recording, indices * instances / indices_for_a_vertex);
};

constexpr auto draw_uncounted = [](Device& /*device*/, Recording& recording, auto... /*arguments*/) {
  note_draw(recording, 0);
};

constexpr auto note_dispatch = [](Device& /*device*/, Recording& recording, auto... /*arguments*/) {
  Dispatch dispatch;
  add_bound_sets(recording, VK_PIPELINE_BIND_POINT_COMPUTE, dispatch.sets);
  recording.commands.emplace_back(std::move(dispatch));
};

void clear_attachments(Device& /*device*/, Recording& recording, std::uint32_t count,
                       const VkClearAttachment* attachments, std::uint32_t rect_count, const VkClearRect* rects) {
  if (!recording.pass || recording.pass->drawing.has_drawn) return;
  for (const VkClearAttachment& each : std::span{attachments, count}) {
    for (const VkClearRect& rect : std::span{rects, rect_count})
      recording.pass->drawing.early_clears.emplace_back(each, rect);
  }
}

}  // namespace

std::span<const Hook> draw_hooks() {
  static const Hook hooks[] = {
      TILER_HOOK(vkCreateShaderModule, created, note_module),
      TILER_HOOK(vkDestroyShaderModule, forgotten, &Device::modules),
      PHONE_HOOK(vkCreateGraphicsPipelines, make_pipelines),
      TILER_HOOK(vkDestroyPipeline, forgotten, &Device::pipelines),
      TILER_RECORD(vkCmdBindPipeline, bind_pipeline),
      TILER_RECORD(vkCmdClearAttachments, clear_attachments),
      TILER_RECORD(vkCmdDraw, draw_plain),
      TILER_RECORD(vkCmdDrawIndexed, draw_indexed),
      TILER_RECORD(vkCmdDrawIndirect, draw_uncounted),
      TILER_RECORD(vkCmdDrawIndexedIndirect, draw_uncounted),
      TILER_RECORD(vkCmdDrawIndirectCount, draw_uncounted),
      TILER_RECORD(vkCmdDrawIndirectCountKHR, draw_uncounted),
      TILER_RECORD(vkCmdDrawIndexedIndirectCount, draw_uncounted),
      TILER_RECORD(vkCmdDrawIndexedIndirectCountKHR, draw_uncounted),
      TILER_RECORD(vkCmdDrawIndirectByteCountEXT, draw_uncounted),
      TILER_RECORD(vkCmdDrawMultiEXT, draw_uncounted),
      TILER_RECORD(vkCmdDrawMultiIndexedEXT, draw_uncounted),
      TILER_RECORD(vkCmdDrawMeshTasksEXT, draw_uncounted),
      TILER_RECORD(vkCmdDrawMeshTasksIndirectEXT, draw_uncounted),
      TILER_RECORD(vkCmdDrawMeshTasksIndirectCountEXT, draw_uncounted),
      TILER_RECORD(vkCmdDispatch, note_dispatch),
      TILER_RECORD(vkCmdDispatchIndirect, note_dispatch),
      TILER_RECORD(vkCmdDispatchBase, note_dispatch),
      TILER_RECORD(vkCmdDispatchBaseKHR, note_dispatch),
  };
  return hooks;
}

}  // namespace phone::tiler
