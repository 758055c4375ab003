// The part of the interface of the NDK's native app glue that main.c uses, for machines that have no NDK.
#pragma once

#include <android/looper.h>
#include <android/native_activity.h>
#include <semaphore.h>
#include <threads.h>

enum { APP_CMD_INPUT_CHANGED, APP_CMD_INIT_WINDOW, APP_CMD_TERM_WINDOW, APP_CMD_CONFIG_CHANGED, APP_CMD_DESTROY };

struct android_app;

struct android_poll_source {
  void (*process)(struct android_app* app, struct android_poll_source* source);
};

struct android_app {
  void* userData;
  void (*onAppCmd)(struct android_app* app, int32_t command);
  int32_t (*onInputEvent)(struct android_app* app, AInputEvent* event);
  ANativeActivity* activity;
  ANativeWindow* window;
  int destroyRequested;

  // The rest is private.
  AInputQueue* queue;
  thrd_t thread;
  int letters[2];
  sem_t answered;
};

void android_main(struct android_app* app);
