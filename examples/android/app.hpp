// The callbacks that NativeActivity and GameActivity have in common. Android calls them on its main thread.
#pragma once

#include "render_thread.hpp"

struct App {
  RenderThread thread;
  AInputQueue* input = nullptr;  ///< Only a NativeActivity has one.
  std::optional<vkeel::Vec2> finger{};

  static App& of(Activity* activity) { return *static_cast<App*>(activity->instance); }

  void touch(vkeel::Vec2 place) {
    finger = place;
    thread.post([place](Game& game) { game.finger = place; });
  }
};

inline void follow_lifecycle(ActivityCallbacks& on) {
  on.onStart = [](Activity* self) { App::of(self).thread.post([](Game& game) { game.set_visible(true); }); };
  on.onStop = [](Activity* self) { App::of(self).thread.post([](Game& game) { game.set_visible(false); }); };
  // It waits, since the process may be killed as soon as it returns.
  on.onPause = [](Activity* self) { App::of(self).thread.call(&Game::pause); };
  on.onDestroy = [](Activity* self) { delete &App::of(self); };
}

inline void follow_window(ActivityCallbacks& on) {
  on.onNativeWindowCreated = [](Activity* self, ANativeWindow* window) {
    App::of(self).thread.post([window](Game& game) { game.set_window(window); });
  };
  // It waits, since the window is gone when it returns.
  on.onNativeWindowDestroyed = [](Activity* self, ANativeWindow* /*window*/) {
    App::of(self).thread.call([](Game& game) { game.set_window(nullptr); });
  };
  // It waits, since Android shows the window when it returns.
  on.onNativeWindowRedrawNeeded = [](Activity* self, ANativeWindow* /*window*/) {
    App::of(self).thread.call(&Game::draw);
  };

  // Each of these may come with a turn or a resize. A notice too many costs only a query.
  static constexpr auto changed = [](Activity* self, auto... /*details*/) {
    App::of(self).thread.post(&Game::window_changed);
  };
  on.onResume = on.onConfigurationChanged = changed;
  on.onNativeWindowResized = changed;
  on.onContentRectChanged = changed;
  on.onWindowFocusChanged = changed;
}

inline void create_app(Activity* activity, const void* state, std::size_t size) {
  activity->instance = new App{RenderThread{activity}};
  follow_lifecycle(*activity->callbacks);
  follow_window(*activity->callbacks);
  if (size == sizeof(vkeel::Vec2)) App::of(activity).touch(*static_cast<const vkeel::Vec2*>(state));
}
