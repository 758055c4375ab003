#pragma once

#include <chrono>

#include "clock.hpp"

#if defined(_WIN32)
#include <thread>
#else
#include <cerrno>
#include <ctime>
#endif

// Last.
#include "../../core/detail/begin.ipp"

namespace vkeel::detail {

VKEEL_INLINE void sleep_until(const Clock& clock, Time time) {
  if (clock.sleep_until) {
    clock.sleep_until(time);
    return;
  }
#if defined(_WIN32)
  std::this_thread::sleep_until(time);
#else
  // <thread> would add a fortieth to the compile time of every file that includes vkeel.
  const Duration::rep left = (time - std::chrono::steady_clock::now()).count();
  if (left <= 0) return;
  timespec rest{};
  rest.tv_sec = static_cast<decltype(rest.tv_sec)>(left / 1'000'000'000);
  rest.tv_nsec = static_cast<decltype(rest.tv_nsec)>(left % 1'000'000'000);
  while (::nanosleep(&rest, &rest) != 0 && errno == EINTR) {
  }
#endif
}

}  // namespace vkeel::detail

#include "../../core/detail/end.ipp"
