// The tiler's link in the chain of layers: what it keeps for a device, and how it wraps a command.
#pragma once

#include <span>
#include <unordered_map>

#include "../layer/back.hpp"
#include "analysis.hpp"

namespace phone::tiler {

// clang-format off
#define TILER_FUNCTIONS(X) \
  X(vkDestroyDevice) X(vkCreateImage) X(vkDestroyImage) X(vkCreateImageView) X(vkDestroyImageView) X(vkAllocateMemory) \
  X(vkFreeMemory) X(vkBindImageMemory) X(vkBindImageMemory2) X(vkBindImageMemory2KHR) X(vkGetImageMemoryRequirements) \
  X(vkCreateSwapchainKHR) X(vkDestroySwapchainKHR) X(vkGetSwapchainImagesKHR) X(vkSetDebugUtilsObjectNameEXT) \
  X(vkCreateFramebuffer) X(vkDestroyFramebuffer) X(vkCreateRenderPass) X(vkCreateRenderPass2) X(vkCreateRenderPass2KHR) \
  X(vkDestroyRenderPass) X(vkCmdBeginRenderPass) X(vkCmdBeginRenderPass2) X(vkCmdBeginRenderPass2KHR) \
  X(vkCmdNextSubpass) X(vkCmdNextSubpass2) X(vkCmdNextSubpass2KHR) X(vkCmdEndRenderPass) X(vkCmdEndRenderPass2) \
  X(vkCmdEndRenderPass2KHR) X(vkCmdBeginRendering) X(vkCmdBeginRenderingKHR) X(vkCmdEndRendering) \
  X(vkCmdEndRenderingKHR) X(vkCreateCommandPool) X(vkDestroyCommandPool) X(vkAllocateCommandBuffers) \
  X(vkFreeCommandBuffers) X(vkBeginCommandBuffer) X(vkCmdExecuteCommands) X(vkQueueSubmit) X(vkQueueSubmit2) \
  X(vkQueueSubmit2KHR) X(vkQueuePresentKHR) X(vkCmdBeginDebugUtilsLabelEXT) X(vkCmdEndDebugUtilsLabelEXT) \
  X(vkCmdPipelineBarrier) X(vkCmdPipelineBarrier2) X(vkCmdPipelineBarrier2KHR) X(vkCmdWaitEvents) X(vkCmdWaitEvents2) \
  X(vkCmdWaitEvents2KHR) X(vkCmdClearColorImage) X(vkCmdClearDepthStencilImage) X(vkCmdClearAttachments) \
  X(vkCmdCopyImage) X(vkCmdCopyImage2) X(vkCmdCopyImage2KHR) X(vkCmdBlitImage) X(vkCmdBlitImage2) X(vkCmdBlitImage2KHR) \
  X(vkCmdResolveImage) X(vkCmdResolveImage2) X(vkCmdResolveImage2KHR) X(vkCmdCopyBufferToImage) \
  X(vkCmdCopyBufferToImage2) X(vkCmdCopyBufferToImage2KHR) X(vkCmdCopyImageToBuffer) X(vkCmdCopyImageToBuffer2) \
  X(vkCmdCopyImageToBuffer2KHR) X(vkAllocateDescriptorSets) X(vkUpdateDescriptorSets) X(vkCmdBindDescriptorSets) \
  X(vkCreateDescriptorUpdateTemplate) X(vkCreateDescriptorUpdateTemplateKHR) X(vkUpdateDescriptorSetWithTemplate) \
  X(vkUpdateDescriptorSetWithTemplateKHR) X(vkCmdPushDescriptorSetKHR) X(vkCmdPushDescriptorSetWithTemplateKHR) \
  X(vkCreateShaderModule) X(vkDestroyShaderModule) X(vkCreateGraphicsPipelines) X(vkDestroyPipeline) \
  X(vkCmdBindPipeline) X(vkCmdDraw) X(vkCmdDrawIndexed) X(vkCmdDrawIndirect) X(vkCmdDrawIndexedIndirect) \
  X(vkCmdDrawIndirectCount) X(vkCmdDrawIndirectCountKHR) X(vkCmdDrawIndexedIndirectCount) \
  X(vkCmdDrawIndexedIndirectCountKHR) X(vkCmdDrawMultiEXT) X(vkCmdDrawMultiIndexedEXT) X(vkCmdDrawMeshTasksEXT) \
  X(vkCmdDrawMeshTasksIndirectEXT) X(vkCmdDrawMeshTasksIndirectCountEXT) X(vkCmdDrawIndirectByteCountEXT) \
  X(vkCmdDispatch) X(vkCmdDispatchIndirect) X(vkCmdDispatchBase) X(vkCmdDispatchBaseKHR)
/// Those that old headers lack, with their types.
#define TILER_NEW_FUNCTIONS(X) \
  X(vkCmdPushDescriptorSet, PFN_vkCmdPushDescriptorSetKHR) \
  X(vkCmdPushDescriptorSetWithTemplate, PFN_vkCmdPushDescriptorSetWithTemplateKHR) \
  X(vkCmdBindDescriptorSets2, CommandWithInfo) X(vkCmdBindDescriptorSets2KHR, CommandWithInfo) \
  X(vkCmdPushDescriptorSet2, CommandWithInfo) X(vkCmdPushDescriptorSet2KHR, CommandWithInfo) \
  X(vkCmdPushDescriptorSetWithTemplate2, CommandWithInfo) X(vkCmdPushDescriptorSetWithTemplate2KHR, CommandWithInfo) \
  X(vkCmdEndRendering2EXT, CommandWithInfo) X(vkCmdEndRendering2KHR, CommandWithInfo)
// clang-format on
using CommandWithInfo = void(VKAPI_PTR*)(VkCommandBuffer, const void*);

struct Recording {
  VkCommandBuffer handle = nullptr;
  VkCommandPool pool = VK_NULL_HANDLE;
  VkQueueFlags abilities = 0;
  bool is_primary = false;

