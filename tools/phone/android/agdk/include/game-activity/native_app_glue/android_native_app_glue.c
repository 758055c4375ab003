// Some games include this file by name, in C or in C++, so it is valid as both and its own names have a prefix.
// The main thread waits for the game at the same moments as on Android, so that a game which hangs there hangs here.
#include <android/log.h>
#include <game-activity/native_app_glue/android_native_app_glue.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { vkeel_glue_most_events = 1024 };  // Of each kind, in a buffer. More are dropped.

static struct android_app* vkeel_glue_of(GameActivity* activity) { return (struct android_app*)activity->instance; }

static struct android_app* vkeel_glue_lock(struct android_app* app) {
  pthread_mutex_lock(&app->mutex);
  return app;
}

static void vkeel_glue_unlock(struct android_app* app) {
  pthread_cond_broadcast(&app->cond);
  pthread_mutex_unlock(&app->mutex);
}

/// Waits for the game's thread to change something. False if `android_main` has returned.
static bool vkeel_glue_wait(struct android_app* app) {
  return !app->destroyed && pthread_cond_wait(&app->cond, &app->mutex) == 0;
}

static void vkeel_glue_drop_state(struct android_app* app) {
  free(app->savedState);
  app->savedState = NULL;
  app->savedStateSize = 0;
}

// The game's thread.

int8_t android_app_read_cmd(struct android_app* app) {
  int8_t command = 0;
  if (read(app->msgread, &command, 1) != 1) return -1;
  return command;
}

void android_app_pre_exec_cmd(struct android_app* app, int8_t command) {
  vkeel_glue_lock(app);
  switch (command) {
    case APP_CMD_START:
    case APP_CMD_RESUME:
    case APP_CMD_PAUSE:
    case APP_CMD_STOP: app->activityState = (uint8_t)command; break;
    case APP_CMD_INIT_WINDOW: app->window = app->pendingWindow; break;
    case APP_CMD_CONFIG_CHANGED: AConfiguration_fromAssetManager(app->config, app->activity->assetManager); break;
    case APP_CMD_SAVE_STATE: vkeel_glue_drop_state(app); break;
    case APP_CMD_DESTROY: app->destroyRequested = 1; break;
    default: break;
  }
  vkeel_glue_unlock(app);
}

void android_app_post_exec_cmd(struct android_app* app, int8_t command) {
  vkeel_glue_lock(app);
  if (command == APP_CMD_TERM_WINDOW) app->window = NULL;
  if (command == APP_CMD_SAVE_STATE) app->stateSaved = 1;
  if (command == APP_CMD_RESUME) vkeel_glue_drop_state(app);
  vkeel_glue_unlock(app);
}

static void vkeel_glue_process(struct android_app* app, struct android_poll_source* source) {
  const int8_t command = android_app_read_cmd(source != NULL ? source->app : app);
  android_app_pre_exec_cmd(app, command);
  if (app->onAppCmd != NULL) app->onAppCmd(app, command);
  android_app_post_exec_cmd(app, command);
}

struct android_input_buffer* android_app_swap_input_buffers(struct android_app* app) {
  struct android_input_buffer* const filled = &app->inputBuffers[vkeel_glue_lock(app)->currentInputBuffer];
  const bool has_input = filled->motionEventsCount + filled->keyEventsCount > 0;
  if (has_input) app->currentInputBuffer ^= 1;
  vkeel_glue_unlock(app);
  return has_input ? filled : NULL;
}

void android_app_clear_motion_events(struct android_input_buffer* buffer) { buffer->motionEventsCount = 0; }
void android_app_clear_key_events(struct android_input_buffer* buffer) { buffer->keyEventsCount = 0; }
void android_app_clear_key_down_events(struct android_app* app) { app->keyDownEventsCount = 0; }
void android_app_clear_key_up_events(struct android_app* app) { app->keyUpEventsCount = 0; }
__attribute__((weak)) void app_dummy(void) {}  // Some games define it themselves.

