// android/activity.cpp
#include <EGL/egl.h>
#include <android/native_activity.h>

#include <atomic>
#include <thread>

#include "../gles.hpp"
#include "../play.hpp"

namespace {

struct App {
  Game game;
  std::optional<vkeel::Result<vkeel::Context>> context;  // Both outlast the window.
  std::thread thread;
  std::atomic<bool> has_window = false;
  std::atomic<float> touch = -1;
  ANativeWindow* window = nullptr;
  AInputQueue* input = nullptr;

  [[nodiscard]] bool is_open() const { return has_window; }
  [[nodiscard]] std::optional<float> finger() const { return touch < 0 ? std::nullopt : std::optional<float>{touch}; }
};

App& app_of(ANativeActivity* activity) { return *static_cast<App*>(activity->instance); }

void play_with_gles(App& app) {
  EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
  const EGLint wishes[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_ES2_BIT, EGL_RED_SIZE, 8, EGL_NONE};
  const EGLint version[] = {EGL_CONTEXT_CLIENT_VERSION, 2, EGL_NONE};
  EGLConfig config = nullptr;
  EGLint found = 0;
  eglInitialize(display, nullptr, nullptr);
  eglChooseConfig(display, wishes, &config, 1, &found);
  EGLSurface surface = eglCreateWindowSurface(display, config, app.window, nullptr);
  eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, EGL_NO_CONTEXT, version));
  do {
    EGLint width = 0;
    EGLint height = 0;
    eglQuerySurface(display, surface, EGL_WIDTH, &width);
    eglQuerySurface(display, surface, EGL_HEIGHT, &height);
    app.game.step(1.0F / 60, app.finger());
    draw_with_gles(app.game, width, height);
  } while (eglSwapBuffers(display, surface) == EGL_TRUE && app.is_open());
  eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroySurface(display, surface);
  eglTerminate(display);
}

void draw_until_stopped(App& app) try {
  const vkeel::ContextOptions options{.requirements = vkeel::android_broad};
  const auto& context = app.context ? *app.context : app.context.emplace(vkeel::Context::create(options));
  if (!context) throw vkeel::Exception{context.error()};
  play(context->gpu(), vkeel::android_window(app.window), app.game, app);
} catch (const std::exception& error) {
  vkeel::default_log({.text = std::string{"OpenGL ES, because "} + error.what()});
  play_with_gles(app);
}

int read_touches(int /*descriptor*/, int /*events*/, void* data) {
  App& app = *static_cast<App*>(data);
  for (AInputEvent* event = nullptr; AInputQueue_getEvent(app.input, &event) >= 0;) {
    if (AInputQueue_preDispatchEvent(app.input, event) != 0) continue;
    const bool is_touch = app.has_window && AInputEvent_getType(event) == AINPUT_EVENT_TYPE_MOTION;
    if (is_touch) app.touch = AMotionEvent_getX(event, 0) / static_cast<float>(ANativeWindow_getWidth(app.window));
    AInputQueue_finishEvent(app.input, event, is_touch ? 1 : 0);
  }
  return 1;
}

}  // namespace

void ANativeActivity_onCreate(ANativeActivity* activity, void* /*state*/, std::size_t /*size*/) {
  activity->instance = new App;
  ANativeActivityCallbacks& on = *activity->callbacks;
  on.onDestroy = [](ANativeActivity* self) { delete &app_of(self); };
  on.onNativeWindowCreated = [](ANativeActivity* self, ANativeWindow* window) {
    App& app = app_of(self);
    app.window = window;
    app.has_window = true;
    app.thread = std::thread{draw_until_stopped, std::ref(app)};
  };
  on.onNativeWindowDestroyed = [](ANativeActivity* self, ANativeWindow* /*window*/) {
    app_of(self).has_window = false;
    app_of(self).thread.join();  // The window dies when this returns.
  };
  on.onInputQueueCreated = [](ANativeActivity* self, AInputQueue* queue) {
    app_of(self).input = queue;
    AInputQueue_attachLooper(queue, ALooper_forThread(), ALOOPER_POLL_CALLBACK, read_touches, self->instance);
  };
  on.onInputQueueDestroyed = [](ANativeActivity* /*self*/, AInputQueue* queue) { AInputQueue_detachLooper(queue); };
}
