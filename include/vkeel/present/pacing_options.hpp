// The frame pacing options and status of a `FrameLoop` or a `Swapchain`. See docs/pacing.md and docs/thermal.md.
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

/// A source of present feedback, which reports when past frames were shown. The best source is first.
/// The two timing extensions report the refresh rate and accept a time for each present. vkeel passes a time only while
/// their feedback agrees with the steady clock. Otherwise, and with the other sources, vkeel sleeps before presenting.
/// Reported times may jitter by 1 ms. A frame with a missing or implausible record counts as unmeasured, and as dropped
/// only if its neighbours left it no refresh.
enum class FeedbackSource : unsigned char {
  /// `VK_EXT_present_timing`. vkeel uses the next source if this one's clock cannot be read, or if it cannot queue
  /// results.
  present_timing,
  display_timing,  ///< `VK_GOOGLE_display_timing`.
  present_wait2,   ///< `VK_KHR_present_wait2`.
  /// `VK_KHR_present_wait`. vkeel has no thread, so it observes presents only while it sleeps. If no refresh falls
  /// within a sleep, vkeel blocks for one, at intervals that double from 250 ms to 20 s. Each block can cause two
  /// uneven frames.
  present_wait,
  clock,  ///< No feedback. vkeel uses the clock and any known refresh rate, and estimates the times on screen.
};

/// Returns the name of the source's extension, or "clock".
[[nodiscard]] constexpr const char* to_string(FeedbackSource source) {
  constexpr const char* names[] = {"VK_EXT_present_timing", "VK_GOOGLE_display_timing", "VK_KHR_present_wait2",
                                   "VK_KHR_present_wait", "clock"};
  return names[static_cast<int>(source)];
}

/// The feedback sources that pacing may use. vkeel skips any that the device, the surface or the Vulkan headers lack.
struct FeedbackSources {
  bool present_timing = true;  ///< Allows `VK_EXT_present_timing`.
  bool display_timing = true;  ///< Allows `VK_GOOGLE_display_timing`.
  bool present_wait = true;    ///< Allows `VK_KHR_present_wait` and `VK_KHR_present_wait2`.
  /// Allows Android's Choreographer in addition to the source in use. From API level 33, Choreographer reports the
  /// usable refresh period, the vsync phase and the compositor's deadline. On API levels 24 to 29 it reports the phase,
  /// and on 30 to 32 the refresh rate. See `SystemFacts::display_timeline`.
  bool choreographer = true;

  friend constexpr bool operator==(const FeedbackSources&, const FeedbackSources&) = default;
};

/// The steps of a paced frame, in order, as reported to `PacingOptions::on_event`.
enum class PacingEvent : unsigned char {
  waiting,           ///< The loop is about to wait for the frame's start, which may be now.
  interval_changed,  ///< The number of refreshes per frame has changed. Other frames omit this event.
  started,           ///< The wait is over, and the frame starts.
  presenting,        ///< The loop is about to present, after any sleep that delays the present.
  presented,         ///< The call to present has returned.
};

/// Options for ADPF performance hints, from API level 33.
/// The hint session is for the loop's thread, and closes when the window is detached. vkeel opens a new session if the
/// loop moves to another thread or a report fails.
struct HintOptions {
  bool enabled = true;  ///< Whether to send hints. False closes the session.
  /// Prefers low power to low latency, as in a menu. vkeel informs the scheduler from API level 35.
  bool prefer_power_efficiency = false;
  std::vector<std::int32_t> threads{};  ///< Other threads that work on each frame, by `this_thread_id()`.
};

/// A change of load that the application expects. From API level 36, vkeel passes it to an open hint session.
struct ComingLoad {
  /// How the load will change.
  enum class Kind : unsigned char {
    increase,  ///< The load is higher from the next frame on.
    spike,     ///< A single frame is heavy.
    reset,     ///< The work changes completely, so past load predicts nothing.
  };

  Kind kind = Kind::increase;  ///< How the load will change.
  bool cpu = true;             ///< Whether the CPU's work changes.
  bool gpu = true;             ///< Whether the GPU's work changes.
};

