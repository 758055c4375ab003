// Reading the facts of the system that the program really runs on.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "../core/system_facts.hpp"

#if defined(__ANDROID__)
#include <android/api-level.h>
#include <sys/system_properties.h>
#endif
#if defined(_WIN32)
#include <thread>
#else
#include <sys/utsname.h>

#include <cerrno>
#include <ctime>
#endif

namespace vkeel {

/// On Android the API level, the system properties and the build; elsewhere at most the kernel's release.
/// It makes no Vulkan call.
[[nodiscard]] inline SystemFacts read_system_facts() {
  SystemFacts facts;
#if defined(__ANDROID__)
  // The level of the build is a safe floor if the device does not answer.
  const int level = android_get_device_api_level();
  facts.android_api_level = level > 0 ? level : __ANDROID_API__;
  facts.property = [](std::string_view name) {
    char value[PROP_VALUE_MAX] = {};
    __system_property_get(std::string{name}.c_str(), value);
    return std::string{value};
  };
  facts.os_build = facts.property("ro.build.fingerprint");
#elif !defined(_WIN32)
  if (utsname system{}; ::uname(&system) == 0) facts.os_build = std::string{system.sysname} + ' ' + system.release;
#endif
  return facts;
}

namespace detail {

[[nodiscard]] inline Time now(const Clock& clock) { return clock.now ? clock.now() : std::chrono::steady_clock::now(); }

inline void sleep_until(const Clock& clock, Time time) {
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

}  // namespace detail
}  // namespace vkeel
