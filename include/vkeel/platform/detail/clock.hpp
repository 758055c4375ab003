// The application's clock, or else the steady one.
#pragma once

#include <chrono>

#include "../../core/system_facts.hpp"

namespace vkeel::detail {

[[nodiscard]] inline Time now(const Clock& clock) { return clock.now ? clock.now() : std::chrono::steady_clock::now(); }

void sleep_until(const Clock& clock, Time time);

}  // namespace vkeel::detail

#ifndef VKEEL_SEPARATE_COMPILATION
#include "clock.ipp"
#endif
