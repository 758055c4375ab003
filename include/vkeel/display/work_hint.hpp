// Computes what to report to an ADPF performance hint session for each frame. See docs/thermal.md.
#pragma once

#include "heat.hpp"
#include "pacing.hpp"

namespace vkeel {

/// One frame's report to an ADPF performance hint session.
/// The system raises the clocks while `total` is above `target`, and lets them fall while it is below.
struct WorkHint {
  Duration target{};  ///< The value for `APerformanceHint_updateTargetWorkDuration`.
  Time start{};       ///< When the frame began.
  /// The total time. It is never 0, which Android rejects, or below `gpu`, which Android would then ignore.
  Duration total{};
  Duration cpu{};  ///< The CPU time. Pass only this to `APerformanceHint_reportActualWorkDuration`.
  Duration gpu{};  ///< The GPU time if it is over 10% too long, otherwise 0. Android accepts it from API level 35.
};

/// Returns the hint for a frame. The target is half of `wanted_period` on a cool phone, which spends power to reduce
/// latency. It is the whole period if `Heat::room` is 0.2 or less, or if the headroom is unknown.
/// Pass the period of the target rate, or of a rate lowered for cooling. Do not pass that of a rate lowered by load,
/// because the clocks would settle at that rate.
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