void android_app_set_key_event_filter(struct android_app* app, android_key_event_filter filter) {
  vkeel_glue_lock(app)->keyEventFilter = filter;
  vkeel_glue_unlock(app);
}

void android_app_set_motion_event_filter(struct android_app* app, android_motion_event_filter filter) {
  vkeel_glue_lock(app)->motionEventFilter = filter;
  vkeel_glue_unlock(app);
}

static void* vkeel_glue_run(void* data) {
  struct android_app* const app = vkeel_glue_lock((struct android_app*)data);
  app->looper = ALooper_prepare(ALOOPER_PREPARE_ALLOW_NON_CALLBACKS);
  ALooper_addFd(app->looper, app->msgread, LOOPER_ID_MAIN, ALOOPER_EVENT_INPUT, NULL, &app->cmdPollSource);
  app->running = 1;
  vkeel_glue_unlock(app);
  android_main(app);
  vkeel_glue_lock(app)->destroyed = 1;
  vkeel_glue_unlock(app);
  return NULL;
}

// The main thread.

bool android_app_write_cmd(struct android_app* app, int8_t command) { return write(app->msgwrite, &command, 1) == 1; }

static void vkeel_glue_send(GameActivity* activity, int command) {
  android_app_write_cmd(vkeel_glue_of(activity), (int8_t)command);
}

static void vkeel_glue_enter(GameActivity* activity, int state) {
  struct android_app* const app = vkeel_glue_lock(vkeel_glue_of(activity));
  vkeel_glue_send(activity, state);
  while (app->activityState != state && vkeel_glue_wait(app)) continue;
  vkeel_glue_unlock(app);
}

static void vkeel_glue_set_window(GameActivity* activity, ANativeWindow* window) {
  struct android_app* const app = vkeel_glue_lock(vkeel_glue_of(activity));
  app->pendingWindow = window;
  vkeel_glue_send(activity, window != NULL ? APP_CMD_INIT_WINDOW : APP_CMD_TERM_WINDOW);
  while (app->window != window && vkeel_glue_wait(app)) continue;
  vkeel_glue_unlock(app);
}

static void vkeel_glue_start(GameActivity* activity) { vkeel_glue_enter(activity, APP_CMD_START); }
static void vkeel_glue_resume(GameActivity* activity) { vkeel_glue_enter(activity, APP_CMD_RESUME); }
static void vkeel_glue_pause(GameActivity* activity) { vkeel_glue_enter(activity, APP_CMD_PAUSE); }
static void vkeel_glue_stop(GameActivity* activity) { vkeel_glue_enter(activity, APP_CMD_STOP); }
static void vkeel_glue_configure(GameActivity* activity) { vkeel_glue_send(activity, APP_CMD_CONFIG_CHANGED); }
static void vkeel_glue_insets(GameActivity* activity) { vkeel_glue_send(activity, APP_CMD_WINDOW_INSETS_CHANGED); }
static void vkeel_glue_focus(GameActivity* activity, bool focused) {
  vkeel_glue_send(activity, focused ? APP_CMD_GAINED_FOCUS : APP_CMD_LOST_FOCUS);
}

static void vkeel_glue_lose_window(GameActivity* activity, ANativeWindow* window __attribute__((unused))) {
  vkeel_glue_set_window(activity, NULL);
}

static void vkeel_glue_redraw(GameActivity* activity, ANativeWindow* window __attribute__((unused))) {
  vkeel_glue_send(activity, APP_CMD_WINDOW_REDRAW_NEEDED);
}

static void vkeel_glue_resize(GameActivity* activity, ANativeWindow* window, int32_t width, int32_t height) {
  (void)window, (void)width, (void)height;
  vkeel_glue_send(activity, APP_CMD_WINDOW_RESIZED);
}

