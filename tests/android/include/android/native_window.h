// Debian's Android headers lack this one. It has only what the app and native_activity.h use.
#pragma once
#include <stdint.h>

typedef struct ANativeWindow ANativeWindow;
typedef struct ARect {
  int32_t left, top, right, bottom;
} ARect;
