// The lower half of the layer, which stands where Android's loader does: between all layers and the driver.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "../model/phone.hpp"
#include "plumbing.hpp"
#include "timestamps.hpp"

namespace phone {

// clang-format off
#define PHONE_INSTANCE_FUNCTIONS(X) \
  X(vkDestroyInstance) X(vkEnumerateDeviceExtensionProperties) X(vkGetPhysicalDeviceProperties) \
  X(vkGetPhysicalDeviceProperties2) X(vkGetPhysicalDeviceProperties2KHR) X(vkGetPhysicalDeviceFeatures2) \
  X(vkGetPhysicalDeviceFeatures2KHR) X(vkGetPhysicalDeviceFormatProperties) X(vkGetPhysicalDeviceMemoryProperties) \
  X(vkGetPhysicalDeviceQueueFamilyProperties) \
  X(vkGetPhysicalDeviceQueueFamilyProperties2) X(vkGetPhysicalDeviceQueueFamilyProperties2KHR)
#define PHONE_DEVICE_FUNCTIONS(X) \
  X(vkDestroyDevice) X(vkGetDeviceQueue) X(vkQueueSubmit) X(vkQueueSubmit2) X(vkQueueSubmit2KHR) X(vkQueueBindSparse) \
  X(vkQueueWaitIdle) X(vkDeviceWaitIdle) X(vkCreateFence) X(vkDestroyFence) X(vkResetFences) X(vkGetFenceStatus) \
  X(vkWaitForFences) X(vkDestroySemaphore) X(vkWaitSemaphores) X(vkWaitSemaphoresKHR) X(vkGetSemaphoreCounterValue) \
  X(vkGetSemaphoreCounterValueKHR) X(vkCreateImage) X(vkDestroyImage) X(vkGetImageMemoryRequirements) \
  X(vkBindImageMemory) X(vkCreateBuffer) X(vkDestroyBuffer) X(vkGetBufferMemoryRequirements) X(vkBindBufferMemory) \
  X(vkAllocateMemory) X(vkFreeMemory) X(vkMapMemory) X(vkCreateCommandPool) X(vkDestroyCommandPool) \
  X(vkAllocateCommandBuffers) X(vkBeginCommandBuffer) X(vkEndCommandBuffer) X(vkCmdPipelineBarrier) \
  X(vkCmdCopyImageToBuffer) X(vkSetDebugUtilsObjectNameEXT) X(vkSetDebugUtilsObjectTagEXT) \
  X(vkQueueBeginDebugUtilsLabelEXT) X(vkQueueEndDebugUtilsLabelEXT) X(vkQueueInsertDebugUtilsLabelEXT) \
  X(vkCreateSemaphore) X(vkSignalSemaphore) X(vkSignalSemaphoreKHR) X(vkCmdWriteTimestamp) X(vkCmdWriteTimestamp2) \
  X(vkCmdWriteTimestamp2KHR) X(vkCmdExecuteCommands) X(vkGetQueryPoolResults) X(vkDestroyQueryPool) \
  X(vkGetDeviceQueue2) X(vkCmdFillBuffer)
// clang-format on
#define PHONE_MEMBER(name) PFN_##name name = nullptr;

using Names = std::set<std::string, std::less<>>;

struct Instance {
  VkInstance handle = nullptr;
  PFN_vkGetInstanceProcAddr below = nullptr;
  Names extensions;
  /// Like the rest, looked up while the instance is made. Later the loader answers with the top of the chain.
  PFN_vkGetPhysicalDeviceCalibrateableTimeDomainsEXT time_domains_ext = nullptr;
  PFN_vkGetPhysicalDeviceCalibrateableTimeDomainsEXT time_domains_khr = nullptr;
  std::map<std::string_view, PFN_vkVoidFunction>
      debug_utils;  ///< Those for devices, which some loaders give only here.
  PHONE_INSTANCE_FUNCTIONS(PHONE_MEMBER)
};

struct Device {
  VkDevice handle = nullptr;
  std::uint64_t serial = 0;  ///< Unlike the handle, it is never used again.
  VkPhysicalDevice gpu = nullptr;
  PFN_vkGetDeviceProcAddr below = nullptr;
  PFN_vkSetDeviceLoaderData adopt = nullptr;  ///< For queues and command buffers that the layer gets for itself.
  Names extensions;
  std::map<VkQueue, std::uint32_t> families;
  /// Where the phone shows families of its own: by family and index, a handle that stands for the driver's one queue.
  std::map<std::pair<std::uint32_t, std::uint32_t>, void*> shown_queues;
  /// Acquire has no queue, so its signal goes on the one that presented last.
  VkQueue signal_queue = nullptr;
  /// Around every use of a queue, because the layer submits on queues that other threads may be using.
  /// Take it after the phone's lock, never before.
  std::mutex queue_mutex;
  std::mutex drain_mutex;
  std::map<VkQueue, VkFence> drain_fences;  ///< Under that. Null but for a `drain` that timed out.

