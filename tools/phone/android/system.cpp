// The log, the system's properties, tracing and assets.
#include <cstdarg>
#include <cstdio>
#include <filesystem>
#include <fstream>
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

struct Asset {
  std::string bytes;
  std::size_t at = 0;

  [[nodiscard]] long length() const { return static_cast<long>(bytes.size()); }
  [[nodiscard]] long left() const { return static_cast<long>(bytes.size() - at); }
  long seek(long offset, int from) {
    if (from != SEEK_SET) offset += from == SEEK_END ? length() : static_cast<long>(at);
    if (offset < 0 || offset > length()) return -1;
    at = static_cast<std::size_t>(offset);
    return offset;
  }
};

Asset* open_asset(void* /*manager*/, const char* name, int /*mode*/) {
  const std::string folder = from_environment("VKEEL_PHONE_ASSETS");
  const std::string path = folder + '/' + name;
  if (std::error_code error; folder.empty() || !std::filesystem::is_regular_file(path, error)) return nullptr;
  std::ostringstream bytes;
  bytes << std::ifstream{path, std::ios::binary}.rdbuf();
  return new Asset{std::move(bytes).str()};
}

}  // namespace

PHONE_NDK(24, __android_log_write, write_log)
PHONE_NDK(24, __android_log_vprint, format_log)
PHONE_NDK(24, __android_log_print, print_log)
PHONE_NDK(24, __system_property_get, get_property)

PHONE_NDK(24, ATrace_isEnabled, [] { return true; })
PHONE_NDK(24, ATrace_beginSection, [](const char*) { const Serving counted{name}; })
PHONE_NDK(24, ATrace_endSection, [] { const Serving counted{name}; })
PHONE_NDK(29, ATrace_setCounter, [](const char*, std::int64_t) { const Serving counted{name}; })

PHONE_NDK(24, AAssetManager_open, open_asset)
PHONE_NDK(24, AAsset_close, [](Asset* asset) { delete asset; })
PHONE_NDK(24, AAsset_getBuffer, [](const Asset* asset) { return asset->bytes.data(); })
PHONE_NDK(24, AAsset_getLength, [](const Asset* asset) { return asset->length(); })
PHONE_NDK(24, AAsset_getLength64, [](const Asset* asset) { return std::int64_t{asset->length()}; })
PHONE_NDK(24, AAsset_getRemainingLength, [](const Asset* asset) { return asset->left(); })
PHONE_NDK(24, AAsset_seek, [](Asset* asset, long offset, int from) { return asset->seek(offset, from); })
PHONE_NDK(24, AAsset_read, [](Asset* asset, char* to, std::size_t room) {
  const std::size_t count = asset->bytes.copy(to, room, asset->at);
  asset->at += count;
  return static_cast<int>(count);
})

}  // namespace phone
