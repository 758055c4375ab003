#include <swappy/swappyGL.h>

#include "faked.hpp"

static uint64_t swap_interval = SWAPPY_SWAP_60FPS;

bool SwappyGL_swap(EGLDisplay display, EGLSurface surface) {
  return faked(__func__, eglSwapBuffers(display, surface) == EGL_TRUE);
}
void SwappyGL_setSwapIntervalNS(uint64_t interval) { swap_interval = faked(__func__, interval); }
uint64_t SwappyGL_getSwapIntervalNS() { return swap_interval; }
uint64_t SwappyGL_getRefreshPeriodNanos() { return static_cast<uint64_t>(vkeel_phone_refresh_period()); }
int SwappyGL_getSupportedRefreshPeriodsNS(uint64_t* periods, int room) {
  if (periods != nullptr && room > 0) *periods = SwappyGL_getRefreshPeriodNanos();
  return faked(__func__, 1);
}
void SwappyGL_getStats(SwappyStats* stats) { *stats = faked(__func__, SwappyStats{}); }

bool SwappyGL_init(JNIEnv*, jobject) { return faked(__func__, true); }
bool SwappyGL_isEnabled() { return faked(__func__, true); }
bool SwappyGL_setWindow(ANativeWindow*) { return faked(__func__, true); }
bool SwappyGL_getUseAffinity() { return faked(__func__, false); }
uint64_t SwappyGL_getFenceTimeoutNS() { return faked(__func__, 0U); }
void SwappyGL_setAutoSwapInterval(bool) { vkeel_phone_faked(__func__); }
void SwappyGL_setAutoPipelineMode(bool) { vkeel_phone_faked(__func__); }
void SwappyGL_setMaxAutoSwapIntervalNS(uint64_t) { vkeel_phone_faked(__func__); }
void SwappyGL_setFenceTimeoutNS(uint64_t) { vkeel_phone_faked(__func__); }
void SwappyGL_injectTracer(const SwappyTracer*) { vkeel_phone_faked(__func__); }
void SwappyGL_uninjectTracer(const SwappyTracer*) { vkeel_phone_faked(__func__); }
void SwappyGL_destroy() { vkeel_phone_faked(__func__); }
void SwappyGL_setUseAffinity(bool) { vkeel_phone_faked(__func__); }
void SwappyGL_setBufferStuffingFixWait(int32_t) { vkeel_phone_faked(__func__); }
void SwappyGL_onChoreographer(int64_t) { vkeel_phone_faked(__func__); }
void SwappyGL_enableStats(bool) { vkeel_phone_faked(__func__); }
void SwappyGL_clearStats() { vkeel_phone_faked(__func__); }
void SwappyGL_recordFrameStart(EGLDisplay, EGLSurface) { vkeel_phone_faked(__func__); }
void SwappyGL_resetFramePacing() { vkeel_phone_faked(__func__); }
void SwappyGL_enableFramePacing(bool) { vkeel_phone_faked(__func__); }
void SwappyGL_enableBlockingWait(bool) { vkeel_phone_faked(__func__); }
