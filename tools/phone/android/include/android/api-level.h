// Debian's Android headers lack this one. Below API level 29 the NDK's is inline too, and reads the same property.
#pragma once
#include <stdlib.h>
#include <sys/system_properties.h>

static inline int android_get_device_api_level(void) {
  char level[PROP_VALUE_MAX];
  return __system_property_get("ro.build.version.sdk", level) > 0 ? atoi(level) : -1;
}
