// Stands in for the parts of libandroid.so, liblog.so and the C library that the app uses, and gives the desktop's EGL
// Android's windows.
#include <EGL/egl.h>
#include <GLES2/gl2.h>
#include <android/log.h>
#include <android/trace.h>
#include <dlfcn.h>
#include <sys/system_properties.h>

#include <cstdio>
#include <utility>

#include "system.hpp"

stand_in::System* stand_in::current = nullptr;

namespace {

using stand_in::current;

ANativeWindow* egl_window = nullptr;

template <class Function>
Function* real_egl(const char* name) {
  static void* const library = dlopen("libEGL.so.1", RTLD_NOW);
  return reinterpret_cast<Function*>(dlsym(library, name));
}

std::int32_t set_frame_rate(ANativeWindow* window, float rate, std::int8_t /*compatibility*/) {
  window->frame_rate = rate;
  return 0;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name,readability-named-parameter)
extern "C" {

int __system_property_get(const char* name, char* value) {
  const auto found = current->properties.find(name);
  return std::snprintf(value, PROP_VALUE_MAX, "%s", found == current->properties.end() ? "" : found->second.c_str());
}

int __android_log_write(int priority, const char* tag, const char* text) {
  const std::scoped_lock guard{current->log_mutex};
  current->log.push_back({priority, std::string{tag} + ": " + text});
  return 1;
}

void ATrace_beginSection(const char*) {}
void ATrace_endSection() { ++current->trace_sections; }
void ANativeActivity_finish(ANativeActivity*) { current->finished = true; }

// Each dlsym asks this, so the function exists only from API level 30.
decltype(&set_frame_rate) find_set_frame_rate() { return current->api_level() >= 30 ? set_frame_rate : nullptr; }
[[gnu::ifunc("find_set_frame_rate")]] std::int32_t ANativeWindow_setFrameRate(ANativeWindow*, float, std::int8_t);

ALooper* ALooper_forThread() { return nullptr; }
void AInputQueue_attachLooper(AInputQueue* queue, ALooper*, int, ALooper_callbackFunc callback, void* data) {
  queue->callback = callback;
  queue->data = data;
}
void AInputQueue_detachLooper(AInputQueue* queue) { queue->callback = nullptr; }
std::int32_t AInputQueue_getEvent(AInputQueue* queue, AInputEvent** event) {
  *event = std::exchange(queue->pending, nullptr);
  return *event != nullptr ? 0 : -1;
}
std::int32_t AInputQueue_preDispatchEvent(AInputQueue*, AInputEvent*) { return 0; }
void AInputQueue_finishEvent(AInputQueue* queue, AInputEvent*, int handled) { queue->handled.push_back(handled); }
std::int32_t AInputEvent_getType(const AInputEvent* event) { return event->type; }
float AMotionEvent_getX(const AInputEvent* event, std::size_t) { return event->x; }
float AMotionEvent_getY(const AInputEvent* event, std::size_t) { return event->y; }

EGLDisplay eglGetDisplay(EGLNativeDisplayType) {
  constexpr EGLenum surfaceless = 0x31DD;
  return eglGetPlatformDisplay(surfaceless, nullptr, nullptr);
}

EGLBoolean eglChooseConfig(EGLDisplay display, const EGLint* wishes, EGLConfig* configs, EGLint room, EGLint* found) {
  std::vector<EGLint> changed;
  for (; *wishes != EGL_NONE; wishes += 2) {
    changed.insert(changed.end(), {wishes[0], wishes[0] == EGL_SURFACE_TYPE ? EGL_PBUFFER_BIT : wishes[1]});
  }
  changed.push_back(EGL_NONE);
  return real_egl<decltype(eglChooseConfig)>("eglChooseConfig")(display, changed.data(), configs, room, found);
}

EGLSurface eglCreateWindowSurface(EGLDisplay display, EGLConfig config, ANativeWindow* window, const EGLint*) {
  if (window->connected.exchange(true)) return EGL_NO_SURFACE;
  egl_window = window;
  const EGLint size[] = {EGL_WIDTH, 96, EGL_HEIGHT, 160, EGL_NONE};
  return eglCreatePbufferSurface(display, config, size);
}

EGLBoolean eglDestroySurface(EGLDisplay display, EGLSurface surface) {
  egl_window->connected = false;
  return real_egl<decltype(eglDestroySurface)>("eglDestroySurface")(display, surface);
}

EGLBoolean eglSwapBuffers(EGLDisplay, EGLSurface) {
  unsigned char pixel[4] = {};
  reinterpret_cast<PFNGLREADPIXELSPROC>(eglGetProcAddress("glReadPixels"))(48, 80, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                                                                           pixel);
  egl_window->gles_pixel = pixel[0] << 16 | pixel[1] << 8 | pixel[2];
  ++egl_window->gles_frames;
  return EGL_TRUE;
}
}
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name,readability-named-parameter)
