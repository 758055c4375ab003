// Where messages go unless the application gives a sink of its own.
#pragma once

#include "../core/log.hpp"

#if defined(__ANDROID__)
#include <android/log.h>
#else
#include <cstdio>
#endif

namespace vkeel {

/// Writes warnings and errors to standard error; on Android, those and information to logcat under the tag "vkeel".
inline void default_log(const LogMessage& message) {
  const std::string line =
      message.id.empty() ? std::string{message.text} : detail::text({"[", message.id, "] ", message.text});
#if defined(__ANDROID__)
  if (message.severity == Severity::debug) return;
  int priority = ANDROID_LOG_INFO;
  if (message.severity == Severity::warning) priority = ANDROID_LOG_WARN;
  if (message.severity == Severity::error) priority = ANDROID_LOG_ERROR;
  __android_log_write(priority, "vkeel", line.c_str());
#else
  if (message.severity < Severity::warning) return;
  std::fprintf(stderr, "vkeel %s: %s\n", message.severity == Severity::error ? "error" : "warning", line.c_str());
#endif
}

}  // namespace vkeel
