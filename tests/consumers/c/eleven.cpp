#include <vkeel/vkeel.h>

#if __cplusplus != 201103L || !defined(THE_ENGINES_OWN_HEADERS)
#error "vkeel changed the engine's standard or its Vulkan headers"
#endif

extern "C" uint32_t usable_version(const Vkeel* vkeel) {
  return vkeel_negotiate_version(vkeel, VK_API_VERSION_1_3, VK_API_VERSION_1_3, VK_API_VERSION_1_1);
}
