// Stands in for the NDK's native app glue, with the same interface. `android_main` runs on a thread of its own, and
// gets the activity's callbacks as commands from its looper.
#pragma once

#include <android/configuration.h>
#include <android/looper.h>
#include <android/native_activity.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>

enum { LOOPER_ID_MAIN = 1, LOOPER_ID_INPUT, LOOPER_ID_USER };

enum {
  APP_CMD_INPUT_CHANGED,
  APP_CMD_INIT_WINDOW,
  APP_CMD_TERM_WINDOW,
  APP_CMD_WINDOW_RESIZED,
  APP_CMD_WINDOW_REDRAW_NEEDED,
  APP_CMD_CONTENT_RECT_CHANGED,
  APP_CMD_GAINED_FOCUS,
  APP_CMD_LOST_FOCUS,
  APP_CMD_CONFIG_CHANGED,
  APP_CMD_LOW_MEMORY,
  APP_CMD_START,
  APP_CMD_RESUME,
  APP_CMD_SAVE_STATE,
  APP_CMD_PAUSE,
  APP_CMD_STOP,
  APP_CMD_DESTROY
};

struct android_app;

struct android_poll_source {
  int32_t id;
  struct android_app* app;
  void (*process)(struct android_app* app, struct android_poll_source* source);
};

struct android_app {
  void* userData;
  void (*onAppCmd)(struct android_app* app, int32_t command);
  int32_t (*onInputEvent)(struct android_app* app, AInputEvent* event);
  ANativeActivity* activity;
  AConfiguration* config;
  void* savedState;
  size_t savedStateSize;
  ALooper* looper;
  AInputQueue* inputQueue;
  ANativeWindow* window;
  ARect contentRect;
  int activityState;
  int destroyRequested;

  // The rest is private, but games use it, so it has the NDK's names.
  pthread_mutex_t mutex;
  pthread_cond_t cond;
  int msgread;
  int msgwrite;
  pthread_t thread;
  struct android_poll_source cmdPollSource;
  struct android_poll_source inputPollSource;
  int running;
  int stateSaved;
  int destroyed;
  AInputQueue* pendingInputQueue;
  ANativeWindow* pendingWindow;
};

__BEGIN_DECLS
/// For a game that reads commands itself: it calls these three in order, and acts before the last.
int8_t android_app_read_cmd(struct android_app* app);
void android_app_pre_exec_cmd(struct android_app* app, int8_t command);
void android_app_post_exec_cmd(struct android_app* app, int8_t command);
/// Old games call it, to keep the glue in the link.
void app_dummy(void);
/// The game defines it.
void android_main(struct android_app* app);
__END_DECLS