static void vkeel_glue_content(GameActivity* activity, const ARect* content) {
  vkeel_glue_lock(vkeel_glue_of(activity))->contentRect = *content;
  vkeel_glue_unlock(vkeel_glue_of(activity));
  vkeel_glue_send(activity, APP_CMD_CONTENT_RECT_CHANGED);
}

static void vkeel_glue_trim(GameActivity* activity, int level) {
  vkeel_glue_lock(vkeel_glue_of(activity))->trimMemoryLevel = level;
  vkeel_glue_unlock(vkeel_glue_of(activity));
  vkeel_glue_send(activity, APP_CMD_LOW_MEMORY);
}

static void vkeel_glue_save(GameActivity* activity, SaveInstanceStateRecallback save, void* context) {
  struct android_app* const app = vkeel_glue_lock(vkeel_glue_of(activity));
  app->stateSaved = 0;
  vkeel_glue_send(activity, APP_CMD_SAVE_STATE);
  while (!app->stateSaved && vkeel_glue_wait(app)) continue;
  if (app->savedState != NULL) save((const char*)app->savedState, (int)app->savedStateSize, context);
  vkeel_glue_drop_state(app);
  vkeel_glue_unlock(app);
}

static bool vkeel_glue_touch(GameActivity* activity, const GameActivityMotionEvent* event) {
  struct android_app* const app = vkeel_glue_lock(vkeel_glue_of(activity));
  struct android_input_buffer* const buffer = &app->inputBuffers[app->currentInputBuffer];
  const bool wanted = app->motionEventFilter == NULL || app->motionEventFilter(event);
  if (wanted) {
    if (buffer->motionEventsCount < vkeel_glue_most_events) buffer->motionEvents[buffer->motionEventsCount++] = *event;
    if (app->motionEventsCount < NATIVE_APP_GLUE_MAX_NUM_MOTION_EVENTS)
      app->motionEvents[app->motionEventsCount++] = *event;
    vkeel_glue_send(activity, APP_CMD_TOUCH_EVENT);
  }
  vkeel_glue_unlock(app);
  return wanted;
}

static bool vkeel_glue_key(GameActivity* activity, const GameActivityKeyEvent* event) {
  struct android_app* const app = vkeel_glue_lock(vkeel_glue_of(activity));
  struct android_input_buffer* const buffer = &app->inputBuffers[app->currentInputBuffer];
  const bool wanted = app->keyEventFilter == NULL || app->keyEventFilter(event);
  if (wanted) {
    const bool is_down = event->action == AKEY_EVENT_ACTION_DOWN;
    uint64_t* const count = is_down ? &app->keyDownEventsCount : &app->keyUpEventsCount;
    if (buffer->keyEventsCount < vkeel_glue_most_events) buffer->keyEvents[buffer->keyEventsCount++] = *event;
    if (*count < NATIVE_APP_GLUE_MAX_NUM_KEY_EVENTS)
      (is_down ? app->keyDownEvents : app->keyUpEvents)[(*count)++] = *event;
    vkeel_glue_send(activity, APP_CMD_KEY_EVENT);
  }
  vkeel_glue_unlock(app);
  return wanted;
}

/// The filter that a game starts with leaves these keys to the system.
static bool vkeel_glue_is_games_key(const GameActivityKeyEvent* event) {
  switch (event->keyCode) {
    case AKEYCODE_VOLUME_UP:
    case AKEYCODE_VOLUME_DOWN:
    case AKEYCODE_VOLUME_MUTE:
    case AKEYCODE_CAMERA:
    case AKEYCODE_ZOOM_IN:
    case AKEYCODE_ZOOM_OUT: return false;
    default: return true;
  }
}

