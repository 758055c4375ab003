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
  Duration total{};   ///< Never 0, which Android refuses, nor less than `gpu`, which it would then ignore.
  Duration cpu{};     ///< The CPU's time. It is all that `APerformanceHint_reportActualWorkDuration` should get.
  Duration gpu{};     ///< The GPU's while it is too long, and otherwise 0. Android takes it from API level 35.
};

/// `wanted_period` is that of the target rate, and not of one that pacing has slowed to: the clocks would settle there.
[[nodiscard]] constexpr WorkHint hint_for(const FrameWork& work, Duration wanted_period, const Heat& heat = {}) {
  constexpr double room_to_spend = 0.2;
  const Duration cpu = detail::larger(work.cpu, Duration{1});
  // The GPU follows the CPU, so a CPU that takes half the interval buys latency with power.
  const Duration target = heat.headroom && heat.room() > room_to_spend ? wanted_period / 2 : wanted_period;
  // Governors keep the GPU nearly busy, and a total that always held its time would keep the CPU's clock at the top.
  const Duration gpu = work.gpu > wanted_period + wanted_period / 10 ? work.gpu : Duration{0};
  return {target, work.start, detail::larger(cpu, gpu), cpu, gpu};
}

}  // namespace vkeel
