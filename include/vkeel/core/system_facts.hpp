// What vkeel knows about the operating system. It is a plain value, so Android's policy runs, and is tested, anywhere.
// `read_system_facts()` in platform/system.hpp fills one in.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "time.hpp"

namespace vkeel {

/// The time, and a way to sleep.
/// Set both functions or neither. With neither, vkeel uses the steady clock.
struct Clock {
  std::function<Time()> now{};              ///< It must never go back.
  std::function<void(Time)> sleep_until{};  ///< Returns at that time, or soon after.
};

/// What vkeel knows of the operating system.
/// Its functions are called on whichever thread calls vkeel.
struct SystemFacts {
  /// Empty on other systems.
  std::optional<int> android_api_level{};
  /// Reads an Android system property such as "ro.hardware", giving "" for one that is not set. May be empty.
  std::function<std::string(std::string_view name)> property{};
  /// Changes when the system, and so perhaps the driver, is updated: "ro.build.fingerprint" on Android.
  std::string os_build{};
  Clock clock{};  ///< All of pacing reads and sleeps on it.
  /// Finds a function of Android's libandroid.so by name, giving null for one that this API level lacks. May be empty.
  std::function<void*(const char* name)> ndk_function{};
  /// Asked before each paced frame, in place of the Choreographer that `ndk_function` leads to. It gives a timeline at
  /// least once a second, and otherwise may give nothing. May be empty.
  std::function<std::optional<DisplayTimeline>()> display_timeline{};
};

}  // namespace vkeel
