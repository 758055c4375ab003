// What a timed display showed.
#pragma once

#include "timed_driver.hpp"

namespace test {

struct Cadence {
  double fps = 0;
  double uneven_percent = 0;  ///< Of frames that are dropped, or last over 1 ms more or less than the one before.
};

/// Of the presents from `first` on, by the times on screen or by those of the calls.
inline Cadence cadence_of(const TimedDisplay& display, std::size_t first,
                          vkeel::Time TimedDisplay::Present::* moment = &TimedDisplay::Present::shown) {
  std::vector<vkeel::Time> times;
  double uneven = 0;
  for (const TimedDisplay::Present& each : std::span{display.presents}.subspan(first)) {
    if (each.is_dropped && moment == &TimedDisplay::Present::shown) {
      ++uneven;
      continue;
    }
    times.push_back(each.*moment);
    if (times.size() >= 3 && std::chrono::abs(times.end()[-1] - times.end()[-2] - (times.end()[-2] - times.end()[-3])) >
                                 std::chrono::milliseconds{1})
      ++uneven;
  }
  return {static_cast<double>(times.size() - 1) / std::chrono::duration<double>{times.back() - times.front()}.count(),
          100 * uneven / static_cast<double>(display.presents.size() - first)};
}

}  // namespace test
