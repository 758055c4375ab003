// Stands in for Swappy, the frame pacing library. It presents each frame at once, and paces nothing.
#pragma once
#include <android/native_window.h>
#include <common/gamesdk_common.h>
#include <jni.h>

#define SWAPPY_MAJOR_VERSION 2
#define SWAPPY_MINOR_VERSION 1
#define SWAPPY_BUGFIX_VERSION 0
#define SWAPPY_PACKED_VERSION ANDROID_GAMESDK_PACKED_VERSION(2, 1, 0)
#define SWAPPY_SWAP_60FPS 16666667L
#define SWAPPY_SWAP_30FPS 33333333L
#define SWAPPY_SWAP_20FPS 50000000L
#define MAX_FRAME_BUCKETS 6

typedef uint64_t SwappyThreadId;

typedef struct SwappyThreadFunctions {
  int (*start)(SwappyThreadId* thread, void* (*run)(void*), void* context);
  void (*join)(SwappyThreadId thread);
  bool (*joinable)(SwappyThreadId thread);
} SwappyThreadFunctions;

typedef struct SwappyStats {
  uint64_t totalFrames;
  uint64_t idleFrames[MAX_FRAME_BUCKETS], lateFrames[MAX_FRAME_BUCKETS];
  uint64_t offsetFromPreviousFrame[MAX_FRAME_BUCKETS], latencyFrames[MAX_FRAME_BUCKETS];
} SwappyStats;

typedef void (*SwappyPreWaitCallback)(void*);
typedef void (*SwappyPostWaitCallback)(void*, int64_t cpu_time, int64_t gpu_time);
typedef void (*SwappyPreSwapBuffersCallback)(void*);
typedef void (*SwappyPostSwapBuffersCallback)(void*, int64_t time);
typedef void (*SwappyStartFrameCallback)(void*, int frame, int64_t time);
typedef void (*SwappySwapIntervalChangedCallback)(void*);

typedef struct SwappyTracer {
  SwappyPreWaitCallback preWait;
  SwappyPostWaitCallback postWait;
  SwappyPreSwapBuffersCallback preSwapBuffers;
  SwappyPostSwapBuffersCallback postSwapBuffers;
  SwappyStartFrameCallback startFrame;
  void* userData;
  SwappySwapIntervalChangedCallback swapIntervalChanged;
} SwappyTracer;

__BEGIN_DECLS
uint32_t Swappy_version(void);
const char* Swappy_versionString(void);
void Swappy_setThreadFunctions(const SwappyThreadFunctions*);
__END_DECLS
