#include "stutter.hpp"

#include <bit>
#include <string>
#include <string_view>
#include <thread>
#include <utility>

#include "../model/phone.hpp"

namespace phone {
namespace {

/// A new swapchain comes with a launch, a rotation, a new window or new settings, when the player expects a pause. Its
/// first frames may need new pipelines, for another format or for each of its images.
constexpr std::uint64_t loading_frames = 4;
/// For each kind of finding and each device.
constexpr std::uint64_t most_named_pipelines = 100;
constexpr std::size_t longest_pipeline_name = 200;

/// It is judged at the next present. By then it has its name, and it is known whether play went on.
struct NewPipeline {
  VkPipeline handle = VK_NULL_HANDLE;
  std::string description;
  bool has_cache = false;
  std::uint64_t frame = 0;
  std::thread::id thread = std::this_thread::get_id();
};

// clang-format off
#define PHONE_STUTTER_FUNCTIONS(X) \
  X(vkCreateGraphicsPipelines, create_pipelines) X(vkCreateComputePipelines, create_pipelines) \
  X(vkAcquireNextImageKHR, note_acquire) X(vkAcquireNextImage2KHR, note_acquire) X(vkQueuePresentKHR, note_present) \
  X(vkSetDebugUtilsObjectNameEXT, note_pipeline_name) X(vkDestroyDevice, note_device_end)
// clang-format on

struct PipelineWatch {
  PFN_vkGetDeviceProcAddr below = nullptr;
#define PHONE_STUTTER_MEMBER(name, wrapper) PFN_##name name = nullptr;
  PHONE_STUTTER_FUNCTIONS(PHONE_STUTTER_MEMBER)

  // These are under the phone's lock.
  std::vector<NewPipeline> pending;
  std::map<std::string_view, std::uint64_t> made;   ///< By kind of pipeline.
  std::map<std::string_view, std::uint64_t> named;  ///< By kind of finding.
  std::thread::id acquirer;
  std::uint64_t swapchains = 0;
  std::uint64_t play_starts = 0;  ///< After this many frames.

