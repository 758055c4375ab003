#pragma once

#include "../../core/detail/logging.hpp"
#include "../../platform/detail/files.hpp"
#include "../crash_marker.hpp"

// Last.
#include "../../core/detail/begin.ipp"

namespace vkeel {

VKEEL_COLD VKEEL_INLINE CrashMarker::~CrashMarker() { clear(); }

VKEEL_COLD VKEEL_INLINE void CrashMarker::arm() {
  if (tripped() || armed_) return;
  frames_ = 0;
  if (options_.folder.empty()) return warn("no folder is named");
  const auto written = detail::replace_file(path(), {heading, detail::text({"\nstrikes ", strikes_ + 1}), versions()});
  if (!written) return warn(written.error().message());
  armed_ = true;
}

VKEEL_COLD VKEEL_INLINE void CrashMarker::clear() {
  if (armed_.exchange(false)) forget();
}

VKEEL_COLD VKEEL_INLINE void CrashMarker::reset() {
  armed_ = false;
  forget();
}

VKEEL_COLD VKEEL_INLINE std::string CrashMarker::versions() const {
  const auto line = [](const std::string& version) {
    std::string plain = version.substr(0, longest_version);
    for (char& letter : plain) letter = static_cast<unsigned char>(letter) < ' ' || letter == '\x7F' ? ' ' : letter;
    return plain;
  };
  return detail::text({"\nsystem ", line(options_.os_build), "\napplication ", line(options_.app_version), "\n"});
}

VKEEL_COLD VKEEL_INLINE std::uint32_t CrashMarker::read() const {
  if (options_.folder.empty()) return 0;
  Result<std::string> file = detail::read_file(path(), 4 * longest_version);
  if (!file) {
    if (file.error().code() != ErrorCode::file_missing) warn(file.error().message());
    return 0;
  }
  std::erase(*file, '\r');
  std::string_view rest = *file;
  const bool has_heading = detail::take(rest, '\n') == heading && detail::take(rest, ' ') == "strikes";
  const std::string_view digits = detail::take(rest, '\n');
  if (!has_heading || digits.empty() || digits.size() > 9 || digits.find_first_not_of("0123456789") < digits.size()) {
    warn(path() + " is damaged, or from a later release");
    return 0;
  }
  std::uint32_t count = 0;
  for (const char digit : digits) count = 10 * count + static_cast<std::uint32_t>(digit - '0');
  if (rest == versions().substr(1)) return count;
  detail::log(options_.log, Severity::info, {"crash_marker_expired"},
              {"the crash marker has expired: the system or the application is new"});
  return 0;
}

VKEEL_COLD VKEEL_INLINE void CrashMarker::forget() {
  strikes_ = 0;
  if (options_.folder.empty()) return;
  if (const auto removed = detail::remove_file(path()); !removed) warn(removed.error().message());
}

VKEEL_COLD VKEEL_INLINE void CrashMarker::warn(std::string_view why) const {
  detail::log(options_.log, Severity::warning, {"crash_marker_unusable", path()}, {"crash marker: ", why});
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
