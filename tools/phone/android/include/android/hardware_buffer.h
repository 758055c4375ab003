// Debian's Android headers lack this one. On the simulated phone no buffer is supported, and allocating one fails.
#pragma once
#include <android/rect.h>
#include <sys/cdefs.h>

enum AHardwareBuffer_Format {
  AHARDWAREBUFFER_FORMAT_R8G8B8A8_UNORM = 0x01,
  AHARDWAREBUFFER_FORMAT_R8G8B8X8_UNORM = 0x02,
  AHARDWAREBUFFER_FORMAT_R8G8B8_UNORM = 0x03,
  AHARDWAREBUFFER_FORMAT_R5G6B5_UNORM = 0x04,
  AHARDWAREBUFFER_FORMAT_R16G16B16A16_FLOAT = 0x16,
  AHARDWAREBUFFER_FORMAT_BLOB = 0x21,
  AHARDWAREBUFFER_FORMAT_Y8Cb8Cr8_420 = 0x23,
  AHARDWAREBUFFER_FORMAT_R10G10B10A2_UNORM = 0x2b,
  AHARDWAREBUFFER_FORMAT_D16_UNORM = 0x30,
  AHARDWAREBUFFER_FORMAT_D24_UNORM = 0x31,
  AHARDWAREBUFFER_FORMAT_D24_UNORM_S8_UINT = 0x32,
  AHARDWAREBUFFER_FORMAT_D32_FLOAT = 0x33,
  AHARDWAREBUFFER_FORMAT_D32_FLOAT_S8_UINT = 0x34,
  AHARDWAREBUFFER_FORMAT_S8_UINT = 0x35,
  AHARDWAREBUFFER_FORMAT_YCbCr_P010 = 0x36,
  AHARDWAREBUFFER_FORMAT_R8_UNORM = 0x38
};

enum AHardwareBuffer_UsageFlags {
  AHARDWAREBUFFER_USAGE_CPU_READ_NEVER = 0,
  AHARDWAREBUFFER_USAGE_CPU_READ_RARELY = 2,
  AHARDWAREBUFFER_USAGE_CPU_READ_OFTEN = 3,
  AHARDWAREBUFFER_USAGE_CPU_READ_MASK = 0xF,
  AHARDWAREBUFFER_USAGE_CPU_WRITE_NEVER = 0,
  AHARDWAREBUFFER_USAGE_CPU_WRITE_RARELY = 2 << 4,
  AHARDWAREBUFFER_USAGE_CPU_WRITE_OFTEN = 3 << 4,
  AHARDWAREBUFFER_USAGE_CPU_WRITE_MASK = 0xF << 4,
  AHARDWAREBUFFER_USAGE_GPU_SAMPLED_IMAGE = 1 << 8,
  AHARDWAREBUFFER_USAGE_GPU_FRAMEBUFFER = 1 << 9,
  AHARDWAREBUFFER_USAGE_GPU_COLOR_OUTPUT = 1 << 9,
  AHARDWAREBUFFER_USAGE_COMPOSER_OVERLAY = 1 << 11,
  AHARDWAREBUFFER_USAGE_PROTECTED_CONTENT = 1 << 14,
  AHARDWAREBUFFER_USAGE_VIDEO_ENCODE = 1 << 16,
  AHARDWAREBUFFER_USAGE_SENSOR_DIRECT_DATA = 1 << 23,
  AHARDWAREBUFFER_USAGE_GPU_DATA_BUFFER = 1 << 24,
  AHARDWAREBUFFER_USAGE_GPU_CUBE_MAP = 1 << 25,
  AHARDWAREBUFFER_USAGE_GPU_MIPMAP_COMPLETE = 1 << 26
};

typedef struct AHardwareBuffer AHardwareBuffer;

typedef struct AHardwareBuffer_Desc {
  uint32_t width, height, layers, format;
  uint64_t usage;
  uint32_t stride, rfu0;
  uint64_t rfu1;
} AHardwareBuffer_Desc;

__BEGIN_DECLS
#if __ANDROID_API__ >= 26
int AHardwareBuffer_allocate(const AHardwareBuffer_Desc* description, AHardwareBuffer** buffer);
void AHardwareBuffer_acquire(AHardwareBuffer* buffer);
void AHardwareBuffer_release(AHardwareBuffer* buffer);
void AHardwareBuffer_describe(const AHardwareBuffer* buffer, AHardwareBuffer_Desc* description);
int AHardwareBuffer_lock(AHardwareBuffer* buffer, uint64_t usage, int32_t fence, const ARect* area, void** address);
int AHardwareBuffer_unlock(AHardwareBuffer* buffer, int32_t* fence);
#endif
#if __ANDROID_API__ >= 29
int AHardwareBuffer_isSupported(const AHardwareBuffer_Desc* description);
#endif
__END_DECLS
