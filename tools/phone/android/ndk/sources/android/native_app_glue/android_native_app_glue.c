// Each callback waits for the game's thread exactly where the NDK's does, so a game that would hang there hangs here.
#include "android_native_app_glue.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Changes the shared state, and wakes the other thread.
#define ANNOUNCE(app, change)             \
  do {                                    \
    pthread_mutex_lock(&(app)->mutex);    \
    (change);                             \
    pthread_cond_broadcast(&(app)->cond); \
    pthread_mutex_unlock(&(app)->mutex);  \
  } while (0)

#define AWAIT(app, condition)                                            \
  do {                                                                   \
    pthread_mutex_lock(&(app)->mutex);                                   \
    while (!(condition)) pthread_cond_wait(&(app)->cond, &(app)->mutex); \
    pthread_mutex_unlock(&(app)->mutex);                                 \
  } while (0)

__attribute__((weak)) void app_dummy(void) {}

// The game's thread.

static void drop_state(struct android_app* app) {
  free(app->savedState);
  app->savedState = NULL;
  app->savedStateSize = 0;
}

static void use_queue(struct android_app* app, AInputQueue* queue) {
  if (app->inputQueue != NULL) AInputQueue_detachLooper(app->inputQueue);
  if (queue != NULL) AInputQueue_attachLooper(queue, app->looper, LOOPER_ID_INPUT, NULL, &app->inputPollSource);
  app->inputQueue = queue;
}

int8_t android_app_read_cmd(struct android_app* app) {
  int8_t command = -1;
  if (read(app->msgread, &command, 1) == 1 && command == APP_CMD_SAVE_STATE) ANNOUNCE(app, drop_state(app));
  return command;
}

void android_app_pre_exec_cmd(struct android_app* app, int8_t command) {
  switch (command) {
    case APP_CMD_INPUT_CHANGED: ANNOUNCE(app, use_queue(app, app->pendingInputQueue)); break;
    case APP_CMD_INIT_WINDOW: ANNOUNCE(app, app->window = app->pendingWindow); break;
    case APP_CMD_START:
    case APP_CMD_RESUME:
    case APP_CMD_PAUSE:
    case APP_CMD_STOP: ANNOUNCE(app, app->activityState = command); break;
    case APP_CMD_CONFIG_CHANGED: AConfiguration_fromAssetManager(app->config, app->activity->assetManager); break;
    case APP_CMD_DESTROY: app->destroyRequested = 1; break;
    default: break;
  }
}

void android_app_post_exec_cmd(struct android_app* app, int8_t command) {
  if (command == APP_CMD_TERM_WINDOW) ANNOUNCE(app, app->window = NULL);
  if (command == APP_CMD_SAVE_STATE) ANNOUNCE(app, app->stateSaved = 1);
  if (command == APP_CMD_RESUME) ANNOUNCE(app, drop_state(app));
}

static void obey(struct android_app* app, struct android_poll_source* source) {
  const int8_t command = android_app_read_cmd(app);
  (void)source;
  android_app_pre_exec_cmd(app, command);
  if (app->onAppCmd != NULL) app->onAppCmd(app, command);
  android_app_post_exec_cmd(app, command);
}

static void read_input(struct android_app* app, struct android_poll_source* source) {
  AInputEvent* event = NULL;
  (void)source;
  while (AInputQueue_getEvent(app->inputQueue, &event) >= 0)
    AInputQueue_finishEvent(app->inputQueue, event, app->onInputEvent != NULL && app->onInputEvent(app, event));
}

static void* live(void* data) {
  struct android_app* app = data;
  app->config = AConfiguration_new();
  AConfiguration_fromAssetManager(app->config, app->activity->assetManager);
  app->looper = ALooper_prepare(ALOOPER_PREPARE_ALLOW_NON_CALLBACKS);
  ALooper_addFd(app->looper, app->msgread, LOOPER_ID_MAIN, ALOOPER_EVENT_INPUT, NULL, &app->cmdPollSource);
  ANNOUNCE(app, app->running = 1);
  android_main(app);
  AConfiguration_delete(app->config);
  ANNOUNCE(app, (drop_state(app), use_queue(app, NULL), app->destroyed = 1));
  return NULL;
}

// The activity's thread.

static struct android_app* post(ANativeActivity* activity, int8_t command) {
  struct android_app* app = activity->instance;
  if (write(app->msgwrite, &command, 1) != 1) abort();
  return app;
}

static void enter_state(ANativeActivity* activity, int8_t state) {
  struct android_app* app = post(activity, state);
  AWAIT(app, app->activityState == state);
}

