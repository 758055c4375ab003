// Included first. Android's headers expect these marks from its C library. They still hide a function that is newer
// than __ANDROID_API__, so using one is a compile error.
#pragma once

#ifndef __cplusplus
#include <stdbool.h>
#endif

#define __INTRODUCED_IN(level)
#define __DEPRECATED_IN(level)
#define __RENAME_IF_FILE_OFFSET64(name)
