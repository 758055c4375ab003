// Stands in for Swappy's Vulkan functions.
#pragma once
#include <swappy/swappy_common.h>
#include <vulkan/vulkan.h>

typedef struct SwappyVkFunctionProvider {
  bool (*init)(void);
  void* (*getProcAddr)(const char* name);
  void (*close)(void);
} SwappyVkFunctionProvider;

__BEGIN_DECLS
VkResult SwappyVk_queuePresent(VkQueue queue, const VkPresentInfoKHR* present);
void SwappyVk_setFunctionProvider(const SwappyVkFunctionProvider* provider);
void SwappyVk_determineDeviceExtensions(VkPhysicalDevice, uint32_t, VkExtensionProperties*, uint32_t* count, char**);
bool SwappyVk_initAndGetRefreshCycleDuration(JNIEnv*, jobject, VkPhysicalDevice, VkDevice, VkSwapchainKHR,
                                             uint64_t* period);
bool SwappyVk_isEnabled(VkSwapchainKHR, bool* enabled);
void SwappyVk_setSwapIntervalNS(VkDevice, VkSwapchainKHR, uint64_t interval);
uint64_t SwappyVk_getSwapIntervalNS(VkSwapchainKHR);
int SwappyVk_getSupportedRefreshPeriodsNS(uint64_t* periods, int room, VkSwapchainKHR);
void SwappyVk_getStats(VkSwapchainKHR, SwappyStats* stats);
uint64_t SwappyVk_getFenceTimeoutNS(void);
void SwappyVk_setAutoSwapInterval(bool);
void SwappyVk_setAutoPipelineMode(bool);
void SwappyVk_setMaxAutoSwapIntervalNS(uint64_t);
void SwappyVk_setFenceTimeoutNS(uint64_t);
void SwappyVk_injectTracer(const SwappyTracer*);
void SwappyVk_uninjectTracer(const SwappyTracer*);
void SwappyVk_setQueueFamilyIndex(VkDevice, VkQueue, uint32_t);
void SwappyVk_setWindow(VkDevice, VkSwapchainKHR, ANativeWindow*);
void SwappyVk_destroySwapchain(VkDevice, VkSwapchainKHR);
void SwappyVk_destroyDevice(VkDevice);
void SwappyVk_enableStats(VkSwapchainKHR, bool);
void SwappyVk_clearStats(VkSwapchainKHR);
void SwappyVk_recordFrameStart(VkQueue, VkSwapchainKHR, uint32_t);
void SwappyVk_resetFramePacing(VkSwapchainKHR);
void SwappyVk_enableFramePacing(VkSwapchainKHR, bool);
void SwappyVk_enableBlockingWait(VkSwapchainKHR, bool);
__END_DECLS
