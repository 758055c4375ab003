// The finer settings of a `FrameLoop`'s pacing, and what it says of itself.
#pragma once

#include <cstdint>
#include <functional>

#include "../display/pacing.hpp"

namespace vkeel {

/// Where the times of past frames come from, best first.
enum class FeedbackSource : unsigned char {
  present_timing,  ///< `VK_EXT_present_timing`.
  display_timing,  ///< `VK_GOOGLE_display_timing`.
  present_wait2,   ///< `VK_KHR_present_wait2`.
  present_wait,    ///< `VK_KHR_present_wait`.
  clock,           ///< None: only the clock, and the refresh rate if that is known.
};

[[nodiscard]] constexpr const char* to_string(FeedbackSource source) {
  constexpr const char* names[] = {"VK_EXT_present_timing", "VK_GOOGLE_display_timing", "VK_KHR_present_wait2",
                                   "VK_KHR_present_wait", "clock"};
  return names[static_cast<int>(source)];
}

/// Which may be used. One that the device, the surface or the Vulkan headers lack is passed over.
struct FeedbackSources {
  bool present_timing = true;
  bool display_timing = true;
  bool present_wait = true;  ///< And its successor.

  friend constexpr bool operator==(const FeedbackSources&, const FeedbackSources&) = default;
};

/// The moments of a paced frame, in order.
enum class PacingEvent : unsigned char {
  waiting,           ///< The loop is about to wait for the frame's start, which may be now.
  interval_changed,  ///< Only when it has.
  started,
  presenting,
  presented,
};

struct PacingOptions {
  PacingMode mode = PacerOptions{}.mode;
  double slowest_fps = PacerOptions{}.slowest_fps;  ///< See `PacerOptions`.
  Duration margin = PacerOptions{}.margin;          ///< Likewise.
  /// In Hz, where the application knows it; set it again when it changes. Where the device has either timing
  /// extension, the display is asked instead. With 0, present wait measures it, and the clock alone takes it to be the
  /// target rate.
  double refresh_rate = 0;
  FeedbackSources sources{};
  bool gpu_timestamps = true;      ///< Without them, or where the queue has none, GPU time comes from waiting for it.
  bool request_frame_rate = true;  ///< See `Window::request_frame_rate`.

  // For a profiler. They are called on the loop's thread, and must not call the loop.
  std::function<void(PacingEvent, std::uint64_t frame_id, Time)> on_event{};
  /// Once for each frame, some frames later.
  std::function<void(const FrameRecord&)> on_frame{};
};

/// What a `FrameLoop`'s pacing has settled on, for now.
struct PacingStatus {
  FeedbackSource source = FeedbackSource::clock;
  Duration refresh_period{};   ///< 0 without pacing.
  std::uint32_t interval = 0;  ///< Refreshes for each frame.
  Duration deadline{};         ///< How long before a refresh the compositor is taken to want a frame.

  /// The rate that frames are held to.
  [[nodiscard]] constexpr double fps() const {
    return interval == 0 ? 0 : 1e9 / static_cast<double>((interval * refresh_period).count());
  }
};

}  // namespace vkeel
