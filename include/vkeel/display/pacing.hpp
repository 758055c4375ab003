// The plain values of frame pacing: what an application asks for, and what it is told of each frame.
#pragma once

#include <chrono>
#include <cstdint>

#include "../core/time.hpp"

namespace vkeel {

/// How far pacing may depart from the target rate.
enum class PacingMode : unsigned char {
  automatic,  ///< Holds each frame for more refreshes while the load needs it.
  fixed,      ///< Always aims at the target. A frame that is not ready is late.
  off,        ///< Never waits. Frames are still measured.
};

/// How the display takes frames.
enum class Presentation : unsigned char {
  fifo,              ///< One at each refresh, so each is held for whole refreshes.
  mailbox,           ///< The cap is the rate. One that divides the refresh rate keeps in step with it.
  immediate,         ///< The cap is the rate.
  variable_refresh,  ///< The cap is the rate, up to the refresh rate.
};

/// As a target: the display's own rate, whatever that is or becomes.
inline constexpr double match_display = 1e6;

/// The settings of a `Pacer`.
/// All of it can be changed while running.
struct PacerOptions {
  PacingMode mode = PacingMode::automatic;  ///< Whether it may slow down, or waits at all.
  /// The rate is the highest whole fraction of the refresh rate that is at most 2% above this: 60 on 90 Hz gives 45.
  double target_fps = 60;
  /// The automatic mode goes no lower. Under a heavier load, frames are shown as they come.
  double slowest_fps = 20;
  /// Frames start this much earlier than their measured work and its spread call for.
  Duration margin = std::chrono::microseconds{200};
  /// The processors keep their clocks whatever the load, so work that does not fit now would not fit a faster rate.
  /// Otherwise a faster rate is tried now and then, which costs a few uneven frames if it fails.
  bool fixed_clocks = false;
  Presentation presentation = Presentation::fifo;  ///< It must match the swapchain's present mode.
};

/// What a frame knows when it starts.
struct FramePlan {
  std::uint64_t id = 0;  ///< Counts from 1.
  Time on_screen{};      ///< When it is expected to be shown. Predict input and animation for this time.
  /// Animate by this: the time since the frame before was expected, in whole refreshes where their phase is known. At
  /// most 100 ms, or one interval, so that a pause does not throw the game forward.
  Duration step{};
  std::uint32_t interval = 1;  ///< For how many refreshes each frame is held.
};

/// One step of a simulation that runs ahead of its frame, on a thread of its own.
struct Tick {
  std::uint64_t id = 0;  ///< Counts from 1.
  Time start{};          ///< When `begin` returned.
  Time on_screen{};      ///< As in `FramePlan`.
  Duration step{};       ///< Advance the world by this.
  Duration work{};       ///< Once it has ended.
};

/// What a pacer expects of the next frame.
struct PacerOutlook {
  Time start{};             ///< When it should begin.
  Time on_screen{};         ///< When it would then be shown.
  Duration frame_period{};  ///< From one frame to the next.
  Duration cpu{};           ///< Few frames take longer from start to submit.
  Duration grid{};          ///< A late frame is late by a multiple of this; 0 if by any time.
};

/// What a frame took, as soon as the GPU has finished it.
struct FrameWork {
  Time start{};              ///< When the frame began.
  Duration cpu{};            ///< Of the busiest thread, with what it did between frames.
  Duration gpu{};            ///< How long the GPU was busy with it.
  bool is_strained = false;  ///< Frames keep slipping, though their work may seem to fit.
};

/// A frame whose story is over.
struct FrameRecord {
  std::uint64_t id = 0;       ///< `FramePlan::id`.
  Time start{};               ///< Its tick's, if it has one. Then `target` is the tick's too.
  Time submitted{};           ///< When its submit returned.
  Time presented{};           ///< When present was called.
  Time ready{};               ///< When both the GPU's work and the call to present had happened.
  Time target{};              ///< `FramePlan::on_screen`.
  Time shown{};               ///< When it reached the screen.
  Duration cpu{};             ///< From start to submit, less the time blocked in acquire.
  Duration gpu{};             ///< How long the GPU was busy with it.
  Duration refresh_period{};  ///< As it was known at the time.
  bool measured = false;      ///< The display told of `shown`. Otherwise it is an estimate.
  bool dropped = false;       ///< It was never shown.

  /// From its start to the screen.
  [[nodiscard]] constexpr Duration latency() const { return shown - start; }
  /// Whether it was shown at a later refresh than planned.
  [[nodiscard]] constexpr bool late() const { return !dropped && shown - target > refresh_period / 2; }
};

}  // namespace vkeel
