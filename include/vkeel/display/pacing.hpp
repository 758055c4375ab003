// The value types of frame pacing: the application's requests, and the plan and record of each frame.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "../core/time.hpp"

namespace vkeel {

/// How far pacing may depart from the target rate.
enum class PacingMode : unsigned char {
  automatic,  ///< Lowers the frame rate while the load requires it.
  fixed,      ///< Always aims at the target. A frame that is not ready is late.
  off,        ///< Never waits. Frames are still measured.
};

/// A target frame rate that follows the display's refresh rate, even when that changes.
inline constexpr double match_display = 1e6;

/// The timing of a frame, as planned at its start.
struct FramePlan {
  std::uint64_t id = 0;  ///< The frame's number, counted from 1.
  Time on_screen{};      ///< The expected time on screen. Predict input and animation for this time.
  /// The time step for animation: the time since the previous frame's `on_screen`, in whole refreshes if the vsync
  /// phase is known. The step is at most 100 ms or one interval, whichever is longer, so a pause causes no jump.
  Duration step{};
  std::uint32_t interval = 1;  ///< The number of refreshes for which each frame is shown.
};

/// What to wait for before the next frame starts. Converts to false if the frame may start now.
struct PacerWait {
  Time until{};  ///< The latest time at which the wait should end.
  /// The id of a frame that is overdue on the GPU, or 0. Stop waiting when that frame finishes. Starting another frame
  /// before then would only fill the queue.
  std::uint64_t gpu_frame = 0;
  bool needed = false;  ///< Whether there is anything to wait for.

  /// Returns `needed`.
  constexpr explicit operator bool() const { return needed; }
};

/// When to present a frame that has been submitted.
struct PresentAdvice {
  /// The value for `desiredPresentTime`: half a refresh before the intended refresh. It is empty if queue order is
  /// enough.
  std::optional<Time> desired{};
  /// The earliest time for a present without a desired time. Sleep until then, or the frame may be shown early.
  Time not_before{};
  /// An optional wait. If it is true, wait for that frame's GPU work, report it, and follow `Pacer::advise_present`.
  PacerWait first{};
};

/// One step of a simulation that runs ahead of its frame, on a thread of its own.
struct Tick {
  std::uint64_t id = 0;  ///< The tick's number, counted from 1.
  Time start{};          ///< The time at which `SimulationPacer::begin` returned.
  Time on_screen{};      ///< The expected time on screen of the frame that draws this tick.
  Duration step{};       ///< The time step by which to advance the simulation.
  Duration work{};       ///< The time that the tick took. `SimulationPacer::end` sets it.
};

/// A frame's CPU and GPU time, available as soon as the GPU has finished the frame.
struct FrameWork {
  Time start{};    ///< When the frame began.
  Duration cpu{};  ///< The CPU time of the busiest thread, including its work between frames.
  Duration gpu{};  ///< How long the GPU worked on the frame.
};

/// The complete timing of a frame that was shown or dropped.
struct FrameRecord {
  std::uint64_t id = 0;       ///< The frame's `FramePlan::id`.
  Time start{};               ///< When the frame began. With a `Tick`, `start` and `target` are the tick's.
  Time submitted{};           ///< When the frame's submit returned.
  Time presented{};           ///< When present was called.
  Time ready{};               ///< When the GPU had finished and present had been called.
  Time target{};              ///< The planned time on screen, or the earlier refresh that a late start missed.
  Time shown{};               ///< When the frame reached the screen.
  Duration cpu{};             ///< The time from start to submit, minus the time blocked in acquire.
  Duration gpu{};             ///< How long the GPU worked on the frame.
  Duration refresh_period{};  ///< The refresh period, as known at the time of the frame.
  bool measured = false;      ///< Whether the display reported `shown`. If false, `shown` is an estimate.
  bool dropped = false;       ///< Whether the frame was never shown.

  /// Returns the time from the frame's start to the screen.
  [[nodiscard]] constexpr Duration latency() const { return shown - start; }
  /// Returns whether the frame was shown at a later refresh than planned.
  [[nodiscard]] constexpr bool late() const { return !dropped && shown - target > refresh_period / 2; }
};

}  // namespace vkeel
