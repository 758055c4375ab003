// Debian's Android headers lack this one. It has what the simulated phone has.
#pragma once
#include <android/rect.h>
#include <sys/cdefs.h>

typedef struct ANativeWindow ANativeWindow;

enum { WINDOW_FORMAT_RGBA_8888 = 1, WINDOW_FORMAT_RGBX_8888 = 2, WINDOW_FORMAT_RGB_565 = 4 };

__BEGIN_DECLS
void ANativeWindow_acquire(ANativeWindow* window);
void ANativeWindow_release(ANativeWindow* window);
int32_t ANativeWindow_getWidth(ANativeWindow* window);
int32_t ANativeWindow_getHeight(ANativeWindow* window);
int32_t ANativeWindow_getFormat(ANativeWindow* window);
int32_t ANativeWindow_setBuffersGeometry(ANativeWindow* window, int32_t width, int32_t height, int32_t format);
#if __ANDROID_API__ >= 30
int32_t ANativeWindow_setFrameRate(ANativeWindow* window, float rate, int8_t compatibility);
#endif
#if __ANDROID_API__ >= 31
int32_t ANativeWindow_setFrameRateWithChangeStrategy(ANativeWindow* window, float rate, int8_t compatibility,
                                                     int8_t strategy);
#endif
__END_DECLS
