// The processor, sensors and hardware buffers. There is enough of each for a game to start.
#include <cerrno>
#include <thread>

#include "ndk.hpp"

namespace phone {
namespace {

#if defined(__aarch64__)
constexpr int cpu_family = 4;
#elif defined(__x86_64__)
constexpr int cpu_family = 5;
#else
constexpr int cpu_family = 0;
#endif

struct Sensor {
  int type;
  const char* name;
  const char* type_name;
};

/// Nearly every phone has these, so games count on them. They never send an event.
constexpr std::array<Sensor, 3> sensors{{{1, "Accelerometer", "android.sensor.accelerometer"},
                                         {2, "Magnetometer", "android.sensor.magnetic_field"},
                                         {4, "Gyroscope", "android.sensor.gyroscope"}}};
constexpr std::array<const Sensor*, 3> sensor_list{sensors.data(), &sensors[1], &sensors[2]};

const Sensor* find_sensor(const char* call, int type) {
  for (const Sensor& each : sensors) {
    if (each.type == type) return &each;
  }
  return empty_answer<const Sensor*>(call);
}

int set_up_sensor(const char* call, const Sensor* sensor) {
  return empty_answer(call, sensor != nullptr ? 0 : -EINVAL);
}

/// A manager or a queue. Neither has any state.
void* sensor_handle() { return &process; }

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): they are Android's.
PHONE_NDK(24, android_getCpuFamily, [] { return cpu_family; })
PHONE_NDK(24, android_getCpuFeatures, [] { return empty_answer<std::uint64_t>(name); })
PHONE_NDK(24, android_getCpuCount, [] { return static_cast<int>(std::thread::hardware_concurrency()); })
// NOLINTEND(readability-identifier-naming)

PHONE_NDK(24, ASensorManager_getInstance, sensor_handle)
PHONE_NDK(26, ASensorManager_getInstanceForPackage, [](const char*) { return sensor_handle(); })
PHONE_NDK(24, ASensorManager_getSensorList, [](void*, const Sensor* const** list) {
  if (list != nullptr) *list = sensor_list.data();
  return static_cast<int>(sensor_list.size());
})
PHONE_NDK(24, ASensorManager_getDefaultSensor, [](void*, int type) { return find_sensor(name, type); })
PHONE_NDK(24, ASensorManager_getDefaultSensorEx,
          [](void*, int type, bool wakes) { return find_sensor(name, wakes ? -1 : type); })
PHONE_NDK(24, ASensorManager_createEventQueue, [](void*, void*, int, AnyFunction, void*) { return sensor_handle(); })
PHONE_NDK(24, ASensorManager_destroyEventQueue, [](void*, void*) { return 0; })
PHONE_NDK(24, ASensorEventQueue_enableSensor, [](void*, const Sensor* sensor) { return set_up_sensor(name, sensor); })
PHONE_NDK(24, ASensorEventQueue_disableSensor, [](void*, const Sensor* sensor) { return set_up_sensor(name, sensor); })
PHONE_NDK(24, ASensorEventQueue_setEventRate,
          [](void*, const Sensor* sensor, std::int32_t) { return set_up_sensor(name, sensor); })
PHONE_NDK(26, ASensorEventQueue_registerSensor,
          [](void*, const Sensor* sensor, std::int32_t, std::int64_t) { return set_up_sensor(name, sensor); })
PHONE_NDK(24, ASensorEventQueue_hasEvents, [](void*) { return empty_answer(name); })
PHONE_NDK(24, ASensorEventQueue_getEvents, [](void*, void*, std::size_t) { return empty_answer<long>(name); })
PHONE_NDK(24, ASensor_getName, [](const Sensor* sensor) { return sensor->name; })
PHONE_NDK(24, ASensor_getStringType, [](const Sensor* sensor) { return sensor->type_name; })
PHONE_NDK(24, ASensor_getType, [](const Sensor* sensor) { return sensor->type; })
PHONE_NDK(24, ASensor_getVendor, [](const Sensor*) { return +"vkeel"; })
PHONE_NDK(24, ASensor_getResolution, [](const Sensor*) { return 0.001F; })
PHONE_NDK(24, ASensor_getMinDelay, [](const Sensor*) { return 5000; })    // Microseconds.
PHONE_NDK(24, ASensor_getReportingMode, [](const Sensor*) { return 0; })  // Continuous.
PHONE_NDK(24, ASensor_isWakeUpSensor, [](const Sensor*) { return false; })

PHONE_NDK(29, AHardwareBuffer_isSupported, [](const void*) { return empty_answer(name); })
PHONE_NDK(26, AHardwareBuffer_allocate, [](const void*, void**) { return empty_answer(name, -ENOMEM); })
PHONE_NDK(26, AHardwareBuffer_acquire, [](void*) { empty_answer(name); })
PHONE_NDK(26, AHardwareBuffer_release, [](void*) { empty_answer(name); })
PHONE_NDK(26, AHardwareBuffer_describe, [](const void*, void*) { empty_answer(name); })
PHONE_NDK(26, AHardwareBuffer_lock,
          [](void*, std::uint64_t, std::int32_t, const void*, void**) { return empty_answer(name, -EINVAL); })
PHONE_NDK(26, AHardwareBuffer_unlock, [](void*, std::int32_t*) { return empty_answer(name, -EINVAL); })

}  // namespace phone
