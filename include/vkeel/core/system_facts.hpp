// `SystemFacts` describes the operating system. It is a plain value, so you can run and test Android's behaviour on any
// system. `read_system_facts()` in platform/system.hpp returns the facts of the real system.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "time.hpp"

namespace vkeel {

/// A replaceable clock. Set both functions or neither. If neither is set, vkeel uses the steady clock.
struct Clock {
  std::function<Time()> now{};              ///< Returns the current time, which must never decrease.
  std::function<void(Time)> sleep_until{};  ///< Sleeps until the given time, or slightly longer.
};

/// The facts that vkeel needs about the operating system. The functions run on the thread that calls vkeel.
struct SystemFacts {
  /// The Android API level. Empty on other systems.
  std::optional<int> android_api_level{};
  /// Returns an Android system property such as "ro.hardware", or "" if it is not set. This function is optional.
  std::function<std::string(std::string_view name)> property{};
  /// A string that changes with each system update, which may also update the driver. On Android it is
  /// "ro.build.fingerprint".
  std::string os_build{};
  Clock clock{};  ///< The clock that frame pacing reads and sleeps on.
  /// Returns a function of Android's libandroid.so by name, or null if this API level lacks it. This function is
  /// optional.
  std::function<void*(const char* name)> ndk_function{};
  /// An optional replacement for Choreographer, which vkeel otherwise finds through `ndk_function`. vkeel calls it
  /// before each paced frame. It must return a timeline at least once a second, and may return nothing in between.
  std::function<std::optional<DisplayTimeline>()> display_timeline{};
};

}  // namespace vkeel
