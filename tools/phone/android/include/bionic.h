// Included first. Android's headers expect these marks from its C library. They still hide a function that is newer
// than __ANDROID_API__, so using one is a compile error.
#pragma once
#pragma GCC system_header

// Android's C library declares most of its extensions without being asked.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif

#ifndef __ASSEMBLER__
// On Android each header of the C library brings this one.
#include <android/api-level.h>
#ifndef __cplusplus
#include <stdbool.h>
#endif
#endif

#define __INTRODUCED_IN(level)
#define __DEPRECATED_IN(level)
#define __RENAME_IF_FILE_OFFSET64(name)