/// Frame pacing options. The defaults suit a game, and every option can be changed at run time.
struct PacingOptions {
  PacingMode mode = PacingMode::automatic;  ///< Whether pacing may lower the rate, and whether it waits.
  /// The lowest rate of the automatic mode. Under a heavier load, frames are shown as soon as they are ready.
  double slowest_fps = 20;
  /// An extra safety margin. A frame starts before the compositor's deadline by its predicted CPU and GPU time, plus
  /// about four standard deviations, plus this margin.
  Duration margin = std::chrono::microseconds{200};
  /// The refresh rate in Hz, if the application knows it. Set it again when it changes.
  /// If the device has either timing extension, vkeel asks the display instead. With 0, vkeel asks the window once a
  /// second. If the window does not know, present wait measures the rate, and the clock source assumes the target rate.
  /// Measuring takes 16 frames, and cannot detect a switch to a multiple, such as from 60 to 120 Hz.
  double refresh_rate = 0;
  FeedbackSources sources{};  ///< The feedback sources that vkeel may use.
  /// Whether to measure GPU time with two timestamps in each submit. If false, or if the queue has no timestamps, vkeel
  /// measures by waiting for the GPU. That can block the loop once in 64 to 256 frames.
  bool gpu_timestamps = true;
  /// Whether to request the target rate from the display, through `Window::request_frame_rate`. `match_display` and
  /// `measure_uncapped` request the highest rate. Detaching the window withdraws the request.
  bool request_frame_rate = true;

  /// A profiler hook for each step of a frame. It runs on the loop's thread, and must not call the loop.
  std::function<void(PacingEvent, std::uint64_t frame_id, Time)> on_event{};
  /// A profiler hook that receives each frame's record some frames later. It runs on the loop's thread, and must not
  /// call the loop.
  std::function<void(const FrameRecord&)> on_frame{};

  /// Whether the display has a variable refresh rate (VRR), so that any target rate can be held. vkeel detects VRR by
  /// itself only with `VK_EXT_present_timing`.
  bool variable_refresh = false;
  /// Whether to find the refresh rate and keep statistics even without a target rate.
  bool measure_uncapped = false;
  /// Whether the CPU and GPU clocks are independent of the load. If false, a pacer that has slowed down periodically
  /// tries the faster rate, and a failed attempt causes brief stutter. If empty, vkeel assumes that clocks scale on
  /// Android and are fixed elsewhere.
  std::optional<bool> fixed_clocks{};
  HintOptions hints{};  ///< The options for ADPF performance hints.
  /// Whether to read Android's thermal headroom once a second, and lower the resolution or frame rate to avoid thermal
  /// throttling. Android allows no more queries than that, so set it to false if you query the headroom yourself.
  bool watch_heat = true;
  /// The range of dynamic resolution that `Frame::render_scale` may suggest.
  ScaleRange render_scale{};
};

/// The current state of frame pacing.
struct PacingStatus {
  FeedbackSource source = FeedbackSource::clock;  ///< The feedback source in use.
  /// The time between two refreshes that can show a frame. From API level 34 it can be a multiple of the panel's
  /// period. The value is an assumption while `refresh_rate` is 0, and is 0 without pacing.
  Duration refresh_period{};
  std::uint32_t interval = 0;  ///< The refreshes per frame, or 0 without a target. It may be 1 with `free_cap`.
  Duration deadline{};         ///< The estimated time before a refresh at which the compositor needs a frame.

  Duration frame_period{};  ///< The time from one frame to the next.
  /// The highest available refresh rate in Hz, or 0 while it is unknown. It stays the same if a lower target rate has
  /// slowed the display.
  double refresh_rate = 0;
  bool free_cap = false;       ///< Whether any target rate can be held, and not only the rates in `caps`.
  RenderScale render_scale{};  ///< The current value of `Frame::render_scale`.
  Heat heat{};                 ///< The thermal state, as of the latest readings.
  bool is_cooling = false;     ///< Whether the frame rate has been lowered to avoid thermal throttling.

  /// Returns the frame rate that pacing currently holds.
  [[nodiscard]] constexpr double fps() const {
    const Duration period = frame_period > Duration{0} ? frame_period : interval * refresh_period;
    return period == Duration{0} ? 0 : 1e9 / static_cast<double>(period.count());
  }

  /// Returns the target rates that can be held evenly, from the highest down to `slowest`, for a settings menu. The
  /// list is empty while the refresh rate is unknown.
  [[nodiscard]] std::vector<double> caps(double slowest = 20) const {
    constexpr double nearly = 0.99;  // 59.94 Hz has a cap of 20 too.
    std::vector<double> rates;
    for (int held = 1; refresh_rate / held >= std::max<double>(slowest, 1.0) * nearly; ++held)
      rates.push_back(refresh_rate / held);
    return rates;
  }
};

}  // namespace vkeel
