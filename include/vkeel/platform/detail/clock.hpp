// The application's clock, or else the steady one.
#pragma once

#include <chrono>

#include "../../core/system_facts.hpp"

namespace vkeel::detail {

[[nodiscard]] inline Time now(const Clock& clock) { return clock.now ? clock.now() : std::chrono::steady_clock::now(); }

/// Whether the processors slow down until the work nearly fills the time, as a phone's do.
[[nodiscard]] inline bool scales_clocks(const SystemFacts& system) { return system.android_api_level.has_value(); }

void sleep_until(const Clock& clock, Time time);

}  // namespace vkeel::detail

#ifndef VKEEL_SEPARATE_COMPILATION
#include "clock.ipp"
#endif
