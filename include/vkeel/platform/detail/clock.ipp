#pragma once

#include <chrono>

#include "clock.hpp"

#if defined(_WIN32)
#include "dynamic_library.hpp"
#else
#include <cerrno>
#include <ctime>
#endif

#include "../../core/detail/begin.ipp"

namespace vkeel::detail {

#if defined(_WIN32)
/// `Sleep` follows the system's timer, whose tick is 15.6 ms unless a program changes it. From Windows 10 1803 a timer
/// can have a finer one of its own.
inline void sleep_on_timer(Duration length) {
  using Create = void*(__stdcall*)(void*, const wchar_t*, unsigned long, unsigned long);
  using Set = int(__stdcall*)(void*, const long long*, long, void*, void*, int);
  using Wait = unsigned long(__stdcall*)(void*, unsigned long);
  using Close = int(__stdcall*)(void*);
  // They are looked up, since a declaration would have to match that of windows.h.
  static const auto create = reinterpret_cast<Create>(find_in_loaded("kernel32.dll", "CreateWaitableTimerExW"));
  static const auto set = reinterpret_cast<Set>(find_in_loaded("kernel32.dll", "SetWaitableTimer"));
  static const auto wait = reinterpret_cast<Wait>(find_in_loaded("kernel32.dll", "WaitForSingleObject"));
  static const auto close = reinterpret_cast<Close>(find_in_loaded("kernel32.dll", "CloseHandle"));
  constexpr unsigned long high_resolution = 2;
  constexpr unsigned long to_set_and_wait = 0x100002;
  constexpr unsigned long infinite = 0xFFFFFFFF;
  if (length <= Duration{0}) return;
  void* timer = create(nullptr, nullptr, high_resolution, to_set_and_wait);
  if (timer == nullptr) timer = create(nullptr, nullptr, 0, to_set_and_wait);
  if (timer == nullptr) return;
  const long long from_now = -(length.count() + 99) / 100;  // In units of 100 ns.
  if (set(timer, &from_now, 0, nullptr, nullptr, 0) != 0) wait(timer, infinite);
  close(timer);
}
#endif

VKEEL_INLINE void sleep_until(const Clock& clock, Time time) {
  if (clock.sleep_until) {
    clock.sleep_until(time);
    return;
  }
#if defined(_WIN32)
  sleep_on_timer(time - std::chrono::steady_clock::now());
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
