// A NativeActivity with no Java and no glue library. Android calls all of this on its main thread.
#include <android/native_activity.h>

#include <cstdlib>
#include <cstring>

#include "app.hpp"

namespace {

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

void follow_memory(ANativeActivityCallbacks& on) {
  on.onLowMemory = [](ANativeActivity* self) { App::of(self).thread.call(&Game::pause); };
  on.onSaveInstanceState = [](ANativeActivity* self, std::size_t* size) {
    const std::optional<vkeel::Vec2>& finger = App::of(self).finger;
    void* state = finger ? std::malloc(sizeof *finger) : nullptr;  // Android frees it.
    *size = state != nullptr ? sizeof *finger : 0;
    return state != nullptr ? std::memcpy(state, &*finger, *size) : nullptr;
  };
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
  create_app(activity, state, size);
  follow_memory(*activity->callbacks);
  follow_input(*activity->callbacks);
}
