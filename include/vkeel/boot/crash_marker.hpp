// Remembers that Vulkan's start-up killed the process, or that the device was lost, so that a later launch takes
// OpenGL ES instead.
//
//   vkeel::CrashMarker marker{{.folder = files_folder, .app_version = "1.4.2"}};
//   auto context = vkeel::Context::create({.crash_marker = &marker});   // fails if the marker has tripped
//   marker.count_frame();                                               // after each frame that is shown
//   marker.clear();                                                     // when the application is paused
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

/// The last device loss, as the crash marker keeps it for a later launch to send.
struct StoredLoss {
  std::string signature{};  ///< See `DeviceLoss::signature`.
  std::string report{};     ///< The `bug_report`, without profiles and validation messages.
};

namespace detail {
class LossHistory;
/// Each of these two takes a null marker too.
[[nodiscard]] Result<> check_losses(const CrashMarker* marker, const VkPhysicalDeviceProperties& gpu);
void watch_losses(const CrashMarker* marker, const Gpu& gpu);
}  // namespace detail

/// Where a `CrashMarker` is kept, and when it trips.
struct CrashMarkerOptions {
  /// A UTF-8 path that must exist. The files in it are vkeel-crash-marker and vkeel-device-loss.
  std::string folder{};
  /// Strikes expire when this or the operating system's build changes, since either may have fixed the crash.
  std::string app_version{};
  /// So many launches in a row must die before the marker trips. Any early kill counts, so 1 is harsh.
  std::uint32_t strikes = 2;
  std::uint32_t good_frames = 10;                       ///< So many frames show that start-up went well.
  std::string os_build = read_system_facts().os_build;  ///< A change of it expires the marker.
  LogSink log = default_log;                            ///< Told when the marker expires or cannot be used.
  /// Vulkan is refused after so many launches in a row have lost the device. 0 never refuses.
  std::uint32_t losses = 3;
};

/// Keeps a device from Vulkan once launches have died in its driver, or have lost the device.
/// Trouble with its file is logged, and never keeps an application from Vulkan.
/// `count_frame` and `clear` may be called on any thread; the rest on one at a time.
class CrashMarker : detail::Pinned {
 public:
  /// Reads what earlier launches left.
  explicit CrashMarker(CrashMarkerOptions options);
  /// A process that gets this far has not crashed.
  ~CrashMarker();

  /// How many launches in a row died before this one.
  [[nodiscard]] std::uint32_t strikes() const { return strikes_; }
  /// Whether so many launches in a row have died that Vulkan is refused.
  [[nodiscard]] bool tripped() const { return strikes_ > 0 && strikes_ >= options_.strikes; }
  /// Of its file.
  [[nodiscard]] std::string path() const { return options_.folder + "/vkeel-crash-marker"; }

  /// How many launches in a row have lost the device, this one included if it has.
  [[nodiscard]] std::uint32_t losses() const;
  /// The last loss, from this launch or an earlier one, until `forget_last_loss`.
  [[nodiscard]] std::optional<StoredLoss> last_loss() const;
  /// Call it once the report has been sent. The count of losses stays.
  void forget_last_loss();

  /// Counts this launch as a crash until it is cleared. Start-up does it before making the instance and the device.
  void arm();

  /// Once Vulkan has shown `good_frames`, this launch and those before it are forgiven. It is free from then on.
  void count_frame() {
    if (is_counting_.load(std::memory_order_relaxed) && ++frames_ >= options_.good_frames) forgive_strikes();
  }

  /// Says that this launch has not crashed so far. The strikes of earlier launches stay.
  void clear();

  /// Gives Vulkan another chance, as when the player asks for it. It clears both the strikes and the losses.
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
