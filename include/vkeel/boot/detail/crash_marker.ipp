#pragma once

#include "../../core/detail/begin.ipp"
#include "../../core/detail/logging.hpp"
#include "../../platform/detail/files.hpp"
#include "../crash_marker.hpp"
#include "loss_file.hpp"

namespace vkeel {

VKEEL_INLINE Result<> detail::check_losses(const CrashMarker* marker, const VkPhysicalDeviceProperties& gpu) {
  return marker != nullptr && marker->history_ ? marker->history_->check(gpu, marker->options_.losses) : Result<>{};
}

VKEEL_INLINE void detail::watch_losses(const CrashMarker* marker, const Gpu& gpu) {
  if (marker != nullptr && marker->history_) marker->history_->watch(gpu);
}

VKEEL_INLINE CrashMarker::CrashMarker(CrashMarkerOptions options) : options_(std::move(options)), strikes_(read()) {
  if (!options_.folder.empty()) history_ = std::make_shared<detail::LossFile>(options_, versions());
}

VKEEL_INLINE std::uint32_t CrashMarker::losses() const { return history_ ? history_->state().losses : 0; }

VKEEL_INLINE std::optional<StoredLoss> CrashMarker::last_loss() const {
  StoredLoss last = history_ ? history_->hand_out() : StoredLoss{};
  return last.report.empty() ? std::nullopt : std::optional{std::move(last)};
}

VKEEL_INLINE void CrashMarker::forget_last_loss() {
  if (history_ && !history_->state().last.report.empty()) history_->forget(false, true);
}

VKEEL_INLINE CrashMarker::~CrashMarker() { clear(); }

VKEEL_INLINE void CrashMarker::arm() {
  const std::scoped_lock guard{mutex_};
  if (tripped() || is_armed_) return;
  frames_ = 0;
  if (options_.folder.empty()) return warn("no folder is set");
  is_counting_ = is_armed_ = write(strikes_ + 1);
}

VKEEL_INLINE void CrashMarker::clear() {
  const std::scoped_lock guard{mutex_};
  if (is_armed_) is_armed_ = !write(strikes_);
}

VKEEL_INLINE void CrashMarker::reset() {
  forgive_strikes();
  if (losses() > 0) history_->forget(true, false);
}

VKEEL_INLINE void CrashMarker::forgive_strikes() {
  const std::scoped_lock guard{mutex_};
  strikes_ = 0;
  is_counting_ = false;
  if (options_.folder.empty() || write(0)) is_armed_ = false;
}

VKEEL_INLINE std::string CrashMarker::versions() const {
  const auto line = [](const std::string& version) {
    std::string plain = version.substr(0, longest_version);
    for (char& letter : plain) letter = static_cast<unsigned char>(letter) < ' ' || letter == '\x7F' ? ' ' : letter;
    return plain;
  };
  return detail::text({"\nsystem ", line(options_.os_build), "\napplication ", line(options_.app_version), "\n"});
}

VKEEL_INLINE std::uint32_t CrashMarker::read() const {
  if (options_.folder.empty()) return 0;
  Result<std::string> file = detail::read_file(path(), 4 * longest_version);
  if (!file) {
    if (file.error().code() != ErrorCode::file_missing) warn(file.error().message());
    return 0;
  }
  std::erase(*file, '\r');
  std::string_view rest = *file;
  const std::optional<std::uint32_t> strikes = detail::take_count(rest, heading, "strikes");
  if (!strikes) {
    warn(path() + " is damaged, or from a later release");
    return 0;
  }
  if (rest == versions().substr(1)) return *strikes;
  detail::log(options_.log, Severity::info, {"crash_marker_expired"},
              {"the crash marker has expired: the system or the app was updated"});
  return 0;
}

VKEEL_INLINE bool CrashMarker::write(std::uint32_t strikes) const {
  const Result<> done =
      strikes == 0 ? detail::remove_file(path())
                   : detail::replace_file(path(), {heading, detail::text({"\nstrikes ", strikes}), versions()});
  if (!done) warn(done.error().message());
  return !done.failed();
}

VKEEL_INLINE void CrashMarker::warn(std::string_view why) const {
  detail::log(options_.log, Severity::warning, {"crash_marker_unusable", path()}, {"crash marker: ", why});
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
