// Part of the simulated phone's stand-ins for the Android Game Development Kit.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/cdefs.h>

#define ANDROID_GAMESDK_PACKED_VERSION(major, minor, bugfix) ((major) * 65536 + (minor) * 256 + (bugfix))
#define ANDROID_GAMESDK_MAJOR_VERSION(packed) ((packed) / 65536)
#define ANDROID_GAMESDK_MINOR_VERSION(packed) ((packed) / 256 % 256)
#define ANDROID_GAMESDK_BUGFIX_VERSION(packed) ((packed) % 256)

// The stand-ins reach the phone through these two.
__BEGIN_DECLS
/// Counts a call in the report's `faked_calls`.
void vkeel_phone_faked(const char* call);
/// In nanoseconds.
int64_t vkeel_phone_refresh_period(void);
__END_DECLS
