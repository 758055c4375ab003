#include <dlfcn.h>
#include <swappy/swappyVk.h>

#include "faked.hpp"

static uint64_t swap_interval = SWAPPY_SWAP_60FPS;
static void* provided_present;

// It is not linked, because in a game that uses volk the name belongs to a variable.
static void* system_present() {
  static void* const found = dlsym(dlopen("libvulkan.so", RTLD_NOW), "vkQueuePresentKHR");
  return found;
}

VkResult SwappyVk_queuePresent(VkQueue queue, const VkPresentInfoKHR* present) {
  vkeel_phone_faked(__func__);
  void* const function = provided_present != nullptr ? provided_present : system_present();
  return function != nullptr ? reinterpret_cast<PFN_vkQueuePresentKHR>(function)(queue, present)
                             : VK_ERROR_INITIALIZATION_FAILED;
}

void SwappyVk_setFunctionProvider(const SwappyVkFunctionProvider* provider) {
  provided_present = provider != nullptr && provider->init() ? provider->getProcAddr("vkQueuePresentKHR") : nullptr;
}

void SwappyVk_determineDeviceExtensions(VkPhysicalDevice, uint32_t, VkExtensionProperties*, uint32_t* count, char**) {
  *count = faked(__func__, 0U);
}
bool SwappyVk_initAndGetRefreshCycleDuration(JNIEnv*, jobject, VkPhysicalDevice, VkDevice, VkSwapchainKHR,
                                             uint64_t* period) {
  *period = static_cast<uint64_t>(vkeel_phone_refresh_period());
  return faked(__func__, true);
}
bool SwappyVk_isEnabled(VkSwapchainKHR, bool* enabled) { return *enabled = faked(__func__, true); }
void SwappyVk_setSwapIntervalNS(VkDevice, VkSwapchainKHR, uint64_t interval) {
  swap_interval = faked(__func__, interval);
}
uint64_t SwappyVk_getSwapIntervalNS(VkSwapchainKHR) { return swap_interval; }
int SwappyVk_getSupportedRefreshPeriodsNS(uint64_t* periods, int room, VkSwapchainKHR) {
  if (periods != nullptr && room > 0) *periods = static_cast<uint64_t>(vkeel_phone_refresh_period());
  return faked(__func__, 1);
}
void SwappyVk_getStats(VkSwapchainKHR, SwappyStats* stats) { *stats = faked(__func__, SwappyStats{}); }

uint64_t SwappyVk_getFenceTimeoutNS() { return faked(__func__, 0U); }
void SwappyVk_setAutoSwapInterval(bool) { vkeel_phone_faked(__func__); }
void SwappyVk_setAutoPipelineMode(bool) { vkeel_phone_faked(__func__); }
void SwappyVk_setMaxAutoSwapIntervalNS(uint64_t) { vkeel_phone_faked(__func__); }
void SwappyVk_setFenceTimeoutNS(uint64_t) { vkeel_phone_faked(__func__); }
void SwappyVk_injectTracer(const SwappyTracer*) { vkeel_phone_faked(__func__); }
void SwappyVk_uninjectTracer(const SwappyTracer*) { vkeel_phone_faked(__func__); }
void SwappyVk_setQueueFamilyIndex(VkDevice, VkQueue, uint32_t) { vkeel_phone_faked(__func__); }
void SwappyVk_setWindow(VkDevice, VkSwapchainKHR, ANativeWindow*) { vkeel_phone_faked(__func__); }
void SwappyVk_destroySwapchain(VkDevice, VkSwapchainKHR) { vkeel_phone_faked(__func__); }
void SwappyVk_destroyDevice(VkDevice) { vkeel_phone_faked(__func__); }
void SwappyVk_enableStats(VkSwapchainKHR, bool) { vkeel_phone_faked(__func__); }
void SwappyVk_clearStats(VkSwapchainKHR) { vkeel_phone_faked(__func__); }
void SwappyVk_recordFrameStart(VkQueue, VkSwapchainKHR, uint32_t) { vkeel_phone_faked(__func__); }
void SwappyVk_resetFramePacing(VkSwapchainKHR) { vkeel_phone_faked(__func__); }
void SwappyVk_enableFramePacing(VkSwapchainKHR, bool) { vkeel_phone_faked(__func__); }
void SwappyVk_enableBlockingWait(VkSwapchainKHR, bool) { vkeel_phone_faked(__func__); }
