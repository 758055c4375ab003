// Stands in for Swappy's OpenGL ES functions, with those of swappyGL_extra.h.
#pragma once
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <swappy/swappy_common.h>

__BEGIN_DECLS
bool SwappyGL_swap(EGLDisplay display, EGLSurface surface);
void SwappyGL_setSwapIntervalNS(uint64_t interval);
uint64_t SwappyGL_getSwapIntervalNS(void);
uint64_t SwappyGL_getRefreshPeriodNanos(void);
int SwappyGL_getSupportedRefreshPeriodsNS(uint64_t* periods, int room);
void SwappyGL_getStats(SwappyStats* stats);
bool SwappyGL_init(JNIEnv*, jobject);
bool SwappyGL_isEnabled(void);
bool SwappyGL_setWindow(ANativeWindow*);
bool SwappyGL_getUseAffinity(void);
uint64_t SwappyGL_getFenceTimeoutNS(void);
void SwappyGL_setAutoSwapInterval(bool);
void SwappyGL_setAutoPipelineMode(bool);
void SwappyGL_setMaxAutoSwapIntervalNS(uint64_t);
void SwappyGL_setFenceTimeoutNS(uint64_t);
void SwappyGL_injectTracer(const SwappyTracer*);
void SwappyGL_uninjectTracer(const SwappyTracer*);
void SwappyGL_destroy(void);
void SwappyGL_setUseAffinity(bool);
void SwappyGL_setBufferStuffingFixWait(int32_t);
void SwappyGL_onChoreographer(int64_t);
void SwappyGL_enableStats(bool);
void SwappyGL_clearStats(void);
void SwappyGL_recordFrameStart(EGLDisplay, EGLSurface);
void SwappyGL_resetFramePacing(void);
void SwappyGL_enableFramePacing(bool);
void SwappyGL_enableBlockingWait(bool);
__END_DECLS
