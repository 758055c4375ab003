// Stands in for GameActivity's native app glue, which runs `android_main` on a thread of its own.
#pragma once
#include <android/configuration.h>
#include <android/looper.h>
#include <game-activity/GameActivity.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>

#define NATIVE_APP_GLUE_MAX_INPUT_BUFFERS 2
#define NATIVE_APP_GLUE_MAX_NUM_MOTION_EVENTS 16
#define NATIVE_APP_GLUE_MAX_NUM_KEY_EVENTS 4

typedef enum NativeAppGlueLooperId {
  LOOPER_ID_MAIN = 1,
  LOOPER_ID_INPUT,
  LOOPER_ID_USER,
} NativeAppGlueLooperId;

typedef enum NativeAppGlueAppCmd {
  UNUSED_APP_CMD_INPUT_CHANGED,
  APP_CMD_INIT_WINDOW,
  APP_CMD_TERM_WINDOW,
  APP_CMD_WINDOW_RESIZED,
  APP_CMD_WINDOW_REDRAW_NEEDED,
  APP_CMD_CONTENT_RECT_CHANGED,
  APP_CMD_SOFTWARE_KB_VIS_CHANGED,
  APP_CMD_GAINED_FOCUS,
  APP_CMD_LOST_FOCUS,
  APP_CMD_CONFIG_CHANGED,
  APP_CMD_LOW_MEMORY,
  APP_CMD_START,
  APP_CMD_RESUME,
  APP_CMD_SAVE_STATE,
  APP_CMD_PAUSE,
  APP_CMD_STOP,
  APP_CMD_DESTROY,
  APP_CMD_WINDOW_INSETS_CHANGED,
  APP_CMD_EDITOR_ACTION,
  APP_CMD_KEY_EVENT,
  APP_CMD_TOUCH_EVENT,
} NativeAppGlueAppCmd;

struct android_app;

struct android_poll_source {
  int32_t id;
  struct android_app* app;
  void (*process)(struct android_app* app, struct android_poll_source* source);
};

struct android_input_buffer {
  GameActivityMotionEvent* motionEvents;
  uint64_t motionEventsCount, motionEventsBufferSize;
  GameActivityKeyEvent* keyEvents;
  uint64_t keyEventsCount, keyEventsBufferSize;
};

typedef bool (*android_key_event_filter)(const GameActivityKeyEvent*);
typedef bool (*android_motion_event_filter)(const GameActivityMotionEvent*);

struct android_app {
  void* userData;
  void (*onAppCmd)(struct android_app* app, int32_t command);
  GameActivity* activity;
  AConfiguration* config;
  void* savedState;
  size_t savedStateSize;
  ALooper* looper;
  ANativeWindow* window;
  ARect contentRect;
  bool softwareKeyboardVisible;
  int editorAction, activityState, destroyRequested, textInputState, trimMemoryLevel;
  struct android_input_buffer inputBuffers[NATIVE_APP_GLUE_MAX_INPUT_BUFFERS];
  int currentInputBuffer;

  // Games for the first releases read their input here.
  GameActivityMotionEvent motionEvents[NATIVE_APP_GLUE_MAX_NUM_MOTION_EVENTS];
  GameActivityKeyEvent keyDownEvents[NATIVE_APP_GLUE_MAX_NUM_KEY_EVENTS],
      keyUpEvents[NATIVE_APP_GLUE_MAX_NUM_KEY_EVENTS];
  uint64_t motionEventsCount, keyDownEventsCount, keyUpEventsCount;

  // The rest is the glue's own. Some games use it all the same, so it has the names that they know.
  pthread_mutex_t mutex;
  pthread_cond_t cond;
  int msgread, msgwrite;
  pthread_t thread;
  struct android_poll_source cmdPollSource;
  int running, stateSaved, destroyed, redrawNeeded;
  ANativeWindow* pendingWindow;
  android_key_event_filter keyEventFilter;
  android_motion_event_filter motionEventFilter;
};

__BEGIN_DECLS
/// The game defines it.
void android_main(struct android_app* app);

int8_t android_app_read_cmd(struct android_app* app);
void android_app_pre_exec_cmd(struct android_app* app, int8_t command);
void android_app_post_exec_cmd(struct android_app* app, int8_t command);
bool android_app_write_cmd(struct android_app* app, int8_t command);

/// Null if there is no input.
struct android_input_buffer* android_app_swap_input_buffers(struct android_app* app);
void android_app_clear_motion_events(struct android_input_buffer* buffer);
void android_app_clear_key_events(struct android_input_buffer* buffer);
void android_app_clear_key_down_events(struct android_app* app);
void android_app_clear_key_up_events(struct android_app* app);
/// A null filter lets every event through.
void android_app_set_key_event_filter(struct android_app* app, android_key_event_filter filter);
void android_app_set_motion_event_filter(struct android_app* app, android_motion_event_filter filter);
void app_dummy(void);
__END_DECLS

#ifdef __cplusplus
extern "C++" inline void android_app_clear_motion_events(struct android_app* app) { app->motionEventsCount = 0; }
#endif
