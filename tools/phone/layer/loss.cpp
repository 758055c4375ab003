#include "loss.hpp"

#include <string>
#include <string_view>
#include <utility>

#include "back.hpp"
#include "mapped_buffers.hpp"

namespace phone::loss {
namespace {

using marks::Command;
using marks::Mark;

/// Work that is still not done after this long in real time is taken to be waiting for the program itself.
constexpr std::uint64_t longest_drain = 30 * one_second;

// clang-format off
#ifdef VK_KHR_map_memory2
#define PHONE_LOSS_MAP2_KHR(X) X(vkMapMemory2KHR, map2) X(vkUnmapMemory2KHR, unmap2)
#else
#define PHONE_LOSS_MAP2_KHR(X)
#endif
#ifdef VK_VERSION_1_4
#define PHONE_LOSS_MAP2(X) X(vkMapMemory2, map2) X(vkUnmapMemory2, unmap2)
#else
#define PHONE_LOSS_MAP2(X)
#endif
#define PHONE_LOSS_FUNCTIONS(X) \
  X(vkCreateBuffer, create_buffer) X(vkDestroyBuffer, destroy_buffer) X(vkBindBufferMemory, bind) \
  X(vkBindBufferMemory2, bind2) X(vkBindBufferMemory2KHR, bind2) X(vkMapMemory, map) X(vkUnmapMemory, unmap) \
  X(vkFreeMemory, unmap) PHONE_LOSS_MAP2_KHR(X) PHONE_LOSS_MAP2(X) \
  X(vkAllocateCommandBuffers, allocate) X(vkFreeCommandBuffers, free_commands) X(vkDestroyCommandPool, destroy_pool) \
  X(vkBeginCommandBuffer, begin) X(vkCmdExecuteCommands, execute) X(vkCmdBeginDebugUtilsLabelEXT, label) \
  X(vkCmdFillBuffer, fill) X(vkCmdWriteBufferMarkerAMD, marker) X(vkCmdWriteBufferMarker2AMD, marker) \
  X(vkCmdPipelineBarrier, barrier) X(vkCmdPipelineBarrier2, barrier2) X(vkCmdPipelineBarrier2KHR, barrier2) \
  X(vkCmdWaitEvents, wait_events) X(vkCmdWaitEvents2, wait_events2) X(vkCmdWaitEvents2KHR, wait_events2) \
  X(vkCmdBeginRenderPass, begin_pass) X(vkCmdBeginRenderPass2, begin_pass) X(vkCmdBeginRenderPass2KHR, begin_pass) \
  X(vkCmdBeginRendering, begin_pass) X(vkCmdBeginRenderingKHR, begin_pass) X(vkCmdEndRenderPass, end_pass) \
  X(vkCmdEndRenderPass2, end_pass) X(vkCmdEndRenderPass2KHR, end_pass) X(vkCmdEndRendering, end_pass) \
  X(vkCmdEndRenderingKHR, end_pass) X(vkQueueSubmit, submit) X(vkQueueSubmit2, submit) X(vkQueueSubmit2KHR, submit) \
  X(vkGetDeviceFaultInfoEXT, report_fault) X(vkDestroyDevice, destroy_device)
// clang-format on

/// A step may come after a command buffer was recorded, so each is noted all the time.
struct Recording {
  VkCommandPool pool = VK_NULL_HANDLE;
  bool is_secondary = false;
  bool is_in_pass = false;
  bool suspends_pass = false;
  std::vector<Command> commands{};
  /// The back writes a buffer marker with a fill, so those in a render pass are held until its end.
  std::vector<std::function<void(VkCommandBuffer)>> held_markers{};
};

struct Watch {
  PFN_vkGetDeviceProcAddr below = nullptr;
#define PHONE_LOSS_MEMBER(name, wrapper) PFN_##name name = nullptr;
  PHONE_LOSS_FUNCTIONS(PHONE_LOSS_MEMBER)
  std::function<bool()> is_lost;
  std::mutex loss_mutex;  ///< Keeps other submits out while a loss is brought about.

  std::mutex mutex;  ///< Around these two. The program keeps each recording to one thread.
  std::map<VkCommandBuffer, Recording> recordings;
  MappedBuffers mapped;

  Recording& recording(VkCommandBuffer commands) {
    const std::scoped_lock guard{mutex};
    return recordings[commands];
  }
};

/// The watch of a device, under its lock.
class Held {
 public:
  explicit Held(VkDevice device) : watch_(Registry<Watch>::of(device)), guard_(watch_.mutex) {}
  Watch* operator->() const { return &watch_; }