static void change_window(ANativeActivity* activity, ANativeWindow* window) {
  struct android_app* app = activity->instance;
  ANNOUNCE(app, app->pendingWindow = window);
  post(activity, window != NULL ? APP_CMD_INIT_WINDOW : APP_CMD_TERM_WINDOW);
  AWAIT(app, app->window == window);
}

static void change_queue(ANativeActivity* activity, AInputQueue* queue) {
  struct android_app* app = activity->instance;
  ANNOUNCE(app, app->pendingInputQueue = queue);
  post(activity, APP_CMD_INPUT_CHANGED);
  AWAIT(app, app->inputQueue == queue);
}

static void* save_state(ANativeActivity* activity, size_t* size) {
  struct android_app* app = activity->instance;
  void* state = NULL;
  ANNOUNCE(app, app->stateSaved = 0);
  post(activity, APP_CMD_SAVE_STATE);
  AWAIT(app, app->stateSaved);
  ANNOUNCE(app, (state = app->savedState, *size = app->savedStateSize, app->savedState = NULL, drop_state(app)));
  return state;
}

static void destroy(ANativeActivity* activity) {
  struct android_app* app = post(activity, APP_CMD_DESTROY);
  pthread_join(app->thread, NULL);
  close(app->msgread);
  close(app->msgwrite);
  pthread_cond_destroy(&app->cond);
  pthread_mutex_destroy(&app->mutex);
  free(app);
}

static void content_changed(ANativeActivity* activity, const ARect* area) {
  struct android_app* app = activity->instance;
  ANNOUNCE(app, app->contentRect = *area);
  post(activity, APP_CMD_CONTENT_RECT_CHANGED);
}

static void started(ANativeActivity* activity) { enter_state(activity, APP_CMD_START); }
static void resumed(ANativeActivity* activity) { enter_state(activity, APP_CMD_RESUME); }
static void paused(ANativeActivity* activity) { enter_state(activity, APP_CMD_PAUSE); }
static void stopped(ANativeActivity* activity) { enter_state(activity, APP_CMD_STOP); }
static void configured(ANativeActivity* activity) { post(activity, APP_CMD_CONFIG_CHANGED); }
static void low_memory(ANativeActivity* activity) { post(activity, APP_CMD_LOW_MEMORY); }
static void focused(ANativeActivity* activity, int has) {
  post(activity, has ? APP_CMD_GAINED_FOCUS : APP_CMD_LOST_FOCUS);
}
static void resized(ANativeActivity* activity, ANativeWindow* window) {
  (void)window, post(activity, APP_CMD_WINDOW_RESIZED);
}
static void exposed(ANativeActivity* activity, ANativeWindow* window) {
  (void)window, post(activity, APP_CMD_WINDOW_REDRAW_NEEDED);
}
static void window_goes(ANativeActivity* activity, ANativeWindow* window) {
  (void)window, change_window(activity, NULL);
}
static void queue_goes(ANativeActivity* activity, AInputQueue* queue) { (void)queue, change_queue(activity, NULL); }

__attribute__((visibility("default"))) void ANativeActivity_onCreate(ANativeActivity* activity, void* state,
                                                                     size_t size) {
  struct android_app* app = calloc(1, sizeof *app);
  int ends[2];
  if (app == NULL || pipe(ends) != 0) abort();
  *activity->callbacks = (ANativeActivityCallbacks){.onStart = started,
                                                    .onResume = resumed,
                                                    .onSaveInstanceState = save_state,
                                                    .onPause = paused,
                                                    .onStop = stopped,
                                                    .onDestroy = destroy,
                                                    .onWindowFocusChanged = focused,
                                                    .onNativeWindowCreated = change_window,
                                                    .onNativeWindowResized = resized,
                                                    .onNativeWindowRedrawNeeded = exposed,
                                                    .onNativeWindowDestroyed = window_goes,
                                                    .onInputQueueCreated = change_queue,
                                                    .onInputQueueDestroyed = queue_goes,
                                                    .onContentRectChanged = content_changed,
                                                    .onConfigurationChanged = configured,
                                                    .onLowMemory = low_memory};
  activity->instance = app;
  app->activity = activity;
  app->msgread = ends[0];
  app->msgwrite = ends[1];
  app->cmdPollSource = (struct android_poll_source){LOOPER_ID_MAIN, app, obey};
  app->inputPollSource = (struct android_poll_source){LOOPER_ID_INPUT, app, read_input};
  if (state != NULL) {
    app->savedState = malloc(size);
    if (app->savedState == NULL) abort();
    memcpy(app->savedState, state, size);
    app->savedStateSize = size;
  }
  pthread_mutex_init(&app->mutex, NULL);
  pthread_cond_init(&app->cond, NULL);
  if (pthread_create(&app->thread, NULL, live, app) != 0) abort();
  AWAIT(app, app->running);
}
