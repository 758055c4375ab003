// Debian's Android headers lack this one. It has what the simulated phone has.
#pragma once
#include <android/data_space.h>
#include <android/hardware_buffer.h>
#include <android/rect.h>
#include <sys/cdefs.h>

typedef struct ANativeWindow ANativeWindow;

enum { WINDOW_FORMAT_RGBA_8888 = 1, WINDOW_FORMAT_RGBX_8888 = 2, WINDOW_FORMAT_RGB_565 = 4 };

enum ANativeWindowTransform {
  ANATIVEWINDOW_TRANSFORM_IDENTITY = 0,
  ANATIVEWINDOW_TRANSFORM_MIRROR_HORIZONTAL = 1,
  ANATIVEWINDOW_TRANSFORM_MIRROR_VERTICAL = 2,
  ANATIVEWINDOW_TRANSFORM_ROTATE_180 = 3,
  ANATIVEWINDOW_TRANSFORM_ROTATE_90 = 4,
  ANATIVEWINDOW_TRANSFORM_ROTATE_270 = 7
};

enum ANativeWindow_FrameRateCompatibility {
  ANATIVEWINDOW_FRAME_RATE_COMPATIBILITY_DEFAULT = 0,
  ANATIVEWINDOW_FRAME_RATE_COMPATIBILITY_FIXED_SOURCE = 1
};

enum ANativeWindow_ChangeFrameRateStrategy {
  ANATIVEWINDOW_CHANGE_FRAME_RATE_ONLY_IF_SEAMLESS = 0,
  ANATIVEWINDOW_CHANGE_FRAME_RATE_ALWAYS = 1
};

__BEGIN_DECLS
void ANativeWindow_acquire(ANativeWindow* window);
void ANativeWindow_release(ANativeWindow* window);
int32_t ANativeWindow_getWidth(ANativeWindow* window);
int32_t ANativeWindow_getHeight(ANativeWindow* window);
int32_t ANativeWindow_getFormat(ANativeWindow* window);
int32_t ANativeWindow_setBuffersGeometry(ANativeWindow* window, int32_t width, int32_t height, int32_t format);
#if __ANDROID_API__ >= 26
int32_t ANativeWindow_setBuffersTransform(ANativeWindow* window, int32_t transform);
#endif
#if __ANDROID_API__ >= 28
int32_t ANativeWindow_setBuffersDataSpace(ANativeWindow* window, int32_t space);
int32_t ANativeWindow_getBuffersDataSpace(ANativeWindow* window);
#endif
#if __ANDROID_API__ >= 30
int32_t ANativeWindow_setFrameRate(ANativeWindow* window, float rate, int8_t compatibility);
#endif
#if __ANDROID_API__ >= 31
int32_t ANativeWindow_setFrameRateWithChangeStrategy(ANativeWindow* window, float rate, int8_t compatibility,
                                                     int8_t strategy);
#endif
__END_DECLS
