// Stands in for GameActivity's input events. A touch has one finger and no history.
#pragma once
#include <android/input.h>
#include <common/gamesdk_common.h>
#include <jni.h>

#define GAME_ACTIVITY_POINTER_INFO_AXIS_COUNT 54
#define GAMEACTIVITY_MAX_NUM_POINTERS_IN_MOTION_EVENT 8

typedef struct GameActivityPointerAxes {
  int32_t id, toolType;
  float axisValues[GAME_ACTIVITY_POINTER_INFO_AXIS_COUNT];
  float rawX, rawY;
} GameActivityPointerAxes;

typedef struct GameActivityMotionEvent {
  int32_t deviceId, source, action;
  int64_t eventTime, downTime;
  int32_t flags, metaState, actionButton, buttonState, classification, edgeFlags;
  uint32_t pointerCount;
  GameActivityPointerAxes pointers[GAMEACTIVITY_MAX_NUM_POINTERS_IN_MOTION_EVENT];
  int historySize;
  int64_t *historicalEventTimes, *historicalEventTimesMillis, *historicalEventTimesNanos;
  float* historicalAxisValues;
  float precisionX, precisionY;
} GameActivityMotionEvent;

typedef struct GameActivityKeyEvent {
  int32_t deviceId, source, action;
  int64_t eventTime, downTime;
  int32_t flags, metaState, modifiers, repeatCount, keyCode, scanCode, unicodeChar;
} GameActivityKeyEvent;

__BEGIN_DECLS
/// An axis other than X and Y is 0 until it is enabled.
void GameActivityPointerAxes_enableAxis(int32_t axis);
void GameActivityPointerAxes_disableAxis(int32_t axis);
float GameActivityPointerAxes_getAxisValue(const GameActivityPointerAxes* pointer, int32_t axis);
int32_t GameActivityPointerAxes_getToolType(const GameActivityPointerAxes* pointer);
int GameActivityMotionEvent_getHistorySize(const GameActivityMotionEvent* event);
float GameActivityMotionEvent_getHistoricalAxisValue(const GameActivityMotionEvent* event, int axis, int pointer,
                                                     int age);
void GameActivityMotionEvent_destroy(GameActivityMotionEvent* event);
__END_DECLS

#define VKEEL_AXIS(name, axis)                                                                                       \
  static inline float GameActivityPointerAxes_get##name(const GameActivityPointerAxes* pointer) {                    \
    return pointer->axisValues[AMOTION_EVENT_AXIS_##axis];                                                           \
  }                                                                                                                  \
  static inline float GameActivityMotionEvent_getHistorical##name(const GameActivityMotionEvent* event, int pointer, \
                                                                  int age) {                                         \
    return GameActivityMotionEvent_getHistoricalAxisValue(event, AMOTION_EVENT_AXIS_##axis, pointer, age);           \
  }
VKEEL_AXIS(X, X)
VKEEL_AXIS(Y, Y)
VKEEL_AXIS(Pressure, PRESSURE)
VKEEL_AXIS(Size, SIZE)
VKEEL_AXIS(TouchMajor, TOUCH_MAJOR)
VKEEL_AXIS(TouchMinor, TOUCH_MINOR)
VKEEL_AXIS(ToolMajor, TOOL_MAJOR)
VKEEL_AXIS(ToolMinor, TOOL_MINOR)
VKEEL_AXIS(Orientation, ORIENTATION)
#undef VKEEL_AXIS
