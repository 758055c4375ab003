// The phone drives a NativeActivity, and this file passes each callback on in GameActivity's form.
// Some games include it by name, so its own names are in a namespace.
#include <android/configuration.h>
#include <android/native_activity.h>
#include <errno.h>
#include <game-activity/GameActivity.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

namespace vkeel_game_activity {

struct Adapter {
  GameActivity game;  // First, so that a pointer to it is a pointer to the adapter.
  GameActivityCallbacks on;
  ANativeActivity* native;
  AInputQueue* input;
  GameTextInput* text;
};

struct SavedState {
  void* bytes;
  size_t size;
};

static uint64_t enabled_axes = 3;  // A bit for each, at first X and Y. Any thread may change it.

static bool is_axis(int32_t axis) { return axis >= 0 && axis < GAME_ACTIVITY_POINTER_INFO_AXIS_COUNT; }
static Adapter& of(ANativeActivity* native) { return *static_cast<Adapter*>(native->instance); }
static const Adapter& of(const GameActivity* game) { return *reinterpret_cast<const Adapter*>(game); }

template <class Callback, class... More>
static void tell(ANativeActivity* native, Callback GameActivityCallbacks::* callback, More... more) {
  Adapter& self = of(native);
  if (self.on.*callback != nullptr) (self.on.*callback)(&self.game, more...);
}

template <class Event>
static Event common_part(const AInputEvent* from, int32_t action, int64_t time) {
  Event event = {};
  event.deviceId = AInputEvent_getDeviceId(from);
  event.source = AInputEvent_getSource(from);
  event.action = action;
  event.eventTime = event.downTime = time;
  return event;
}

static bool pass_key(Adapter& self, const AInputEvent* from) {
  auto key = common_part<GameActivityKeyEvent>(from, AKeyEvent_getAction(from), AKeyEvent_getEventTime(from));
  key.keyCode = AKeyEvent_getKeyCode(from);
  const auto callback = key.action == AKEY_EVENT_ACTION_DOWN ? self.on.onKeyDown : self.on.onKeyUp;
  return callback != nullptr && callback(&self.game, &key);
}

static bool pass_touch(Adapter& self, const AInputEvent* from) {
  auto touch =
      common_part<GameActivityMotionEvent>(from, AMotionEvent_getAction(from), AMotionEvent_getEventTime(from));
  touch.pointerCount = 1;
  touch.precisionX = touch.precisionY = 1;
  GameActivityPointerAxes& finger = touch.pointers[0];
  finger.toolType = AMotionEvent_getToolType(from, 0);
  finger.rawX = AMotionEvent_getRawX(from, 0);
  finger.rawY = AMotionEvent_getRawY(from, 0);
  const uint64_t enabled = __atomic_load_n(&enabled_axes, __ATOMIC_RELAXED);
  for (int32_t axis = 0; is_axis(axis); ++axis) {
    if ((enabled >> axis & 1) != 0) finger.axisValues[axis] = AMotionEvent_getAxisValue(from, axis, 0);
  }
  return self.on.onTouchEvent != nullptr && self.on.onTouchEvent(&self.game, &touch);
}

static int pass_input(int, int, void* data) {
  Adapter& self = *static_cast<Adapter*>(data);
  for (AInputEvent* event = nullptr; AInputQueue_getEvent(self.input, &event) >= 0;) {
    const bool is_key = AInputEvent_getType(event) == AINPUT_EVENT_TYPE_KEY;
    AInputQueue_finishEvent(self.input, event, is_key ? pass_key(self, event) : pass_touch(self, event));
  }
  return 1;
}

static void keep_state(const char* bytes, int size, void* context) {
  SavedState& state = *static_cast<SavedState*>(context);
  if (size <= 0) return;
  free(state.bytes);
  state.size = static_cast<size_t>(size);
  state.bytes = memcpy(malloc(state.size), bytes, state.size);
}

static void pass_callbacks(ANativeActivityCallbacks& on) {
  using Native = ANativeActivity*;
  using To = GameActivityCallbacks;
  on.onStart = [](Native native) { tell(native, &To::onStart); };
  on.onResume = [](Native native) { tell(native, &To::onResume); };
  on.onPause = [](Native native) { tell(native, &To::onPause); };
  on.onStop = [](Native native) { tell(native, &To::onStop); };
  on.onConfigurationChanged = [](Native native) { tell(native, &To::onConfigurationChanged); };
  on.onLowMemory = [](Native native) { tell(native, &To::onTrimMemory, GAMEACTIVITY_TRIM_MEMORY_RUNNING_CRITICAL); };
  on.onWindowFocusChanged = [](Native native, int focused) { tell(native, &To::onWindowFocusChanged, focused != 0); };
  on.onNativeWindowCreated = [](Native native, ANativeWindow* window) {
    tell(native, &To::onNativeWindowCreated, window);
  };
  on.onNativeWindowDestroyed = [](Native native, ANativeWindow* window) {
    tell(native, &To::onNativeWindowDestroyed, window);
  };
  on.onNativeWindowRedrawNeeded = [](Native native, ANativeWindow* window) {
    tell(native, &To::onNativeWindowRedrawNeeded, window);
  };
  on.onNativeWindowResized = [](Native native, ANativeWindow* window) {
    tell(native, &To::onNativeWindowResized, window, ANativeWindow_getWidth(window), ANativeWindow_getHeight(window));
  };
  on.onContentRectChanged = [](Native native, const ARect* content) {
    tell(native, &To::onWindowInsetsChanged);
    tell(native, &To::onContentRectChanged, content);
  };
  on.onInputQueueCreated = [](Native native, AInputQueue* queue) {
    of(native).input = queue;
    AInputQueue_attachLooper(queue, ALooper_forThread(), ALOOPER_POLL_CALLBACK, pass_input, native->instance);
  };
  on.onSaveInstanceState = [](Native native, size_t* size) -> void* {
    SavedState state = {};
    tell(native, &To::onSaveInstanceState, keep_state, &state);
    *size = state.size;
    return state.bytes;
  };
  on.onDestroy = [](Native native) {
    tell(native, &To::onDestroy);
    GameTextInput_destroy(of(native).text);
    free(native->instance);
  };
}

static int configured(GameActivity* game, int32_t (*get)(AConfiguration*)) {
  AConfiguration* const all = AConfiguration_new();
  AConfiguration_fromAssetManager(all, game->assetManager);
  const int value = get(all);
  AConfiguration_delete(all);
  return value;
}

static int give_locale(const char* part, char* text, size_t room, size_t index) {
  if (index != 0) return EINVAL;
  return static_cast<size_t>(snprintf(text, room, "%s", part)) < room ? 0 : ENOBUFS;
}

// Functions with C linkage are the global ones, whatever namespace defines them.
extern "C" {

__attribute__((visibility("default"))) void Java_com_google_androidgamesdk_GameActivity_initializeNativeCode(
    ANativeActivity* native, void* state, size_t size) {
  Adapter* const self = static_cast<Adapter*>(calloc(1, sizeof(Adapter)));
  self->game = {&self->on,
                native->vm,
                native->env,
                native->clazz,
                native->internalDataPath,
                native->externalDataPath,
                native->sdkVersion,
                nullptr,
                native->assetManager,
                native->obbPath};
  self->native = native;
  self->text = GameTextInput_init(native->env, 0);
  native->instance = self;
  pass_callbacks(*native->callbacks);
  GameActivity_createFunc* volatile const create = GameActivity_onCreate;  // The reference may be a weak one.
  if (create == nullptr) {
    fputs("The game defines no GameActivity_onCreate. For the glue, link game-activity::game-activity_static\n",
          stderr);
    abort();
  }
  create(&self->game, state, size);
}

void GameActivity_finish(GameActivity* game) { ANativeActivity_finish(of(game).native); }
void GameActivity_setWindowFlags(GameActivity*, uint32_t, uint32_t) { vkeel_phone_faked(__func__); }
void GameActivity_setWindowFormat(GameActivity*, int32_t) { vkeel_phone_faked(__func__); }
void GameActivity_getWindowInsets(GameActivity*, GameCommonInsetsType, ARect* insets) {
  vkeel_phone_faked(__func__);
  *insets = ARect();
}

void GameActivity_showSoftInput(GameActivity*, uint32_t) { vkeel_phone_faked(__func__); }
void GameActivity_hideSoftInput(GameActivity*, uint32_t) { vkeel_phone_faked(__func__); }
void GameActivity_restartInput(GameActivity*) { vkeel_phone_faked(__func__); }
void GameActivity_setImeEditorInfo(GameActivity*, int, int, int) { vkeel_phone_faked(__func__); }
bool GameActivity_isSoftwareKeyboardVisible(GameActivity*) { return false; }
GameTextInput* GameActivity_getTextInput(const GameActivity* game) { return of(game).text; }
void GameActivity_setTextInputState(GameActivity* game, const GameTextInputState* state) {
  GameTextInput_setState(of(game).text, state);
}
void GameActivity_getTextInputState(GameActivity* game, GameTextInputGetStateCallback callback, void* context) {
  GameTextInput_getState(of(game).text, callback, context);
}

void GameActivityPointerAxes_enableAxis(int32_t axis) {
  if (is_axis(axis)) __atomic_fetch_or(&enabled_axes, UINT64_C(1) << axis, __ATOMIC_RELAXED);
}
void GameActivityPointerAxes_disableAxis(int32_t axis) {
  if (is_axis(axis)) __atomic_fetch_and(&enabled_axes, ~(UINT64_C(1) << axis), __ATOMIC_RELAXED);
}
float GameActivityPointerAxes_getAxisValue(const GameActivityPointerAxes* pointer, int32_t axis) {
  return is_axis(axis) ? pointer->axisValues[axis] : 0;
}
int32_t GameActivityPointerAxes_getToolType(const GameActivityPointerAxes* pointer) { return pointer->toolType; }
int GameActivityMotionEvent_getHistorySize(const GameActivityMotionEvent* event) { return event->historySize; }
float GameActivityMotionEvent_getHistoricalAxisValue(const GameActivityMotionEvent*, int, int, int) { return 0; }
void GameActivityMotionEvent_destroy(GameActivityMotionEvent*) {}

// The numbers are those of Java's Configuration, for the phone that AConfiguration describes.
int GameActivity_getOrientation(GameActivity* game) { return configured(game, AConfiguration_getOrientation); }
int GameActivity_getDensityDpi(GameActivity* game) { return configured(game, AConfiguration_getDensity); }
int GameActivity_getScreenWidthDp(GameActivity* game) { return configured(game, AConfiguration_getScreenWidthDp); }
int GameActivity_getScreenHeightDp(GameActivity* game) { return configured(game, AConfiguration_getScreenHeightDp); }
int GameActivity_getSmallestScreenWidthDp(GameActivity* game) {
  const int width = GameActivity_getScreenWidthDp(game);
  const int height = GameActivity_getScreenHeightDp(game);
  return width < height ? width : height;
}
float GameActivity_getFontScale(GameActivity*) { return 1; }
int GameActivity_getFontWeightAdjustment(GameActivity*) { return 0; }
int GameActivity_getColorMode(GameActivity*) { return 5; }  // Neither wide colour nor HDR.
int GameActivity_getHardKeyboardHidden(GameActivity*) { return 2; }
int GameActivity_getKeyboard(GameActivity*) { return 1; }
int GameActivity_getKeyboardHidden(GameActivity*) { return 1; }
int GameActivity_getMcc(GameActivity*) { return 0; }
int GameActivity_getMnc(GameActivity*) { return 0; }
int GameActivity_getNavigation(GameActivity*) { return 1; }
int GameActivity_getNavigationHidden(GameActivity*) { return 2; }
int GameActivity_getScreenLayout(GameActivity*) { return 0x22; }  // Normal and long.
int GameActivity_getTouchscreen(GameActivity*) { return 3; }
int GameActivity_getUIMode(GameActivity*) { return 0x11; }  // Normal, and not night.
int GameActivity_getLocalesCount(GameActivity*) { return 1; }
int GameActivity_getLocaleLanguage(char* text, size_t room, GameActivity*, size_t index) {
  return give_locale("en", text, room, index);
}
int GameActivity_getLocaleCountry(char* text, size_t room, GameActivity*, size_t index) {
  return give_locale("US", text, room, index);
}
int GameActivity_getLocaleScript(char* text, size_t room, GameActivity*, size_t index) {
  return give_locale("", text, room, index);
}
int GameActivity_getLocaleVariant(char* text, size_t room, GameActivity*, size_t index) {
  return give_locale("", text, room, index);
}
}

}  // namespace vkeel_game_activity
