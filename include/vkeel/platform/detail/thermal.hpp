// Android's thermal headroom, from API level 31.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "../../core/detail/pinned.hpp"
#include "ndk_function.hpp"

namespace vkeel::detail {

class Thermal : Pinned {
 public:
  explicit Thermal(const SystemFacts& system) {
    void* (*acquire)() = nullptr;
    if (find_ndk_function(system, "AThermal_getThermalHeadroom", headroom_) &&
        find_ndk_function(system, "AThermal_releaseManager", release_) &&
        find_ndk_function(system, "AThermal_acquireManager", acquire))
      manager_ = acquire();
    find_ndk_function(system, "AThermal_getThermalHeadroomThresholds", thresholds_);
  }
  ~Thermal() {
    if (manager_ != nullptr) release_(manager_);
  }

  /// The rest may be called only if it is true.
  explicit operator bool() const { return manager_ != nullptr; }

  /// It may be NaN.
  [[nodiscard]] double headroom(int forecast_seconds) const {
    return static_cast<double>(headroom_(manager_, forecast_seconds));
  }

  /// The headroom at which moderate throttling starts, from API level 35.
  [[nodiscard]] std::optional<double> moderate_at() const {
    constexpr int moderate = 2;
    const std::span<const Threshold> list = thresholds();
    std::optional<double> headroom;
    for (const Threshold& each : list) {
      if (each.status == moderate) headroom = static_cast<double>(each.headroom);
    }
    // At first the manager kept one list. From level 36 each call gives a new one, which the caller owns.
    if (const Threshold* again = thresholds().data(); again != list.data() && again != nullptr && !list.empty()) {
      delete[] again;
      delete[] list.data();
    }
    return headroom;
  }

 private:
  struct Threshold {
    float headroom;
    int status;
  };

  [[nodiscard]] std::span<const Threshold> thresholds() const {
    const Threshold* list = nullptr;
    std::size_t count = 0;
    if (thresholds_ == nullptr || thresholds_(manager_, &list, &count) != 0 || list == nullptr) return {};
    return {list, count};
  }

  void* manager_ = nullptr;
  float (*headroom_)(void*, int) = nullptr;
  int (*thresholds_)(void*, const Threshold**, std::size_t*) = nullptr;
  void (*release_)(void*) = nullptr;
};

}  // namespace vkeel::detail
