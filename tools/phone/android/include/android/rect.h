// Debian's Android headers lack this one.
#pragma once
#include <stdint.h>

typedef struct ARect {
  int32_t left, top, right, bottom;
} ARect;
