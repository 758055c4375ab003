// `AThermal`. The script says how hot it is.
#include <cerrno>
#include <cmath>
#include <utility>

#include "ndk.hpp"

namespace phone {
namespace {

using StatusCallback = void (*)(void* data, int status);

struct StatusListeners {
  struct Entry {
    StatusCallback callback;
    void* data;
    int told = -1;
  };
  /// Held while one is called, so that none is after it has been taken out. Take it before the phone's lock.
  std::recursive_mutex mutex;
  std::vector<Entry> entries;
};

StatusListeners& status_listeners() {
  static auto* const only = new StatusListeners;  // Never freed: the phone's thread outlives static objects.
  return *only;
}

/// `AThermalHeadroomThreshold`.
struct Threshold {
  float headroom;
  int status;
};

constexpr auto threshold_list = [] {
  std::array<Threshold, Thermal::thresholds.size()> list{};
  for (std::size_t i = 0; i < list.size(); ++i) list[i] = {Thermal::thresholds[i], static_cast<int>(i) + 1};
  return list;
}();

}  // namespace

void tell_thermal_listeners() {
  StatusListeners& all = status_listeners();
  const std::scoped_lock guard{all.mutex};
  // NOLINTNEXTLINE(modernize-loop-convert): a listener may take itself out.
  for (std::size_t i = 0; i < all.entries.size(); ++i) {
    const int status = Locked()->services.thermal.status();
    if (std::exchange(all.entries[i].told, status) != status) all.entries[i].callback(all.entries[i].data, status);
  }
}

PHONE_NDK(30, AThermal_acquireManager, [] { return static_cast<void*>(&status_listeners()); })
PHONE_NDK(30, AThermal_releaseManager, [](void*) {})
PHONE_NDK(30, AThermal_getCurrentThermalStatus, [](void*) {
  return Serving { name } -> services.thermal.status();
})
PHONE_NDK(30, AThermal_registerThermalStatusListener, [](StatusListeners* all, StatusCallback callback, void* data) {
  const std::scoped_lock guard{all->mutex};
  const Serving phone{name};
  all->entries.push_back({callback, data});
  return 0;
})
PHONE_NDK(30, AThermal_unregisterThermalStatusListener, [](StatusListeners* all, StatusCallback callback, void* data) {
  const std::scoped_lock guard{all->mutex};
  return std::erase_if(all->entries,
                       [&](const auto& each) { return each.callback == callback && each.data == data; }) != 0
             ? 0
             : EINVAL;
})
PHONE_NDK(31, AThermal_getThermalHeadroom, [](void*, int forecast_seconds) {
  const Serving phone{name};
  Thermal& thermal = phone->services.thermal;
  if (thermal.last_asked && phone->clock.now() - *thermal.last_asked < Thermal::least_gap) {
    ++thermal.asked_too_soon;
    return std::nanf("");
  }
  thermal.last_asked = phone->clock.now();
  return thermal.headroom +
         (thermal.forecast - thermal.headroom) * static_cast<float>(std::clamp(forecast_seconds, 0, 10)) / 10;
})
PHONE_NDK(35, AThermal_getThermalHeadroomThresholds, [](void*, const Threshold** list, std::size_t* count) {
  const Serving phone{name};
  if (list == nullptr || count == nullptr || *list != nullptr) return EINVAL;
  if (std::isnan(phone->services.thermal.headroom)) return ENOSYS;
  *list = threshold_list.data();
  *count = threshold_list.size();
  return 0;
})

}  // namespace phone
