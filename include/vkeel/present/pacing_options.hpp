// The finer settings of a `FrameLoop`'s or a `Swapchain`'s pacing, and what it says of itself.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "../display/heat.hpp"
#include "../display/pacing.hpp"
#include "../display/render_scale.hpp"

namespace vkeel {

/// Where the times of past frames come from, best first.
enum class FeedbackSource : unsigned char {
  present_timing,  ///< `VK_EXT_present_timing`.
  display_timing,  ///< `VK_GOOGLE_display_timing`.
  present_wait2,   ///< `VK_KHR_present_wait2`.
  present_wait,    ///< `VK_KHR_present_wait`.
  clock,           ///< None: only the clock, and the refresh rate if that is known.
};

/// The extension's name, or "clock".
[[nodiscard]] constexpr const char* to_string(FeedbackSource source) {
  constexpr const char* names[] = {"VK_EXT_present_timing", "VK_GOOGLE_display_timing", "VK_KHR_present_wait2",
                                   "VK_KHR_present_wait", "clock"};
  return names[static_cast<int>(source)];
}

/// The sources of feedback for pacing.
/// Which may be used. One that the device, the surface or the Vulkan headers lack is passed over.
struct FeedbackSources {
  bool present_timing = true;  ///< `VK_EXT_present_timing`.
  bool display_timing = true;  ///< `VK_GOOGLE_display_timing`.
  bool present_wait = true;    ///< And its successor.
  bool choreographer = true;   ///< It adds to whichever is used: see `SystemFacts::display_timeline`.

  friend constexpr bool operator==(const FeedbackSources&, const FeedbackSources&) = default;
};

/// The moments of a paced frame, in order.
enum class PacingEvent : unsigned char {
  waiting,           ///< The loop is about to wait for the frame's start, which may be now.
  interval_changed,  ///< Only when it has.
  started,           ///< The wait is over.
  presenting,        ///< After any sleep that holds the present back.
  presented,         ///< The call to present has returned.
};

/// Android's performance hints, from API level 33. The session is for the loop's thread.
struct HintOptions {
  bool enabled = true;                   ///< False closes the session.
  bool prefer_power_efficiency = false;  ///< For menus. The scheduler is told from API level 35.
  std::vector<std::int32_t> threads{};   ///< Others that work on each frame, by `this_thread_id()`.
};

/// A change of load that the application sees coming. From API level 36 it is passed to an open hint session.
struct ComingLoad {
  /// How the load will change.
  enum class Kind : unsigned char {
    increase,  ///< From the next frame on.
    spike,     ///< One heavy frame, which says nothing of the rest.
    reset,     ///< Another kind of work altogether.
  };

  Kind kind = Kind::increase;  ///< How it will change.
  bool cpu = true;             ///< Whether the CPU's work changes.
  bool gpu = true;             ///< Whether the GPU's does.
};

/// The finer settings of pacing.
/// All of it can be changed while running. The defaults suit a game.
struct PacingOptions {
  PacingMode mode = PacingMode::automatic;  ///< Whether it may slow down, or waits at all.
  double slowest_fps = 20;  ///< The automatic mode goes no lower. Under a heavier load, frames are shown as they come.
  /// Frames start this much earlier than their measured work and its spread call for.
  Duration margin = std::chrono::microseconds{200};
  /// In Hz, where the application knows it; set it again when it changes. Where the device has either timing
  /// extension, the display is asked instead. With 0 the window is asked. Failing that, present wait measures it, and
  /// the clock alone takes it to be the target rate.
  double refresh_rate = 0;
  FeedbackSources sources{};       ///< Switches sources off.
  bool gpu_timestamps = true;      ///< Without them, or where the queue has none, GPU time comes from waiting for it.
  bool request_frame_rate = true;  ///< See `Window::request_frame_rate`.

  // For a profiler. They are called on the loop's thread, and must not call the loop.
  std::function<void(PacingEvent, std::uint64_t frame_id, Time)> on_event{};  ///< At each step of a frame.
  /// Once for each frame, some frames later.
  std::function<void(const FrameRecord&)> on_frame{};

  /// The display refreshes when a frame comes, so the cap is the rate. Only present timing tells this by itself.
  bool variable_refresh = false;
  /// With no target rate, still find the refresh rate and keep statistics.
  bool measure_uncapped = false;
  /// The processors keep their clocks whatever the load. Otherwise a faster rate is tried now and then, which costs a
  /// few uneven frames if it fails. If it is empty, clocks scale on Android and are fixed elsewhere.
  std::optional<bool> fixed_clocks{};
  HintOptions hints{};  ///< Android's performance hints.
  /// Reads Android's thermal headroom once a second, and sheds pixels or rate to stay below throttling. Android answers
  /// no more often than that, so switch it off if you ask yourself.
  bool watch_heat = true;
  /// The shares of the pixels that `Frame::render_scale` may suggest.
  ScaleRange render_scale{};
};

/// What pacing has settled on, for now.
struct PacingStatus {
  FeedbackSource source = FeedbackSource::clock;  ///< The one in use.
  /// Between two refreshes that take a frame. It is assumed while `refresh_rate` is 0, and 0 without pacing.
  Duration refresh_period{};
  std::uint32_t interval = 0;  ///< Refreshes for each frame, and 0 with no cap. A free cap may be kept with 1.
  Duration deadline{};         ///< How long before a refresh the compositor is taken to want a frame.

  Duration frame_period{};  ///< From one frame to the next.
  /// In Hz, or 0 while it is not known. It is the most that can be had, even if a lower cap has slowed the display.
  double refresh_rate = 0;
  bool free_cap = false;       ///< Any cap is honoured, and not only those of `caps`.
  RenderScale render_scale{};  ///< As `Frame::render_scale` gives it.
  Heat heat{};                 ///< As of the latest readings.
  bool is_cooling = false;     ///< The rate has been lowered for heat.

  /// The rate that frames are held to.
  [[nodiscard]] constexpr double fps() const {
    const Duration period = frame_period > Duration{0} ? frame_period : interval * refresh_period;
    return period == Duration{0} ? 0 : 1e9 / static_cast<double>(period.count());
  }

  /// For a settings menu: the target rates that will be held evenly, from the highest down. Empty while the refresh
  /// rate is not known.
  [[nodiscard]] std::vector<double> caps(double slowest = 20) const {
    constexpr double nearly = 0.99;  // 59.94 Hz has a cap of 20 too.
    std::vector<double> rates;
    for (int held = 1; refresh_rate / held >= std::max<double>(slowest, 1.0) * nearly; ++held)
      rates.push_back(refresh_rate / held);
    return rates;
  }
};

}  // namespace vkeel
