// The plain values of frame pacing: what an application asks for, and what it is told of each frame.
#pragma once

#include <chrono>
#include <cstdint>

#include "../core/time.hpp"

namespace vkeel {

enum class PacingMode : unsigned char {
  automatic,  ///< Holds each frame for more refreshes while the load needs it.
  fixed,      ///< Always aims at the target. A frame that is not ready is late.
  off,        ///< Never waits. Frames are still measured.
};

/// All of it can be changed while running.
struct PacerOptions {
  PacingMode mode = PacingMode::automatic;
  /// The rate is the highest whole fraction of the refresh rate that is at most 2% above this: 60 on 90 Hz gives 45.
  double target_fps = 60;
  /// The automatic mode goes no lower. Under a heavier load, frames are shown as they come.
  double slowest_fps = 20;
  /// Frames start this much earlier than their measured work and its spread call for.
  Duration margin = std::chrono::microseconds{200};
};

/// What a frame knows when it starts.
struct FramePlan {
  std::uint64_t id = 0;  ///< Counts from 1.
  Time on_screen{};      ///< When it is expected to be shown. Predict input and animation for this time.
  /// Animate by this: the whole refreshes since the frame before was expected. At most 100 ms, or one interval, so that
  /// a pause does not throw the game forward.
  Duration step{};
  std::uint32_t interval = 1;  ///< For how many refreshes each frame is held.
};

/// A frame whose story is over.
struct FrameRecord {
  std::uint64_t id = 0;
  Time start{};
  Time submitted{};
  Time presented{};
  Time ready{};   ///< When both the GPU's work and the call to present had happened.
  Time target{};  ///< `FramePlan::on_screen`.
  Time shown{};
  Duration cpu{};  ///< From start to submit, less the time blocked in acquire.
  Duration gpu{};
  Duration refresh_period{};
  bool measured = false;  ///< The display told of `shown`. Otherwise it is an estimate.
  bool dropped = false;   ///< It was never shown.

  [[nodiscard]] constexpr Duration latency() const { return shown - start; }
  [[nodiscard]] constexpr bool late() const { return !dropped && shown - target > refresh_period / 2; }
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION  // Released programs may count on these.
#include <optional>
#endif
