// The crash marker records that Vulkan start-up killed the process, or that the device was lost, so that a later launch
// falls back to OpenGL ES.
//
//   vkeel::CrashMarker marker{{.folder = files_folder, .app_version = "1.4.2"}};
//   auto context = vkeel::Context::create({.crash_marker = &marker});   // fails if the marker has tripped
//   marker.count_frame();                                               // after each frame that is shown
//   marker.clear();                                                     // when the application is paused
//
// The file vkeel-crash-marker, in format 1, has four lines: "vkeel crash marker 1", "strikes N", "system OS_BUILD" and
// "application APP_VERSION".
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "../core/detail/pinned.hpp"
#include "../core/result.hpp"
#include "../platform/default_log.hpp"
#include "../platform/system.hpp"

namespace vkeel {
class CrashMarker;
struct Gpu;

/// The last device loss, which the crash marker stores so that a later launch can upload it.
struct StoredLoss {
  std::string signature{};  ///< The loss's `DeviceLoss::signature`.
  std::string report{};     ///< The `bug_report`, without profiles and validation messages.
};

namespace detail {
class LossHistory;
/// Each of these two takes a null marker too.
[[nodiscard]] Result<> check_losses(const CrashMarker* marker, const VkPhysicalDeviceProperties& gpu);
void watch_losses(const CrashMarker* marker, const Gpu& gpu);
}  // namespace detail

/// The folder of a `CrashMarker`, and the limits at which it refuses Vulkan.
struct CrashMarkerOptions {
  /// The UTF-8 path of an existing folder, for the files vkeel-crash-marker and vkeel-device-loss.
  std::string folder{};
  /// The application's version. Strikes expire when it or `os_build` changes, since an update may fix the crash.
  std::string app_version{};
  /// The number of crashed launches in a row that trips the marker. Any early kill counts, so 1 is harsh.
  std::uint32_t strikes = 2;
  std::uint32_t good_frames = 10;                       ///< The number of frames that prove a successful start-up.
  std::string os_build = read_system_facts().os_build;  ///< The operating system's build. A change expires the marker.
  LogSink log = default_log;                            ///< The sink that reports an expired or unusable marker.
  /// The number of launches in a row with a lost device after which Vulkan is refused. 0 never refuses.
  std::uint32_t losses = 3;
};

/// Refuses Vulkan after repeated launches have crashed in the driver or lost the device.
/// A file error is logged, and never causes a refusal.
/// Any thread may call `count_frame` and `clear`. Call the other functions on one thread at a time.
class CrashMarker : detail::Pinned {
 public:
  /// Reads the files that earlier launches wrote.
  explicit CrashMarker(CrashMarkerOptions options);
  /// Clears this launch's strike, since the process has not crashed.
  ~CrashMarker();

  /// Returns how many launches in a row crashed before this one.
  [[nodiscard]] std::uint32_t strikes() const { return strikes_; }
  /// Returns true if Vulkan is refused because too many launches in a row crashed.
  [[nodiscard]] bool tripped() const { return strikes_ > 0 && strikes_ >= options_.strikes; }
  /// Returns the path of the marker file.
  [[nodiscard]] std::string path() const { return options_.folder + "/vkeel-crash-marker"; }

  /// Returns how many launches in a row lost the device, including this launch if it did.
  [[nodiscard]] std::uint32_t losses() const;
  /// Returns the last device loss of this or an earlier launch, until `forget_last_loss` is called.
  [[nodiscard]] std::optional<StoredLoss> last_loss() const;
  /// Deletes the stored report, unless a newer one has replaced the one that `last_loss` returned. Call this after you
  /// upload the report. The count of losses stays.
  void forget_last_loss();

  /// Counts this launch as a crash until it is cleared. Start-up calls this before creating the instance and the
  /// device.
  void arm();

  /// Counts a presented frame. After `good_frames` calls, clears the strikes of this and all earlier launches. Later
  /// calls cost nothing.
  void count_frame() {
    if (is_counting_.load(std::memory_order_relaxed) && ++frames_ >= options_.good_frames) forgive_strikes();
  }

  /// Clears this launch's strike. The strikes of earlier launches stay.
  void clear();

  /// Clears all strikes and losses, so that Vulkan is tried again, for example at the player's request.
  void reset();

 private:
  friend Result<> detail::check_losses(const CrashMarker* marker, const VkPhysicalDeviceProperties& gpu);
  friend void detail::watch_losses(const CrashMarker* marker, const Gpu& gpu);

  static constexpr std::string_view heading = "vkeel crash marker 1";
  static constexpr std::size_t longest_version = 1000;

  void forgive_strikes();

  /// The file's last two lines.
  [[nodiscard]] std::string versions() const;

  [[nodiscard]] std::uint32_t read() const;

  [[nodiscard]] bool write(std::uint32_t strikes) const;

  void warn(std::string_view why) const;

  CrashMarkerOptions options_;
  std::atomic<std::uint32_t> strikes_;
  std::shared_ptr<detail::LossHistory> history_;  ///< Null without a folder.
  std::atomic<std::uint32_t> frames_{0};
  std::atomic<bool> is_counting_{false};
  std::mutex mutex_;  ///< For the file, and the flag below.
  bool is_armed_ = false;
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/crash_marker.ipp"
#endif