static void vkeel_glue_destroy(GameActivity* activity) {
  struct android_app* const app = vkeel_glue_of(activity);
  vkeel_glue_send(activity, APP_CMD_DESTROY);
  pthread_join(app->thread, NULL);
  for (int i = 0; i < NATIVE_APP_GLUE_MAX_INPUT_BUFFERS; ++i) {
    free(app->inputBuffers[i].motionEvents);
    free(app->inputBuffers[i].keyEvents);
  }
  vkeel_glue_drop_state(app);
  AConfiguration_delete(app->config);
  close(app->msgread);
  close(app->msgwrite);
  pthread_cond_destroy(&app->cond);
  pthread_mutex_destroy(&app->mutex);
  free(app);
}

static void vkeel_glue_listen(GameActivityCallbacks* on) {
  on->onStart = vkeel_glue_start;
  on->onResume = vkeel_glue_resume;
  on->onPause = vkeel_glue_pause;
  on->onStop = vkeel_glue_stop;
  on->onSaveInstanceState = vkeel_glue_save;
  on->onDestroy = vkeel_glue_destroy;
  on->onNativeWindowCreated = vkeel_glue_set_window;
  on->onNativeWindowResized = vkeel_glue_resize;
  on->onNativeWindowRedrawNeeded = vkeel_glue_redraw;
  on->onNativeWindowDestroyed = vkeel_glue_lose_window;
  on->onWindowFocusChanged = vkeel_glue_focus;
  on->onWindowInsetsChanged = vkeel_glue_insets;
  on->onContentRectChanged = vkeel_glue_content;
  on->onConfigurationChanged = vkeel_glue_configure;
  on->onTrimMemory = vkeel_glue_trim;
  on->onTouchEvent = vkeel_glue_touch;
  on->onKeyDown = on->onKeyUp = vkeel_glue_key;
}

// A game that has the linker keep only GameActivity_onCreate gets the phone's entry point through this.
__attribute__((used)) static void (*const vkeel_glue_entry)(struct ANativeActivity*, void*, size_t) =
    Java_com_google_androidgamesdk_GameActivity_initializeNativeCode;

__attribute__((visibility("default"))) void GameActivity_onCreate(GameActivity* activity, void* state, size_t size) {
  struct android_app* const app = (struct android_app*)calloc(1, sizeof(struct android_app));
  activity->instance = app;
  vkeel_glue_listen(activity->callbacks);
  app->activity = activity;
  app->config = AConfiguration_new();
  AConfiguration_fromAssetManager(app->config, activity->assetManager);
  if (size > 0) app->savedState = memcpy(malloc(size), state, size);
  app->savedStateSize = size;
  app->keyEventFilter = vkeel_glue_is_games_key;
  for (int i = 0; i < NATIVE_APP_GLUE_MAX_INPUT_BUFFERS; ++i) {
    struct android_input_buffer* const buffer = &app->inputBuffers[i];
    buffer->motionEvents = (GameActivityMotionEvent*)calloc(vkeel_glue_most_events, sizeof(GameActivityMotionEvent));
    buffer->keyEvents = (GameActivityKeyEvent*)calloc(vkeel_glue_most_events, sizeof(GameActivityKeyEvent));
    buffer->motionEventsBufferSize = buffer->keyEventsBufferSize = vkeel_glue_most_events;
  }
  app->cmdPollSource.id = LOOPER_ID_MAIN;
  app->cmdPollSource.app = app;
  app->cmdPollSource.process = vkeel_glue_process;
  pthread_mutex_init(&app->mutex, NULL);
  pthread_cond_init(&app->cond, NULL);

  int ends[2];
  vkeel_glue_lock(app);
  if (pipe(ends) != 0 || pthread_create(&app->thread, NULL, vkeel_glue_run, app) != 0) {
    __android_log_write(ANDROID_LOG_FATAL, "GameActivity", "Cannot make the game's pipe or its thread");
    abort();
  }
  app->msgread = ends[0];
  app->msgwrite = ends[1];
  while (!app->running && vkeel_glue_wait(app)) continue;
  vkeel_glue_unlock(app);
}
