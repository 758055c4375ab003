// The calls that can be made to fail, with the results that the specification allows each.
#pragma once

#include <vulkan/vulkan_core.h>

#include <array>
#include <cstddef>
#include <string_view>

namespace phone {

struct NamedResult {
  char letter;  ///< Stands for it in the table below.
  VkResult result;
  std::string_view name;
};

#define PHONE_RESULT(letter, result) \
  NamedResult { letter, result, #result }
inline constexpr std::array results{
    PHONE_RESULT('h', VK_ERROR_OUT_OF_HOST_MEMORY),
    PHONE_RESULT('d', VK_ERROR_OUT_OF_DEVICE_MEMORY),
    PHONE_RESULT('L', VK_ERROR_DEVICE_LOST),
    PHONE_RESULT('i', VK_ERROR_INITIALIZATION_FAILED),
    PHONE_RESULT('s', VK_ERROR_SURFACE_LOST_KHR),
    PHONE_RESULT('o', VK_ERROR_OUT_OF_DATE_KHR),
    PHONE_RESULT('w', VK_ERROR_NATIVE_WINDOW_IN_USE_KHR),
    PHONE_RESULT('x', VK_ERROR_EXTENSION_NOT_PRESENT),
    PHONE_RESULT('y', VK_ERROR_LAYER_NOT_PRESENT),
    PHONE_RESULT('f', VK_ERROR_FEATURE_NOT_PRESENT),
    PHONE_RESULT('c', VK_ERROR_INCOMPATIBLE_DRIVER),
    PHONE_RESULT('m', VK_ERROR_TOO_MANY_OBJECTS),
    PHONE_RESULT('u', VK_SUBOPTIMAL_KHR),
    PHONE_RESULT('t', VK_TIMEOUT),
};
#undef PHONE_RESULT

// clang-format off
#ifdef VK_KHR_present_wait2
#define PHONE_WAIT2_CALLS(CALL) CALL(vkWaitForPresent2KHR, "hdLsout", "")
#else
#define PHONE_WAIT2_CALLS(CALL)
#endif
#ifdef VK_EXT_present_timing
#define PHONE_TIMING_CALLS(CALL) \
  CALL(vkSetSwapchainPresentTimingQueueSizeEXT, "hd", "") \
  CALL(vkGetSwapchainTimingPropertiesEXT, "hds", "") \
  CALL(vkGetSwapchainTimeDomainPropertiesEXT, "hds", "") \
  CALL(vkGetPastPresentationTimingEXT, "Lso", "") \
  CALL(vkGetCalibratedTimestampsKHR, "hd", "")
#else
#define PHONE_TIMING_CALLS(CALL)
#endif

/// SPECIAL(name, results, object): the layer has code of its own for it.
/// CALL(name, results, object): `object` names what a successful call makes, if it makes one.
/// DESTROY(name, object).
#define PHONE_CALLS(SPECIAL, CALL, DESTROY) \
  SPECIAL(vkEnumerateInstanceVersion, "h", "") \
  SPECIAL(vkEnumerateInstanceLayerProperties, "hd", "") \
  SPECIAL(vkEnumerateInstanceExtensionProperties, "hd", "") \
  SPECIAL(vkCreateInstance, "hdixyc", "VkInstance") \
  SPECIAL(vkCreateDevice, "hdixfmL", "VkDevice") \
  SPECIAL(vkCreateHeadlessSurfaceEXT, "hd", "VkSurfaceKHR") \
  SPECIAL(vkCreateXcbSurfaceKHR, "hd", "VkSurfaceKHR") \
  SPECIAL(vkCreateXlibSurfaceKHR, "hd", "VkSurfaceKHR") \
  CALL(vkEnumeratePhysicalDevices, "hdi", "") \
  CALL(vkEnumerateDeviceExtensionProperties, "hd", "") \
  CALL(vkCreateDebugUtilsMessengerEXT, "h", "VkDebugUtilsMessengerEXT") \
  CALL(vkCreateDebugReportCallbackEXT, "h", "VkDebugReportCallbackEXT") \
  CALL(vkGetPhysicalDeviceSurfaceSupportKHR, "hds", "") \
  CALL(vkGetPhysicalDeviceSurfaceCapabilitiesKHR, "hds", "") \
  CALL(vkGetPhysicalDeviceSurfaceCapabilities2KHR, "hds", "") \
  CALL(vkGetPhysicalDeviceSurfaceFormatsKHR, "hds", "") \
  CALL(vkGetPhysicalDeviceSurfacePresentModesKHR, "hds", "") \
  CALL(vkCreateSwapchainKHR, "hdLswi", "VkSwapchainKHR") \
  CALL(vkGetSwapchainImagesKHR, "hd", "") \
  CALL(vkAcquireNextImageKHR, "hdLsout", "") \
  CALL(vkAcquireNextImage2KHR, "hdLsou", "") \
  CALL(vkQueuePresentKHR, "hdLsou", "") \
  CALL(vkGetRefreshCycleDurationGOOGLE, "hLs", "") \
  CALL(vkGetPastPresentationTimingGOOGLE, "hLso", "") \
  CALL(vkWaitForPresentKHR, "hdLsout", "") \
  PHONE_WAIT2_CALLS(CALL) \
  PHONE_TIMING_CALLS(CALL) \
  CALL(vkGetCalibratedTimestampsEXT, "hd", "") \
  CALL(vkQueueSubmit, "hdL", "") \
  CALL(vkQueueSubmit2, "hdL", "") \
  CALL(vkQueueSubmit2KHR, "hdL", "") \
  CALL(vkQueueWaitIdle, "hdL", "") \
  CALL(vkDeviceWaitIdle, "hdL", "") \
  CALL(vkCreateFence, "hd", "VkFence") \
  CALL(vkResetFences, "d", "") \
  CALL(vkGetFenceStatus, "hdL", "") \
  CALL(vkWaitForFences, "hdLt", "") \
  CALL(vkCreateSemaphore, "hd", "VkSemaphore") \
  CALL(vkWaitSemaphores, "hdLt", "") \
  CALL(vkWaitSemaphoresKHR, "hdLt", "") \
  CALL(vkSignalSemaphore, "hd", "") \
  CALL(vkSignalSemaphoreKHR, "hd", "") \
  CALL(vkGetSemaphoreCounterValue, "hdL", "") \
  CALL(vkGetSemaphoreCounterValueKHR, "hdL", "") \
  CALL(vkCreateEvent, "hd", "VkEvent") \
  CALL(vkGetEventStatus, "hdL", "") \
  CALL(vkSetEvent, "hd", "") \
  CALL(vkResetEvent, "d", "") \
  CALL(vkCreateCommandPool, "hd", "VkCommandPool") \
  CALL(vkResetCommandPool, "d", "") \
  CALL(vkAllocateCommandBuffers, "hd", "") \
  CALL(vkBeginCommandBuffer, "hd", "") \
  CALL(vkEndCommandBuffer, "hd", "") \
  CALL(vkCreateQueryPool, "hd", "VkQueryPool") \
  CALL(vkGetQueryPoolResults, "hdL", "") \
  CALL(vkAllocateMemory, "hd", "VkDeviceMemory") \
  CALL(vkCreateBuffer, "hd", "VkBuffer") \
  CALL(vkCreateImage, "hd", "VkImage") \
  CALL(vkCreateImageView, "hd", "VkImageView") \
  CALL(vkCreateFramebuffer, "hd", "VkFramebuffer") \
  CALL(vkCreateShaderModule, "hd", "VkShaderModule") \
  CALL(vkCreatePipelineCache, "hd", "VkPipelineCache") \
  CALL(vkGetPipelineCacheData, "hd", "") \
  DESTROY(vkDestroyInstance, "VkInstance") \
  DESTROY(vkDestroyDevice, "VkDevice") \
  DESTROY(vkDestroyDebugUtilsMessengerEXT, "VkDebugUtilsMessengerEXT") \
  DESTROY(vkDestroyDebugReportCallbackEXT, "VkDebugReportCallbackEXT") \
  DESTROY(vkDestroySurfaceKHR, "VkSurfaceKHR") \
  DESTROY(vkDestroySwapchainKHR, "VkSwapchainKHR") \
  DESTROY(vkDestroyFence, "VkFence") \
  DESTROY(vkDestroySemaphore, "VkSemaphore") \
  DESTROY(vkDestroyEvent, "VkEvent") \
  DESTROY(vkDestroyCommandPool, "VkCommandPool") \
  DESTROY(vkDestroyQueryPool, "VkQueryPool") \
  DESTROY(vkFreeMemory, "VkDeviceMemory") \
  DESTROY(vkDestroyBuffer, "VkBuffer") \
  DESTROY(vkDestroyImage, "VkImage") \
  DESTROY(vkDestroyImageView, "VkImageView") \
  DESTROY(vkDestroyFramebuffer, "VkFramebuffer") \
  DESTROY(vkDestroyShaderModule, "VkShaderModule") \
  DESTROY(vkDestroyPipelineCache, "VkPipelineCache")
// clang-format on

struct Call {
  std::string_view name;
  std::string_view results;  ///< Empty for one that destroys.
  std::string_view object;

  [[nodiscard]] constexpr bool allows(char letter) const { return results.find(letter) != std::string_view::npos; }
};

#define PHONE_ROW(name, results, object) Call{#name, results, object},
#define PHONE_DESTROY_ROW(name, object) Call{#name, "", object},
inline constexpr std::array calls{PHONE_CALLS(PHONE_ROW, PHONE_ROW, PHONE_DESTROY_ROW)};
#undef PHONE_ROW
#undef PHONE_DESTROY_ROW

/// `calls.size()` for a name that is not there.
constexpr std::size_t call_index(std::string_view name) {
  std::size_t index = 0;
  while (index < calls.size() && calls[index].name != name) ++index;
  return index;
}

/// For a name in the table.
constexpr bool is_device_call(std::string_view name) {
  for (const std::string_view part : {"Instance", "Enumerate", "Surface", "Debug", "vkCreateDevice"}) {
    if (name.find(part) != std::string_view::npos) return false;
  }
  return true;
}

}  // namespace phone
