#include <stdio.h>
#include <vkeel/vkeel.h>

#if __STDC_VERSION__ != 199901L || !defined(THE_ENGINES_OWN_HEADERS)
#error "vkeel changed the engine's standard or its Vulkan headers"
#endif

uint32_t usable_version(const Vkeel* vkeel);

int main(void) {
  Vkeel* vkeel = vkeel_create(&(VkeelOptions){.system = &(VkeelSystem){.android_api_level = 28}});
  VkeelVerdict verdict;
  const VkeelStatus old = vkeel_decide(vkeel, &(VkeelRequirements){.preset = VKEEL_PRESET_ANDROID_BROAD}, &verdict);
  if (old == VKEEL_ERROR_RULED_OUT) printf("gles below %s, ", verdict.reasons->needed);
  if (vkeel_decide(vkeel, NULL, &verdict) == VKEEL_OK && verdict.api_version == usable_version(vkeel))
    printf("else vulkan 1.%u\n", VK_API_VERSION_MINOR(verdict.api_version));
  vkeel_destroy(vkeel);
  return 0;
}
