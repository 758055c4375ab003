// The life of a command buffer, from its pool to its submits.
#include "stage.hpp"

namespace phone::tiler {
namespace {

void note_pool(Device& device, const VkCommandPoolCreateInfo& info, VkCommandPool handle) {
  const bool is_protected = (info.flags & VK_COMMAND_POOL_CREATE_PROTECTED_BIT) != 0;
  const std::uint32_t family = info.queueFamilyIndex;
  device.pools[handle] = family < device.families.size() && !is_protected ? device.families[family].queueFlags : 0;
}

VKAPI_ATTR void VKAPI_CALL end_pool(VkDevice handle, VkCommandPool pool, const VkAllocationCallbacks* allocator) {
  Device& device = Registry<Device>::of(handle);
  {
    const std::scoped_lock guard{device.mutex};
    device.pools.erase(pool);
    std::erase_if(device.recordings, [&](const auto& each) { return each.second.pool == pool; });
  }
  device.vkDestroyCommandPool(handle, pool, allocator);
}

VKAPI_ATTR VkResult VKAPI_CALL allocate_buffers(VkDevice handle, const VkCommandBufferAllocateInfo* info,
                                                VkCommandBuffer* made) {
  Device& device = Registry<Device>::of(handle);
  const VkResult result = device.vkAllocateCommandBuffers(handle, info, made);
  const std::scoped_lock guard{device.mutex};
  for (VkCommandBuffer each : std::span{made, result == VK_SUCCESS ? info->commandBufferCount : 0}) {
    device.recordings[each] = {each, info->commandPool, kept_for(device.pools, info->commandPool),
                               info->level == VK_COMMAND_BUFFER_LEVEL_PRIMARY};
  }
  return result;
}

VKAPI_ATTR void VKAPI_CALL free_buffers(VkDevice handle, VkCommandPool pool, std::uint32_t count,
                                        const VkCommandBuffer* buffers) {
  Device& device = Registry<Device>::of(handle);
  {
    const std::scoped_lock guard{device.mutex};
    for (VkCommandBuffer each : std::span{buffers, count}) device.recordings.erase(each);
  }
  device.vkFreeCommandBuffers(handle, pool, count, buffers);
}

VKAPI_ATTR VkResult VKAPI_CALL begin_buffer(VkCommandBuffer commands, const VkCommandBufferBeginInfo* info) {
  Device& device = Registry<Device>::of(commands);
  {
    const std::scoped_lock guard{device.mutex};
    Recording& recording = device.recordings[commands];
    recording = {commands, recording.pool, recording.abilities, recording.is_primary};
    if (!recording.is_primary && (info->flags & VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT) != 0)
      recording.pass = std::make_shared<Pass>();
  }
  return device.vkBeginCommandBuffer(commands, info);
}

void append(Drawing& all, const Drawing& more) {
  if (!all.has_drawn)
    all.early_clears.insert(all.early_clears.end(), more.early_clears.begin(), more.early_clears.end());
  if (all.first_label.empty()) all.first_label = more.first_label;
  all.has_drawn |= more.has_drawn;
  all.vertices_read_images |= more.vertices_read_images;
  all.vertex_bytes += more.vertex_bytes;
  all.sets.insert(more.sets.begin(), more.sets.end());
}

void execute(Device& device, Recording& recording, std::uint32_t count, const VkCommandBuffer* secondaries) {
  for (VkCommandBuffer handle : std::span{secondaries, count}) {
    if (handle == recording.handle) continue;
    const Recording& each = device.recordings[handle];
    if (recording.pass && each.pass) append(recording.pass->drawing, each.pass->drawing);
    recording.commands.insert(recording.commands.end(), each.commands.begin(), each.commands.end());
  }
}

void begin_label(Device& /*device*/, Recording& recording, const VkDebugUtilsLabelEXT* label) {
  std::string name = kept_text(label->pLabelName);
  if (recording.pass && recording.pass->drawing.first_label.empty()) recording.pass->drawing.first_label = name;
  recording.commands.emplace_back(BeginLabel{std::move(name)});
}

void end_label(Device& /*device*/, Recording& recording) { recording.commands.emplace_back(EndLabel{}); }

void run(Device& device, VkQueue queue, const VkSubmitInfo& info) {
  for (VkCommandBuffer each : std::span{info.pCommandBuffers, info.commandBufferCount})
    device.analysis->run(queue, device.recordings[each].commands);
}

void run(Device& device, VkQueue queue, const VkSubmitInfo2& info) {
  for (const auto& each : std::span{info.pCommandBufferInfos, info.commandBufferInfoCount})
    device.analysis->run(queue, device.recordings[each.commandBuffer].commands);
}

template <auto Next, class Info>
VKAPI_ATTR VkResult VKAPI_CALL submit_work(VkQueue queue, std::uint32_t count, const Info* infos, VkFence fence) {
  Device& device = Registry<Device>::of(queue);
  {
    const std::scoped_lock guard{device.mutex};
    for (const Info& info : std::span{infos, count}) run(device, queue, info);
  }
  return (device.*Next)(queue, count, infos, fence);
}

/// It counts the frame first, since a script may end the program in the present.
VKAPI_ATTR VkResult VKAPI_CALL present_frame(VkQueue queue, const VkPresentInfoKHR* info) {
  Device& device = Registry<Device>::of(queue);
  {
    const std::scoped_lock guard{device.mutex};
    for (std::uint32_t i = 0; i < info->swapchainCount; ++i) {
      const auto& images = device.swapchains[info->pSwapchains[i]];
      if (info->pImageIndices[i] < images.size()) device.analysis->present(images[info->pImageIndices[i]]);
    }
    if (device.analysis->end_frame()) Locked {
      } -> tally.has_news = true;
  }
  return device.vkQueuePresentKHR(queue, info);
}

}  // namespace

std::span<const Hook> command_buffer_hooks() {
  static const Hook hooks[] = {
      TILER_HOOK(vkCreateCommandPool, created, note_pool),    PHONE_HOOK(vkDestroyCommandPool, end_pool),
      PHONE_HOOK(vkAllocateCommandBuffers, allocate_buffers), PHONE_HOOK(vkFreeCommandBuffers, free_buffers),
      PHONE_HOOK(vkBeginCommandBuffer, begin_buffer),
  };
  return hooks;
}

std::span<const Hook> submit_hooks() {
  static const Hook hooks[] = {
      TILER_RECORD(vkCmdExecuteCommands, execute),
      TILER_RECORD(vkCmdBeginDebugUtilsLabelEXT, begin_label),
      TILER_RECORD(vkCmdEndDebugUtilsLabelEXT, end_label),
      PHONE_WRAP(vkQueueSubmit, submit_work),
      PHONE_WRAP(vkQueueSubmit2, submit_work),
      PHONE_WRAP(vkQueueSubmit2KHR, submit_work),
      PHONE_HOOK(vkQueuePresentKHR, present_frame),
  };
  return hooks;
}

}  // namespace phone::tiler
