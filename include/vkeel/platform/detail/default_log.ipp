#pragma once

#include <string>

#include "../../core/detail/strings.hpp"
#include "../default_log.hpp"

#if defined(__ANDROID__)
#include <android/log.h>
#else
#include <cstdio>
#endif

#include "../../core/detail/begin.ipp"

namespace vkeel {

VKEEL_INLINE void default_log(const LogMessage& message) {
  const std::string line = message.id.empty() || message.source == LogSource::vkeel
                               ? std::string{message.text}
                               : detail::text({"[", message.id, "] ", message.text});
#if defined(__ANDROID__)
  if (message.severity == Severity::debug) return;
  int priority = ANDROID_LOG_INFO;
  if (message.severity == Severity::warning) priority = ANDROID_LOG_WARN;
  if (message.severity == Severity::error) priority = ANDROID_LOG_ERROR;
  // Android cuts an entry at 4,068 bytes with its tag, and a refusal or a validation message can be longer.
  for (std::string_view rest = line; !rest.empty();)
    __android_log_write(priority, "vkeel", std::string{detail::take_at_most(rest, 4000)}.c_str());
#else
  if (message.severity < Severity::warning) return;
  std::fprintf(stderr, "vkeel %s: %s\n", message.severity == Severity::error ? "error" : "warning", line.c_str());
#endif
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
