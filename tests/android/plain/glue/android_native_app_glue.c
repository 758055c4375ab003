// Runs android_main on a thread of its own. Each callback sends it a letter, and waits until that has been read.
#include "android_native_app_glue.h"

#include <stdlib.h>
#include <unistd.h>

struct letter {
  int32_t command;
  void* subject;
};

static void read_input(struct android_app* app, struct android_poll_source* source) {
  (void)source;
  for (AInputEvent* event = NULL; AInputQueue_getEvent(app->queue, &event) >= 0;) {
    AInputQueue_finishEvent(app->queue, event, app->onInputEvent != NULL && app->onInputEvent(app, event));
  }
}

static void read_letter(struct android_app* app, struct android_poll_source* source) {
  static struct android_poll_source input = {read_input};
  (void)source;
  struct letter letter;
  if (read(app->letters[0], &letter, sizeof letter) != sizeof letter) abort();
  if (letter.command == APP_CMD_INPUT_CHANGED) {
    if (app->queue != NULL) AInputQueue_detachLooper(app->queue);
    app->queue = letter.subject;
    if (app->queue != NULL) AInputQueue_attachLooper(app->queue, ALooper_forThread(), 2, NULL, &input);
  }
  if (letter.command == APP_CMD_INIT_WINDOW) app->window = letter.subject;
  if (app->onAppCmd != NULL) app->onAppCmd(app, letter.command);
  if (letter.command == APP_CMD_TERM_WINDOW) app->window = NULL;
  app->destroyRequested = letter.command == APP_CMD_DESTROY;
  sem_post(&app->answered);
}

static int live(void* data) {
  static struct android_poll_source letters = {read_letter};
  struct android_app* app = data;
  ALooper* looper = ALooper_prepare(ALOOPER_PREPARE_ALLOW_NON_CALLBACKS);
  ALooper_addFd(looper, app->letters[0], 1, ALOOPER_EVENT_INPUT, NULL, &letters);
  android_main(app);
  return 0;
}

static void post(ANativeActivity* activity, int32_t command, void* subject) {
  struct android_app* app = activity->instance;
  const struct letter letter = {command, subject};
  if (write(app->letters[1], &letter, sizeof letter) != sizeof letter) abort();
  sem_wait(&app->answered);
}

static void window_came(ANativeActivity* activity, ANativeWindow* window) {
  post(activity, APP_CMD_INIT_WINDOW, window);
}
static void window_goes(ANativeActivity* activity, ANativeWindow* window) {
  post(activity, APP_CMD_TERM_WINDOW, window);
}
static void input_came(ANativeActivity* activity, AInputQueue* queue) { post(activity, APP_CMD_INPUT_CHANGED, queue); }
static void input_goes(ANativeActivity* activity, AInputQueue* queue) {
  (void)queue, post(activity, APP_CMD_INPUT_CHANGED, NULL);
}
static void changed(ANativeActivity* activity) { post(activity, APP_CMD_CONFIG_CHANGED, NULL); }

static void ends(ANativeActivity* activity) {
  struct android_app* app = activity->instance;
  post(activity, APP_CMD_DESTROY, NULL);
  thrd_join(app->thread, NULL);
  close(app->letters[0]);
  close(app->letters[1]);
  free(app);
}

void ANativeActivity_onCreate(ANativeActivity* activity, void* state, size_t size) {
  (void)state, (void)size;
  *activity->callbacks = (ANativeActivityCallbacks){.onNativeWindowCreated = window_came,
                                                    .onNativeWindowDestroyed = window_goes,
                                                    .onInputQueueCreated = input_came,
                                                    .onInputQueueDestroyed = input_goes,
                                                    .onConfigurationChanged = changed,
                                                    .onDestroy = ends};
  struct android_app* app = activity->instance = calloc(1, sizeof *app);
  app->activity = activity;
  if (pipe(app->letters) != 0 || sem_init(&app->answered, 0, 0) != 0 ||
      thrd_create(&app->thread, live, app) != thrd_success)
    abort();
}
