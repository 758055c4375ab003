// The log, the system's properties and tracing.
#include <cstdarg>
#include <cstdio>
#include <sstream>
#include <vkeel/core/detail/strings.hpp>

#include "ndk.hpp"

namespace phone {
namespace {

/// In logcat's brief format, on standard error.
int write_log(int priority, const char* tag, const char* text) {
  using vkeel::detail::printable;
  const char letter = "??VDIWEF"[std::clamp(priority, 0, 7)];
  const std::string name = tag != nullptr ? tag : "";
  // An entry has 4,068 bytes for the priority, the tag, the text and two terminators.
  const std::size_t room = 4065 - std::min<std::size_t>(name.size(), 4065);
  std::istringstream lines{std::string{text != nullptr ? text : ""}.substr(0, room)};
  for (std::string line; std::getline(lines, line);)
    std::fprintf(stderr, "%c/%s: %s\n", letter, printable(name).c_str(), printable(line).c_str());
  return 1;
}

[[gnu::format(printf, 3, 0)]] int format_log(int priority, const char* tag, const char* format, va_list arguments) {
  char text[1024];  // As on Android.
  std::vsnprintf(text, sizeof text, format, arguments);
  return write_log(priority, tag, text);
}

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): it is Android's.
[[gnu::format(printf, 3, 4)]] int print_log(int priority, const char* tag, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int result = format_log(priority, tag, format, arguments);
  va_end(arguments);
  return result;
}

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): it is Android's.
[[gnu::format(printf, 4, 5)]] int print_log_to(int /*buffer*/, int priority, const char* tag, const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int result = format_log(priority, tag, format, arguments);
  va_end(arguments);
  return result;
}

constexpr int fatal_priority = 7;

// NOLINTNEXTLINE(modernize-avoid-variadic-functions): it is Android's.
[[gnu::format(printf, 3, 4)]] void fail_assertion(const char* condition, const char* tag, const char* format, ...) {
  if (format != nullptr) {
    va_list arguments;
    va_start(arguments, format);
    format_log(fatal_priority, tag, format, arguments);
    va_end(arguments);
  } else {
    print_log(fatal_priority, tag, "Assertion failed: %s", condition != nullptr ? condition : "");
  }
  std::abort();
}

int get_property(const char* name, char* value) {
  constexpr std::size_t room = 92;
  std::istringstream lines{"ro.build.version.sdk=" + from_environment("VKEEL_PHONE_API_LEVEL") + '\n' +
                           from_environment("VKEEL_PHONE_PROPERTIES")};
  const std::string start = name + std::string{"="};
  std::string found;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(start)) found = line.substr(start.size(), room - 1);
  }
  return std::snprintf(value, room, "%s", found.c_str());
}

}  // namespace

PHONE_NDK(24, __android_log_write, write_log)
PHONE_NDK(24, __android_log_vprint, format_log)
PHONE_NDK(24, __android_log_print, print_log)
PHONE_NDK(24, __android_log_buf_write, [](int /*buffer*/, int priority, const char* tag, const char* text) {
  return write_log(priority, tag, text);
})
PHONE_NDK(24, __android_log_buf_print, print_log_to)
PHONE_NDK(24, __android_log_assert, fail_assertion)
PHONE_NDK(24, android_set_abort_message, [](const char* text) { write_log(fatal_priority, "abort message", text); })

PHONE_NDK(24, __system_property_get, get_property)
PHONE_NDK(29, android_get_device_api_level, [] { return current_personality().level; })
PHONE_NDK(24, android_get_application_target_sdk_version,
          [] { return empty_answer(name, current_personality().level); })

PHONE_NDK(24, ATrace_isEnabled, [] { return true; })
PHONE_NDK(24, ATrace_beginSection, [](const char*) { const Serving counted{name}; })
PHONE_NDK(24, ATrace_endSection, [] { const Serving counted{name}; })
PHONE_NDK(29, ATrace_beginAsyncSection, [](const char*, std::int32_t) { const Serving counted{name}; })
PHONE_NDK(29, ATrace_endAsyncSection, [](const char*, std::int32_t) { const Serving counted{name}; })
PHONE_NDK(29, ATrace_setCounter, [](const char*, std::int64_t) { const Serving counted{name}; })

}  // namespace phone
