// Debian's Android headers lack this one. It has what the simulated phone has. Times are in nanoseconds.
#pragma once
#include <stdbool.h>
#include <stdint.h>
#include <sys/cdefs.h>
#include <unistd.h>

typedef struct APerformanceHintManager APerformanceHintManager;
typedef struct APerformanceHintSession APerformanceHintSession;
typedef struct AWorkDuration AWorkDuration;

typedef enum APerformanceHintFeature {
  APERF_HINT_SESSIONS,
  APERF_HINT_POWER_EFFICIENCY,
  APERF_HINT_SURFACE_BINDING,
  APERF_HINT_GRAPHICS_PIPELINE,
  APERF_HINT_AUTO_CPU,
  APERF_HINT_AUTO_GPU
} APerformanceHintFeature;

__BEGIN_DECLS
#if __ANDROID_API__ >= 33
APerformanceHintManager* APerformanceHint_getManager(void);
int64_t APerformanceHint_getPreferredUpdateRateNanos(APerformanceHintManager* manager);
APerformanceHintSession* APerformanceHint_createSession(APerformanceHintManager* manager, const int32_t* threads,
                                                        size_t count, int64_t target);
int APerformanceHint_updateTargetWorkDuration(APerformanceHintSession* session, int64_t target);
int APerformanceHint_reportActualWorkDuration(APerformanceHintSession* session, int64_t duration);
void APerformanceHint_closeSession(APerformanceHintSession* session);
#endif
#if __ANDROID_API__ >= 34
int APerformanceHint_setThreads(APerformanceHintSession* session, const pid_t* threads, size_t count);
#endif
#if __ANDROID_API__ >= 35
int APerformanceHint_setPreferPowerEfficiency(APerformanceHintSession* session, bool prefers);
int APerformanceHint_reportActualWorkDuration2(APerformanceHintSession* session, AWorkDuration* work);
AWorkDuration* AWorkDuration_create(void);
void AWorkDuration_release(AWorkDuration* work);
void AWorkDuration_setWorkPeriodStartTimestampNanos(AWorkDuration* work, int64_t time);
void AWorkDuration_setActualTotalDurationNanos(AWorkDuration* work, int64_t duration);
void AWorkDuration_setActualCpuDurationNanos(AWorkDuration* work, int64_t duration);
void AWorkDuration_setActualGpuDurationNanos(AWorkDuration* work, int64_t duration);
#endif
#if __ANDROID_API__ >= 36
int APerformanceHint_notifyWorkloadIncrease(APerformanceHintSession* session, bool cpu, bool gpu, const char* name);
int APerformanceHint_notifyWorkloadReset(APerformanceHintSession* session, bool cpu, bool gpu, const char* name);
int APerformanceHint_notifyWorkloadSpike(APerformanceHintSession* session, bool cpu, bool gpu, const char* name);
bool APerformanceHint_isFeatureSupported(APerformanceHintFeature feature);
#endif
__END_DECLS