 private:
  Watch& watch_;
  std::scoped_lock<std::mutex> guard_;
};

template <auto Next, class Handle, class... Rest>
auto pass_on(Handle handle, Rest... rest) {
  return (Registry<Watch>::of(handle).*Next)(handle, rest...);
}

Recording& recording_of(VkCommandBuffer commands) { return Registry<Watch>::of(commands).recording(commands); }

// Buffers and their memory.

template <auto Next>
VKAPI_ATTR VkResult VKAPI_CALL create_buffer(VkDevice device, const VkBufferCreateInfo* info,
                                             const VkAllocationCallbacks* allocator, VkBuffer* buffer) {
  const VkResult result = pass_on<Next>(device, info, allocator, buffer);
  if (result == VK_SUCCESS) Held(device)->mapped.buffers[*buffer] = {.size = info->size};
  return result;
}

template <auto Next>
VKAPI_ATTR void VKAPI_CALL destroy_buffer(VkDevice device, VkBuffer buffer, const VkAllocationCallbacks* allocator) {
  Held(device)->mapped.buffers.erase(buffer);
  pass_on<Next>(device, buffer, allocator);
}

template <auto Next>
VKAPI_ATTR VkResult VKAPI_CALL bind(VkDevice device, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize offset) {
  const VkResult result = pass_on<Next>(device, buffer, memory, offset);
  if (result == VK_SUCCESS) Held(device)->mapped.bind(buffer, memory, offset);
  return result;
}

template <auto Next>
VKAPI_ATTR VkResult VKAPI_CALL bind2(VkDevice device, std::uint32_t count, const VkBindBufferMemoryInfo* infos) {
  const VkResult result = pass_on<Next>(device, count, infos);
  for (const VkBindBufferMemoryInfo& each : std::span{infos, result == VK_SUCCESS ? count : 0})
    Held(device)->mapped.bind(each.buffer, each.memory, each.memoryOffset);
  return result;
}

template <auto Next>
VKAPI_ATTR VkResult VKAPI_CALL map(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
                                   VkMemoryMapFlags flags, void** data) {
  const VkResult result = pass_on<Next>(device, memory, offset, size, flags, data);
  if (result == VK_SUCCESS) Held(device)->mapped.mappings[memory] = {*data, offset, size};
  return result;
}

template <auto Next, class Info>
VKAPI_ATTR VkResult VKAPI_CALL map2(VkDevice device, const Info* info, void** data) {
  const VkResult result = pass_on<Next>(device, info, data);
  if (result == VK_SUCCESS) Held(device)->mapped.mappings[info->memory] = {*data, info->offset, info->size};
  return result;
}

template <auto Next, class... Rest>
VKAPI_ATTR void VKAPI_CALL unmap(VkDevice device, VkDeviceMemory memory, Rest... rest) {
  Held(device)->mapped.mappings.erase(memory);
  pass_on<Next>(device, memory, rest...);
}

template <auto Next, class Info>
VKAPI_ATTR VkResult VKAPI_CALL unmap2(VkDevice device, const Info* info) {
  Held(device)->mapped.mappings.erase(info->memory);
  return pass_on<Next>(device, info);
}

// Command buffers.

template <auto Next>
VKAPI_ATTR VkResult VKAPI_CALL allocate(VkDevice device, const VkCommandBufferAllocateInfo* info,
                                        VkCommandBuffer* made) {
  const VkResult result = pass_on<Next>(device, info, made);
  for (VkCommandBuffer each : std::span{made, result == VK_SUCCESS ? info->commandBufferCount : 0})
    Held(device)->recordings[each] = {info->commandPool, info->level == VK_COMMAND_BUFFER_LEVEL_SECONDARY};
  return result;
}

template <auto Next>
VKAPI_ATTR void VKAPI_CALL free_commands(VkDevice device, VkCommandPool pool, std::uint32_t count,
                                         const VkCommandBuffer* freed) {
  for (VkCommandBuffer each : std::span{freed, count}) Held(device)->recordings.erase(each);
  pass_on<Next>(device, pool, count, freed);
}

template <auto Next>
VKAPI_ATTR void VKAPI_CALL destroy_pool(VkDevice device, VkCommandPool pool, const VkAllocationCallbacks* allocator) {
  std::erase_if(Held(device)->recordings, [&](const auto& each) { return each.second.pool == pool; });
  pass_on<Next>(device, pool, allocator);
}

template <auto Next>
VKAPI_ATTR VkResult VKAPI_CALL begin(VkCommandBuffer commands, const VkCommandBufferBeginInfo* info) {
  Recording& recording = recording_of(commands);
  recording.commands.clear();
  recording.held_markers.clear();
  recording.is_in_pass =
      recording.is_secondary && (info->flags & VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT) != 0;
  return pass_on<Next>(commands, info);
}

template <auto Next>
VKAPI_ATTR void VKAPI_CALL execute(VkCommandBuffer commands, std::uint32_t count, const VkCommandBuffer* secondaries) {
  Recording& recording = recording_of(commands);
  for (VkCommandBuffer each : std::span{secondaries, count}) {
    const Recording& inner = recording_of(each);
    std::ranges::copy(inner.commands, std::back_inserter(recording.commands));
    std::ranges::copy(inner.held_markers, std::back_inserter(recording.held_markers));
  }
  pass_on<Next>(commands, count, secondaries);
}

template <auto Next>
VKAPI_ATTR void VKAPI_CALL label(VkCommandBuffer commands, const VkDebugUtilsLabelEXT* info) {
  if (info->pLabelName != nullptr) recording_of(commands).commands.emplace_back(std::string{info->pLabelName});
  pass_on<Next>(commands, info);
}

template <auto Next>
VKAPI_ATTR void VKAPI_CALL fill(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size,
                                std::uint32_t value) {
  recording_of(commands).commands.emplace_back(Mark{buffer, offset, size, value});
  pass_on<Next>(commands, buffer, offset, size, value);
}

template <auto Next, class Stage>
VKAPI_ATTR void VKAPI_CALL marker(VkCommandBuffer commands, Stage stage, VkBuffer buffer, VkDeviceSize offset,
                                  std::uint32_t value) {
  Recording& recording = recording_of(commands);
  recording.commands.emplace_back(Mark{buffer, offset, sizeof value, value, static_cast<marks::Stages>(stage)});
  const auto write = [=](VkCommandBuffer into) { pass_on<Next>(into, stage, buffer, offset, value); };
  if (!recording.is_in_pass) return write(commands);
  recording.held_markers.emplace_back(write);
}

template <auto Next, class Info, class... Rest>
VKAPI_ATTR void VKAPI_CALL begin_pass(VkCommandBuffer commands, const Info* info, Rest... rest) {
  Recording& recording = recording_of(commands);
  recording.is_in_pass = true;
  recording.suspends_pass = false;
  if constexpr (std::is_same_v<Info, VkRenderingInfo>)
    recording.suspends_pass = (info->flags & VK_RENDERING_SUSPENDING_BIT) != 0;
  pass_on<Next>(commands, info, rest...);
}

template <auto Next, class... Rest>
VKAPI_ATTR void VKAPI_CALL end_pass(VkCommandBuffer commands, Rest... rest) {
  pass_on<Next>(commands, rest...);
  Recording& recording = recording_of(commands);
  if (recording.suspends_pass) return;
  recording.is_in_pass = false;
  for (const auto& write : std::exchange(recording.held_markers, {})) write(commands);
}

/// A barrier in a render pass orders nothing outside its subpass.
void note_barrier(VkCommandBuffer commands, marks::Barrier dependencies) {
  Recording& recording = recording_of(commands);
  if (!recording.is_in_pass) recording.commands.emplace_back(std::move(dependencies));
}

marks::Barrier dependencies_of(std::span<const VkDependencyInfo> infos) {
  marks::Barrier all;
  const auto add = [&](const auto* barriers, std::uint32_t count) {
    for (const auto& each : std::span{barriers, count}) all.push_back({each.srcStageMask, each.dstStageMask});
  };
  for (const VkDependencyInfo& info : infos) {
    add(info.pMemoryBarriers, info.memoryBarrierCount);
    add(info.pBufferMemoryBarriers, info.bufferMemoryBarrierCount);
    add(info.pImageMemoryBarriers, info.imageMemoryBarrierCount);
  }
  return all;
}

template <auto Next, class... Rest>
VKAPI_ATTR void VKAPI_CALL barrier(VkCommandBuffer commands, VkPipelineStageFlags source,
                                   VkPipelineStageFlags destination, Rest... rest) {
  note_barrier(commands, {{source, destination}});
  pass_on<Next>(commands, source, destination, rest...);
}

template <auto Next>
VKAPI_ATTR void VKAPI_CALL barrier2(VkCommandBuffer commands, const VkDependencyInfo* info) {
  note_barrier(commands, dependencies_of({info, 1}));
  pass_on<Next>(commands, info);
}

// A wait for an event is taken for a barrier. That orders more than the program asked for, which a GPU may.

template <auto Next, class... Rest>
VKAPI_ATTR void VKAPI_CALL wait_events(VkCommandBuffer commands, std::uint32_t count, const VkEvent* events,
                                       VkPipelineStageFlags source, VkPipelineStageFlags destination, Rest... rest) {
  note_barrier(commands, {{source, destination}});
  pass_on<Next>(commands, count, events, source, destination, rest...);
}

template <auto Next>
VKAPI_ATTR void VKAPI_CALL wait_events2(VkCommandBuffer commands, std::uint32_t count, const VkEvent* events,
                                        const VkDependencyInfo* infos) {
  note_barrier(commands, dependencies_of({infos, count}));
  pass_on<Next>(commands, count, events, infos);
}

// The loss.

template <class Info>
std::vector<Command> commands_of(const Info& batch) {
  std::vector<Command> all;
  const auto add = [&](VkCommandBuffer each) {
    std::ranges::copy(recording_of(each).commands, std::back_inserter(all));
  };
  if constexpr (std::is_same_v<Info, VkSubmitInfo>) {
    for (VkCommandBuffer each : std::span{batch.pCommandBuffers, batch.commandBufferCount}) add(each);
  } else {
    for (const auto& each : std::span{batch.pCommandBufferInfos, batch.commandBufferInfoCount}) add(each.commandBuffer);
  }
  return all;
}

/// What a loss makes of the marks of one submit.
struct Outcome {
  std::optional<marks::PlannedLoss> loss;
  std::vector<std::pair<Mark, bool>> fates;  ///< Each mark, and whether it lands.