  std::vector<Command> commands{};
  /// The one that is open. A secondary command buffer that continues a pass has one with no attachments.
  std::shared_ptr<Pass> pass{};
  std::map<VkPipelineBindPoint, std::vector<std::shared_ptr<DescriptorSet>>> bound{};
  bool pass_has_bound_sets = false;
  VertexShader vertex_shader{};
};

struct Framebuffer {
  std::vector<View> views;  ///< None if it is imageless.
  std::uint32_t layers = 1;
};

struct Memory {
  bool is_lazy = false;
  std::map<VkDeviceSize, std::weak_ptr<Image>> aliases{};  ///< By offset.
};

struct Device {
  VkDevice handle = nullptr;
  PFN_vkGetDeviceProcAddr below = nullptr;
  bool spoils = false;
  std::optional<Analysis> analysis;  ///< None with `--no-traffic`.
  std::uint32_t lazy_types = 0;
  std::uint32_t tile_bits = 0;  ///< The colour that a pixel of merged subpasses may have.
  std::vector<VkQueueFamilyProperties> families;

  std::mutex mutex;  ///< Around the analysis and all of these. Take it before the phone's lock, never after.
  std::unordered_map<VkImage, std::shared_ptr<Image>> images;
  std::unordered_map<VkImageView, View> views;
  std::unordered_map<VkDeviceMemory, Memory> memories;
  std::unordered_map<VkSwapchainKHR, std::vector<std::shared_ptr<Image>>> swapchains;
  std::unordered_map<VkFramebuffer, Framebuffer> framebuffers;
  std::unordered_map<VkRenderPass, Pass> render_passes;
  std::unordered_map<VkCommandPool, VkQueueFlags> pools;
  std::unordered_map<VkCommandBuffer, Recording> recordings;
  std::unordered_map<VkDescriptorSet, std::shared_ptr<DescriptorSet>> sets;
  std::unordered_map<VkDescriptorUpdateTemplate, std::vector<VkDescriptorUpdateTemplateEntry>> templates;
  std::unordered_map<VkShaderModule, VertexShader> modules;
  std::unordered_map<VkPipeline, VertexShader> pipelines;
  /// By format, samples, the aspects that it clears, and the layouts before and after.
  std::map<std::tuple<VkFormat, int, VkImageAspectFlags, VkImageLayout, VkImageLayout>, VkRenderPass> spoiling_passes;

  TILER_FUNCTIONS(PHONE_MEMBER)
  // NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration cannot stand in parentheses.
#define TILER_NEW_MEMBER(name, type) type name = nullptr;
  TILER_NEW_FUNCTIONS(TILER_NEW_MEMBER)

  [[nodiscard]] View view_of(VkImage image, VkImageSubresourceRange range) const;
};

/// What is kept for a handle, or an empty value.
template <class Handle, class Value>
Value kept_for(const std::unordered_map<Handle, Value>& all, Handle handle) {
  const auto found = all.find(handle);
  return found != all.end() ? found->second : Value{};
}

/// Passes a command on, and then calls `Note(device, recording, arguments...)` under the lock.
template <auto Next, auto Note, class... Arguments>
VKAPI_ATTR void VKAPI_CALL recorded(VkCommandBuffer commands, Arguments... arguments) {
  Device& device = Registry<Device>::of(commands);
  (device.*Next)(commands, arguments...);
  const std::scoped_lock guard{device.mutex};
  Note(device, device.recordings[commands], arguments...);
}

/// Makes an object, and then calls `Note(device, info, handle)` under the lock.
template <auto Next, auto Note, class Info, class Handle>
VKAPI_ATTR VkResult VKAPI_CALL created(VkDevice handle, const Info* info, const VkAllocationCallbacks* allocator,
                                       Handle* made) {
  Device& device = Registry<Device>::of(handle);
  const VkResult result = (device.*Next)(handle, info, allocator, made);
  const std::scoped_lock guard{device.mutex};
  if (result == VK_SUCCESS) Note(device, *info, *made);
  return result;
}

template <auto Next, auto Kept, class Handle>
VKAPI_ATTR void VKAPI_CALL forgotten(VkDevice handle, Handle object, const VkAllocationCallbacks* allocator) {
  Device& device = Registry<Device>::of(handle);
  {
    const std::scoped_lock guard{device.mutex};
    (device.*Kept).erase(object);
  }
  (device.*Next)(handle, object, allocator);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the name of a template cannot stand in parentheses.
#define TILER_HOOK(name, wrapper, ...) \
  Hook { #name, erased(static_cast<decltype(Device::name)>(wrapper<&Device::name, __VA_ARGS__>)) }
// NOLINTEND(bugprone-macro-parentheses)
#define TILER_RECORD(name, ...) TILER_HOOK(name, recorded, __VA_ARGS__)

// Spoiling needs these four,
std::span<const Hook> image_hooks();
std::span<const Hook> pass_hooks();
std::span<const Hook> command_buffer_hooks();
std::span<const Hook> barrier_hooks();
// and the analysis these too.
std::span<const Hook> submit_hooks();
std::span<const Hook> transfer_hooks();
std::span<const Hook> descriptor_hooks();
std::span<const Hook> draw_hooks();

/// A name or a label of the program's, cut to a length that a report can hold.
std::string kept_text(const char* text);
std::optional<BackwardBarrier> backward_barrier(VkFlags64 from, VkFlags64 access, VkFlags64 to);

}  // namespace phone::tiler
