// The plain values of frame pacing: what an application asks for, and what it is told of each frame.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "../core/time.hpp"

namespace vkeel {

/// How far pacing may depart from the target rate.
enum class PacingMode : unsigned char {
  automatic,  ///< Holds each frame for more refreshes while the load needs it.
  fixed,      ///< Always aims at the target. A frame that is not ready is late.
  off,        ///< Never waits. Frames are still measured.
};

/// As a target: the display's own rate, whatever that is or becomes.
inline constexpr double match_display = 1e6;

/// What a frame knows when it starts.
struct FramePlan {
  std::uint64_t id = 0;  ///< Counts from 1.
  Time on_screen{};      ///< When it is expected to be shown. Predict input and animation for this time.
  /// Animate by this: the time since the frame before was expected, in whole refreshes where their phase is known. At
  /// most 100 ms, or one interval, so that a pause does not throw the game forward.
  Duration step{};
  std::uint32_t interval = 1;  ///< For how many refreshes each frame is held.
};

/// What to wait for before the next frame starts. False when it may start now.
struct PacerWait {
  Time until{};  ///< Wait no longer than this.
  /// Not 0 while this frame is overdue on the GPU: stop waiting when it ends. Starting another would only fill the
  /// queue.
  std::uint64_t gpu_frame = 0;
  bool needed = false;  ///< False when there is nothing to wait for.

  /// `needed`.
  constexpr explicit operator bool() const { return needed; }
};

/// When to present a frame that has been submitted.
struct PresentAdvice {
  /// For `desiredPresentTime`: half a refresh before the one that is meant. Empty where the queue's order is enough.
  std::optional<Time> desired{};
  /// Unless the present is timed, sleep until this before presenting, or the frame may be shown early.
  Time not_before{};
  /// Optional. If it is true, wait for that frame's GPU work, report it, and present by `advise_present` instead.
  PacerWait first{};
};

/// One step of a simulation that runs ahead of its frame, on a thread of its own.
struct Tick {
  std::uint64_t id = 0;  ///< Counts from 1.
  Time start{};          ///< When `begin` returned.
  Time on_screen{};      ///< As in `FramePlan`.
  Duration step{};       ///< Advance the world by this.
  Duration work{};       ///< Once it has ended.
};

/// What a frame took, as soon as the GPU has finished it.
struct FrameWork {
  Time start{};    ///< When the frame began.
  Duration cpu{};  ///< Of the busiest thread, with what it did between frames.
  Duration gpu{};  ///< How long the GPU was busy with it.
};

/// A frame whose story is over.
struct FrameRecord {
  std::uint64_t id = 0;       ///< `FramePlan::id`.
  Time start{};               ///< Its tick's, if it has one. Then `target` is the tick's too.
  Time submitted{};           ///< When its submit returned.
  Time presented{};           ///< When present was called.
  Time ready{};               ///< When both the GPU's work and the call to present had happened.
  Time target{};              ///< `FramePlan::on_screen`, or the earlier refresh that a late start missed.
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
