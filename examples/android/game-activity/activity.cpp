// The same app on GameActivity, also with no glue. Android calls all of this on its main thread.
#include "../app.hpp"

// NOLINTNEXTLINE(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
[[gnu::visibility("default")]] void GameActivity_onCreate(GameActivity* activity, void* state, std::size_t size) {
  create_app(activity, state, size);
  GameActivityCallbacks& on = *activity->callbacks;
  on.onTrimMemory = [](GameActivity* self, int /*level*/) { App::of(self).thread.call(&Game::pause); };
  on.onSaveInstanceState = [](GameActivity* self, SaveInstanceStateRecallback save, void* context) {
    const std::optional<vkeel::Vec2>& finger = App::of(self).finger;
    if (finger) save(reinterpret_cast<const char*>(&*finger), sizeof *finger, context);
  };
  // Keys are left to the system, so that Back works.
  on.onTouchEvent = [](GameActivity* self, const GameActivityMotionEvent* event) {
    App::of(self).touch({GameActivityPointerAxes_getX(event->pointers), GameActivityPointerAxes_getY(event->pointers)});
    return true;
  };
}
