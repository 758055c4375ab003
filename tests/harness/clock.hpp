// Where the tests' virtual clocks start. A clock that starts at 0 hides faults: every "never" looks like "just now".
#pragma once

#include <chrono>
#include <vkeel/core/time.hpp>

namespace test {

/// About nine days after boot, and no whole number of refreshes or milliseconds.
inline constexpr vkeel::Time clock_start{std::chrono::nanoseconds{777'314'159'265'358}};

}  // namespace test
