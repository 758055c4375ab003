// Debian's Android headers lack this one. Below API level 29 the NDK's is inline too, and reads the same property.
#pragma once
#pragma GCC system_header
#include <sys/system_properties.h>

#define __ANDROID_API_FUTURE__ 10000
#define __ANDROID_API_L__ 21
#define __ANDROID_API_L_MR1__ 22
#define __ANDROID_API_M__ 23
#define __ANDROID_API_N__ 24
#define __ANDROID_API_N_MR1__ 25
#define __ANDROID_API_O__ 26
#define __ANDROID_API_O_MR1__ 27
#define __ANDROID_API_P__ 28
#define __ANDROID_API_Q__ 29
#define __ANDROID_API_R__ 30
#define __ANDROID_API_S__ 31
#define __ANDROID_API_T__ 33
#define __ANDROID_API_U__ 34
#define __ANDROID_API_V__ 35

#ifdef __cplusplus
extern "C" {
#endif
int android_get_application_target_sdk_version(void);
#ifdef __cplusplus
}
#endif

// Every file includes this, before it can choose its features of the C library. So this uses none.
__attribute__((unused)) static __inline__ int android_get_device_api_level(void) {
  char digits[PROP_VALUE_MAX];
  return __system_property_get("ro.build.version.sdk", digits) == 2 ? (digits[0] - '0') * 10 + digits[1] - '0' : -1;
}
