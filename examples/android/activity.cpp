// A NativeActivity with no Java and no glue library. Android calls all of this on its main thread.
#include <android/native_activity.h>

#include <cstdlib>
#include <cstring>

#include "render_thread.hpp"

namespace {

struct App {
  RenderThread thread;
  AInputQueue* input = nullptr;
  std::optional<vkeel::Vec2> finger{};

  static App& of(ANativeActivity* activity) { return *static_cast<App*>(activity->instance); }

  void touch(vkeel::Vec2 place) {
    finger = place;
    thread.post([place](Game& game) { game.finger = place; });
  }
};

int handle_input(int /*descriptor*/, int /*events*/, void* data) {
  App& app = *static_cast<App*>(data);
  for (AInputEvent* event = nullptr; AInputQueue_getEvent(app.input, &event) >= 0;) {
    if (AInputQueue_preDispatchEvent(app.input, event) != 0) continue;
    const bool is_touch = AInputEvent_getType(event) == AINPUT_EVENT_TYPE_MOTION;
    if (is_touch) app.touch({AMotionEvent_getX(event, 0), AMotionEvent_getY(event, 0)});
    // Keys are left to the system, so that Back works.
    AInputQueue_finishEvent(app.input, event, is_touch ? 1 : 0);
  }
  return 1;
}

void follow_lifecycle(ANativeActivityCallbacks& on) {
  on.onStart = [](ANativeActivity* self) { App::of(self).thread.post([](Game& game) { game.set_visible(true); }); };
  on.onStop = [](ANativeActivity* self) { App::of(self).thread.post([](Game& game) { game.set_visible(false); }); };
  // These two wait, since the process may be killed as soon as they return.
  on.onPause = on.onLowMemory = [](ANativeActivity* self) { App::of(self).thread.call(&Game::pause); };
  on.onDestroy = [](ANativeActivity* self) { delete &App::of(self); };
  on.onSaveInstanceState = [](ANativeActivity* self, std::size_t* size) {
    const std::optional<vkeel::Vec2>& finger = App::of(self).finger;
    void* state = finger ? std::malloc(sizeof *finger) : nullptr;  // Android frees it.
    *size = state != nullptr ? sizeof *finger : 0;
    return state != nullptr ? std::memcpy(state, &*finger, *size) : nullptr;
  };
}

void follow_window(ANativeActivityCallbacks& on) {
  on.onNativeWindowCreated = [](ANativeActivity* self, ANativeWindow* window) {
    App::of(self).thread.post([window](Game& game) { game.set_window(window); });
  };
  // It waits, since the window is gone when it returns.
  on.onNativeWindowDestroyed = [](ANativeActivity* self, ANativeWindow* /*window*/) {
    App::of(self).thread.call([](Game& game) { game.set_window(nullptr); });
  };
  // It waits, since Android shows the window when it returns.
  on.onNativeWindowRedrawNeeded = [](ANativeActivity* self, ANativeWindow* /*window*/) {
    App::of(self).thread.call(&Game::draw);
  };

  // Each of these may come with a turn or a resize. A notice too many costs only a query.
  static constexpr auto changed = [](ANativeActivity* self, auto... /*details*/) {
    App::of(self).thread.post(&Game::window_changed);
  };
  on.onResume = on.onConfigurationChanged = changed;
  on.onNativeWindowResized = changed;
  on.onContentRectChanged = changed;
  on.onWindowFocusChanged = changed;
}

void follow_input(ANativeActivityCallbacks& on) {
  on.onInputQueueCreated = [](ANativeActivity* self, AInputQueue* queue) {
    App::of(self).input = queue;
    AInputQueue_attachLooper(queue, ALooper_forThread(), ALOOPER_POLL_CALLBACK, handle_input, self->instance);
  };
  on.onInputQueueDestroyed = [](ANativeActivity* /*self*/, AInputQueue* queue) { AInputQueue_detachLooper(queue); };
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
[[gnu::visibility("default")]] void ANativeActivity_onCreate(ANativeActivity* activity, void* state, std::size_t size) {
  activity->instance = new App{RenderThread{activity}};
  follow_lifecycle(*activity->callbacks);
  follow_window(*activity->callbacks);
  follow_input(*activity->callbacks);
  if (size == sizeof(vkeel::Vec2)) App::of(activity).touch(*static_cast<const vkeel::Vec2*>(state));
}
