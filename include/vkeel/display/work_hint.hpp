// What to tell a performance hint session of a frame. See docs/stamina.md.
#pragma once

#include "heat.hpp"
#include "pacing.hpp"

namespace vkeel {

/// What to tell a performance hint session of one frame.
/// The system raises the clocks while `total` is above `target`, and lets them fall while it is below.
struct WorkHint {
  Duration target{};  ///< For `APerformanceHint_updateTargetWorkDuration`.
  Time start{};       ///< When the frame began.
  Duration total{};   ///< Never 0, which Android refuses.
  Duration cpu{};     ///< The CPU's time.
  Duration gpu{};     ///< The GPU's, which Android takes from API level 35.
};

/// `wanted_period` is that of the target rate, and not of one that pacing has slowed to: the clocks would settle there.
[[nodiscard]] constexpr WorkHint hint_for(const FrameWork& work, Duration wanted_period, const Heat& heat = {}) {
  constexpr double room_to_spend = 0.2;
  const Duration cpu = detail::larger(work.cpu, Duration{1});
  // The GPU follows the CPU, so a CPU that takes half the interval buys latency with power.
  const Duration target = heat.room() > room_to_spend ? wanted_period / 2 : wanted_period;
  return {target, work.start, cpu, cpu, work.gpu};
}

}  // namespace vkeel
