// Debian's Android headers lack this one. It has what the simulated phone has.
#pragma once
#include <stddef.h>
#include <stdint.h>
#include <sys/cdefs.h>

typedef enum AThermalStatus {
  ATHERMAL_STATUS_ERROR = -1,
  ATHERMAL_STATUS_NONE,
  ATHERMAL_STATUS_LIGHT,
  ATHERMAL_STATUS_MODERATE,
  ATHERMAL_STATUS_SEVERE,
  ATHERMAL_STATUS_CRITICAL,
  ATHERMAL_STATUS_EMERGENCY,
  ATHERMAL_STATUS_SHUTDOWN
} AThermalStatus;

typedef struct AThermalManager AThermalManager;
typedef void (*AThermal_StatusCallback)(void* data, AThermalStatus status);

typedef struct AThermalHeadroomThreshold {
  float headroom;
  AThermalStatus thermalStatus;
} AThermalHeadroomThreshold;

__BEGIN_DECLS
#if __ANDROID_API__ >= 30
AThermalManager* AThermal_acquireManager(void);
void AThermal_releaseManager(AThermalManager* manager);
AThermalStatus AThermal_getCurrentThermalStatus(AThermalManager* manager);
int AThermal_registerThermalStatusListener(AThermalManager* manager, AThermal_StatusCallback callback, void* data);
int AThermal_unregisterThermalStatusListener(AThermalManager* manager, AThermal_StatusCallback callback, void* data);
#endif
#if __ANDROID_API__ >= 31
float AThermal_getThermalHeadroom(AThermalManager* manager, int forecast_seconds);
#endif
#if __ANDROID_API__ >= 35
int AThermal_getThermalHeadroomThresholds(AThermalManager* manager, const AThermalHeadroomThreshold** list,
                                          size_t* count);
#endif
__END_DECLS