  /// The batches before the one with the label are done, and those after it never start.
  void add_batch(const std::vector<Command>& commands, const std::vector<marks::PlannedLoss>& planned) {
    std::vector<bool> lands(commands.size(), !loss);
    for (std::size_t i = 0; !loss && i < commands.size(); ++i) {
      const auto* name = std::get_if<std::string>(&commands[i]);
      const auto found =
          name != nullptr ? std::ranges::find(planned, *name, &marks::PlannedLoss::label) : planned.end();
      if (found == planned.end()) continue;
      loss = *found;
      lands = marks::landed(commands, i, found->order);
    }
    for (std::size_t i = 0; i < commands.size(); ++i) {
      if (const auto* mark = std::get_if<Mark>(&commands[i])) fates.emplace_back(*mark, lands[i]);
    }
  }

  /// The words under each mark.
  [[nodiscard]] std::vector<std::vector<std::uint32_t>> save(const MappedBuffers& mapped) const {
    std::vector<std::vector<std::uint32_t>> saved;
    for (const auto& [mark, lands] : fates) {
      const std::span words = mapped.words(mark.buffer, mark.offset, mark.size);
      saved.emplace_back(words.begin(), words.end());
    }
    return saved;
  }

  /// After the real GPU has written all the marks: takes them back, and writes those that land again.
  void apply(const MappedBuffers& mapped, const std::vector<std::vector<std::uint32_t>>& saved) const {
    for (std::size_t i = 0; i < fates.size(); ++i) {
      const Mark& mark = fates[i].first;
      const std::span words = mapped.words(mark.buffer, mark.offset, mark.size);
      if (words.size() == saved[i].size()) std::ranges::copy(saved[i], words.begin());
    }
    std::set<VkBuffer> seen;
    std::vector<std::span<std::uint32_t>> buffers;
    std::vector<std::span<std::uint32_t>> written;
    for (const auto& [mark, lands] : fates) {
      const std::span words = mapped.words(mark.buffer, mark.offset, mark.size);
      if (words.empty()) continue;
      if (lands) std::ranges::fill(words, mark.value);
      written.push_back(words);
      if (seen.insert(mark.buffer).second) buffers.push_back(mapped.words(mark.buffer, 0, VK_WHOLE_SIZE));
    }
    if (loss->order == marks::Order::scrambled) marks::scramble(buffers, written, loss->seed);
  }
};

template <auto Next, class Info>
VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, std::uint32_t count, const Info* infos, VkFence fence) {
  Watch& watch = Registry<Watch>::of(queue);
  const std::vector<marks::PlannedLoss> planned = Locked()->faults.planned_losses();
  if (planned.empty()) return (watch.*Next)(queue, count, infos, fence);

  const std::scoped_lock guard{watch.loss_mutex};
  if (watch.is_lost()) return VK_ERROR_DEVICE_LOST;
  Outcome outcome;
  for (const Info& batch : std::span{infos, count}) outcome.add_batch(commands_of(batch), planned);
  if (!outcome.loss) return (watch.*Next)(queue, count, infos, fence);

  // The back's wait is hidden from validation and from the report, and leaves the virtual clock alone.
  Device& device = Registry<Device>::of(queue);
  bool is_idle = device.drain(longest_drain) == VK_SUCCESS;
  const auto saved = outcome.save(Held(device.handle)->mapped);
  if (const VkResult result = (watch.*Next)(queue, count, infos, fence); result != VK_SUCCESS) return result;
  is_idle = is_idle && device.drain(longest_drain) == VK_SUCCESS;
  outcome.apply(Held(device.handle)->mapped, saved);

  const Locked phone;
  if (!is_idle)
    phone->script_errors.emplace_back("lose-device-in cannot set the marks of work that waits for the host");
  phone->faults.strike(outcome.loss->label);
  phone->lose_devices();
  phone->tally.has_news = true;
  return VK_SUCCESS;
}

template <std::size_t Size>
void set_description(char (&field)[Size], std::string_view text) {
  field[text.copy(field, Size - 1)] = '\0';
}

/// The layers below never learn of a loss, so they would take the call for a mistake.
template <auto Next>
VKAPI_ATTR VkResult VKAPI_CALL report_fault(VkDevice device, VkDeviceFaultCountsEXT* counts,
                                            VkDeviceFaultInfoEXT* info) {
  if (!Registry<Watch>::of(device).is_lost()) return pass_on<Next>(device, counts, info);
  const marks::FaultReport fault = Locked()->fault_report;
  counts->vendorBinarySize = 0;
  if (info == nullptr) {
    counts->addressInfoCount = counts->vendorInfoCount = 1;
    return VK_SUCCESS;
  }
  set_description(info->description, fault.description);
  counts->addressInfoCount = info->pAddressInfos != nullptr ? std::min(counts->addressInfoCount, 1U) : 0;
  counts->vendorInfoCount = info->pVendorInfos != nullptr ? std::min(counts->vendorInfoCount, 1U) : 0;
  if (counts->addressInfoCount != 0)
    *info->pAddressInfos = {VK_DEVICE_FAULT_ADDRESS_TYPE_READ_INVALID_EXT, fault.address, 4096};
  if (counts->vendorInfoCount != 0) *info->pVendorInfos = {"simulated vendor code", fault.code, 0};
  return counts->addressInfoCount + counts->vendorInfoCount == 2 ? VK_SUCCESS : VK_INCOMPLETE;
}

template <auto Next>
VKAPI_ATTR void VKAPI_CALL destroy_device(VkDevice device, const VkAllocationCallbacks* allocator) {
  (*Registry<Watch>::take(device).*Next)(device, allocator);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_proc(VkDevice device, const char* name) {
  return watcher(name, Registry<Watch>::of(device).below(device, name));
}

}  // namespace

VkLayerDeviceLink watch_device(VkInstance instance, VkDevice device, VkLayerDeviceLink link,
                               std::function<bool()> is_lost) {
  Watch& watch = Registry<Watch>::add(device);
  watch.below = std::exchange(link.pfnNextGetDeviceProcAddr, device_proc);
  watch.is_lost = std::move(is_lost);
#define PHONE_LOSS_LOAD(name, wrapper) watch.name = reinterpret_cast<PFN_##name>(watch.below(device, #name));
  PHONE_LOSS_FUNCTIONS(PHONE_LOSS_LOAD)
  // Some layers give the functions of VK_EXT_debug_utils only for an instance. Loader 1.3.239 does even while the
  // extension is off, and libplacebo then calls them.
  if (watch.vkCmdBeginDebugUtilsLabelEXT == nullptr) {
    watch.vkCmdBeginDebugUtilsLabelEXT = reinterpret_cast<PFN_vkCmdBeginDebugUtilsLabelEXT>(
        link.pfnNextGetInstanceProcAddr(instance, "vkCmdBeginDebugUtilsLabelEXT"));
  }
  return link;
}

PFN_vkVoidFunction watcher(const char* name, PFN_vkVoidFunction below) {
  // NOLINTBEGIN(bugprone-macro-parentheses): the name of a template cannot stand in parentheses.
#define PHONE_LOSS_HOOK(function, wrapper) PHONE_HOOK(function, wrapper<&Watch::function>),
  // NOLINTEND(bugprone-macro-parentheses)
  static const Hook hooks[] = {PHONE_LOSS_FUNCTIONS(PHONE_LOSS_HOOK)};
  const Hook* found = std::ranges::find(hooks, name, &Hook::name);
  return below != nullptr && found != std::end(hooks) ? found->function : below;
}

}  // namespace phone::loss