  // These are under the phone's lock.
  Submissions submissions;
  Timestamps timestamps;
  std::uint64_t idles = 0;
  std::set<VkSemaphore> acquire_signals;  ///< Those that no submit has waited for yet.
  bool frame_is_open = false;             ///< The next batch with commands draws a frame.
  bool is_stalled = false;                ///< The real GPU failed to catch up with the virtual one.
  struct Polls {
    Nanos at = 0;
    int count = 0;
  } polls;  ///< Those in vain, with the virtual clock standing still.

  PFN_vkGetCalibratedTimestampsEXT calibrate = nullptr;  ///< The driver's, under either name.
  PHONE_DEVICE_FUNCTIONS(PHONE_MEMBER)

  /// The driver's for a queue, and any other handle as it is.
  template <class Handle>
  [[nodiscard]] Handle real(Handle handle_given) const {
    if constexpr (std::is_same_v<Handle, VkQueue>) {
      if (!shown_queues.empty()) return families.begin()->first;
    }
    return handle_given;
  }

  /// One batch of the layer's own.
  VkResult submit(VkQueue queue, const VkSubmitInfo& batch, VkFence fence) {
    const std::scoped_lock guard{queue_mutex};
    return vkQueueSubmit(real(queue), 1, &batch, fence);
  }
  /// Waits until the real GPU has done all that has been submitted.
  VkResult drain(std::uint64_t timeout);
};

struct Hook {
  std::string_view name;
  PFN_vkVoidFunction function;
  /// The extension with which the layer provides the function itself. With none, it wraps the driver's, if that exists.
  std::string_view extension{};
};

/// The cast checks the signature.
#define PHONE_HOOK(name, function, ...) \
  Hook { #name, erased(static_cast<PFN_##name>(function)), __VA_ARGS__ }

// NOLINTNEXTLINE(bugprone-macro-parentheses): the name of a template cannot stand in parentheses.
#define PHONE_WRAP(name, wrapper) PHONE_HOOK(name, wrapper<&Device::name>)

std::span<const Hook> physical_device_hooks();
std::span<const Hook> surface_hooks();
std::span<const Hook> queue_hooks();
std::span<const Hook> wait_hooks();
std::span<const Hook> family_hooks();
std::span<const Hook> shown_queue_hooks();
std::span<const Hook> timestamp_hooks();
std::span<const Hook> loss_extension_hooks();
std::span<const Hook> swapchain_hooks();
std::span<const Hook> present_hooks();
std::span<const Hook> display_timing_hooks();
std::span<const Hook> present_wait_hooks();
std::span<const Hook> present_timing_hooks();
std::span<const Hook> calibration_hooks();
std::span<const Hook> time_domain_hooks();

/// Whether the script's or the report's queue families stand in for the driver's.
bool shows_own_families(VkPhysicalDevice gpu);

/// The driver's extension for calibrated timestamps, on which the phone builds its own, or null.
const char* driver_calibration(VkPhysicalDevice gpu);

/// Whether an extension belongs to a window system or tells of a loss, and so is the phone's to offer or to hide.
bool is_window_system(std::string_view extension);
/// Puts the phone's window-system extensions in place of those in the list.
void replace_window_system(std::vector<VkExtensionProperties>& list, const std::vector<std::string>& phones);
/// Whether the feature struct is of a Vulkan version above this one.
bool is_beyond(VkStructureType features, std::uint32_t version);

}  // namespace phone