  void judge(Tally& tally, bool is_playing) {
    for (const NewPipeline& each : std::exchange(pending, {})) {
      const auto add = [&](std::string_view kind, const char* how) {
        const bool is_named = ++named[kind] <= most_named_pipelines;
        std::string text = "made " + (is_named ? each.description : "further pipelines") + how;
        if (is_named)
          text += each.frame == 0 ? ", before the first frame" : ", after frame " + std::to_string(each.frame);
        tally.found(kind, text);
      };
      if (is_playing && (each.thread == acquirer || each.thread == std::this_thread::get_id()))
        add("stutter", " on the drawing thread");
      if (!each.has_cache) add("no-cache", " with no pipeline cache");
    }
  }
};

/// False where the program has forbidden compiling, only links finished libraries, or gives binaries.
template <class Info>
bool may_compile(const Info& info) {
  std::uint64_t flags = info.flags;
#ifdef VK_KHR_maintenance5
  if (const auto* wider = find_in_chain<VkPipelineCreateFlags2CreateInfoKHR>(
          info.pNext, VK_STRUCTURE_TYPE_PIPELINE_CREATE_FLAGS_2_CREATE_INFO_KHR))
    flags = wider->flags;
#endif
#ifdef VK_KHR_pipeline_binary
  const auto* binaries = find_in_chain<VkPipelineBinaryInfoKHR>(info.pNext, VK_STRUCTURE_TYPE_PIPELINE_BINARY_INFO_KHR);
  if (binaries != nullptr && binaries->binaryCount != 0) return false;
#endif
  if ((flags & VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT) != 0) return false;
  if constexpr (std::is_same_v<Info, VkGraphicsPipelineCreateInfo>)
    return info.stageCount != 0 || (flags & VK_PIPELINE_CREATE_LINK_TIME_OPTIMIZATION_BIT_EXT) != 0;
  return true;
}

template <auto Next, class Info>
VKAPI_ATTR VkResult VKAPI_CALL create_pipelines(VkDevice device, VkPipelineCache cache, std::uint32_t count,
                                                const Info* infos, const VkAllocationCallbacks* allocator,
                                                VkPipeline* pipelines) {
  constexpr std::string_view kind = std::is_same_v<Info, VkGraphicsPipelineCreateInfo> ? "graphics" : "compute";
  PipelineWatch& watch = Registry<PipelineWatch>::of(device);
  const VkResult result = (watch.*Next)(device, cache, count, infos, allocator, pipelines);
  const Locked phone;
  for (std::uint32_t i = 0; i < count; ++i) {
    if (pipelines[i] == VK_NULL_HANDLE) continue;
    const std::string description = std::string{kind} + " pipeline " + std::to_string(++watch.made[kind]);
    if (may_compile(infos[i]))
      watch.pending.push_back({pipelines[i], description, cache != VK_NULL_HANDLE, phone->tally.frames});
  }
  return result;
}

template <auto Next>
VKAPI_ATTR VkResult VKAPI_CALL note_pipeline_name(VkDevice device, const VkDebugUtilsObjectNameInfoEXT* info) {
  PipelineWatch& watch = Registry<PipelineWatch>::of(device);
  if (info->objectType == VK_OBJECT_TYPE_PIPELINE && info->pObjectName != nullptr && *info->pObjectName != '\0') {
    const Locked phone;
    // From the end, since a handle can be used again.
    const auto named = std::find_if(watch.pending.rbegin(), watch.pending.rend(), [&](const NewPipeline& each) {
      return std::bit_cast<std::uint64_t>(each.handle) == info->objectHandle;
    });
    if (named != watch.pending.rend())
      named->description = "the pipeline \"" + std::string{info->pObjectName}.substr(0, longest_pipeline_name) + '"';
  }
  return (watch.*Next)(device, info);
}

template <auto Next, class... Rest>
VKAPI_ATTR VkResult VKAPI_CALL note_acquire(VkDevice device, Rest... rest) {
  PipelineWatch& watch = Registry<PipelineWatch>::of(device);
  {
    const Locked phone;
    watch.acquirer = std::this_thread::get_id();
  }
  return (watch.*Next)(device, rest...);
}

template <auto Next>
VKAPI_ATTR VkResult VKAPI_CALL note_present(VkQueue queue, const VkPresentInfoKHR* info) {
  PipelineWatch& watch = Registry<PipelineWatch>::of(queue);
  {
    // Before the present, in which a script may end the program.
    const Locked phone;
    Tally& tally = phone->tally;
    if (std::exchange(watch.swapchains, tally.swapchains) != tally.swapchains)
      watch.play_starts = tally.frames + loading_frames;
    watch.judge(tally, tally.frames >= watch.play_starts);
  }
  return (watch.*Next)(queue, info);
}

template <auto Next>
VKAPI_ATTR void VKAPI_CALL note_device_end(VkDevice device, const VkAllocationCallbacks* allocator) {
  const std::unique_ptr<PipelineWatch> watch = Registry<PipelineWatch>::take(device);
  watch->judge(Locked {} -> tally, false);
  (*watch.*Next)(device, allocator);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL stutter_device_proc(VkDevice device, const char* name) {
  return pipeline_watcher(name, Registry<PipelineWatch>::of(device).below(device, name));
}

}  // namespace

PFN_vkGetDeviceProcAddr watch_pipelines(VkInstance instance, VkDevice device, const VkLayerDeviceLink& link) {
  PipelineWatch& watch = Registry<PipelineWatch>::add(device);
  watch.below = link.pfnNextGetDeviceProcAddr;
  const auto find = [&](const char* name) {
    const PFN_vkVoidFunction found = watch.below(device, name);
    // Some layers give the functions of VK_EXT_debug_utils only for an instance.
    return found != nullptr ? found : link.pfnNextGetInstanceProcAddr(instance, name);
  };
#define PHONE_STUTTER_LOAD(name, wrapper) watch.name = reinterpret_cast<PFN_##name>(find(#name));
  PHONE_STUTTER_FUNCTIONS(PHONE_STUTTER_LOAD)
  return stutter_device_proc;
}

PFN_vkVoidFunction pipeline_watcher(const char* name, PFN_vkVoidFunction below) {
  if (below == nullptr) return nullptr;
  const std::string_view wanted = name;
  // NOLINTBEGIN(bugprone-macro-parentheses): the name of a template cannot stand in parentheses.
#define PHONE_STUTTER_HOOK(function, wrapper) \
  if (wanted == #function) return erased(static_cast<PFN_##function>(wrapper<&PipelineWatch::function>));
  // NOLINTEND(bugprone-macro-parentheses)
  PHONE_STUTTER_FUNCTIONS(PHONE_STUTTER_HOOK)
  return below;
}

}  // namespace phone
