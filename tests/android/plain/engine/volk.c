// volk opens libvulkan.so.1 before libvulkan.so.
#ifdef __ANDROID__
#define VK_USE_PLATFORM_ANDROID_KHR
#endif
#define VOLK_IMPLEMENTATION
#include <volk.h>
