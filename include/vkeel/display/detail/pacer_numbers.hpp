// The numbers of `Pacer` itself. Its helpers have their own.
#pragma once

#include <cstdint>

#include "arithmetic.hpp"

namespace vkeel::detail::pacer {

// Bounds on what it believes.
inline constexpr Duration longest_work = seconds(1);  ///< Longer is a pause in a debugger.
inline constexpr Duration longest_step = ms(100);
inline constexpr Duration longest_margin = ms(100);
inline constexpr Duration longest_gpu_wait = ms(100);
inline constexpr Duration longest_acquire = ms(0.5);  ///< Longer is a wait for an image.
inline constexpr Duration longest_to_screen = ms(250);
inline constexpr int longest_queue = 3;  ///< In refreshes.

// The rate.
inline constexpr double new_rate = 0.02;    ///< A smaller change of the period is drift.
inline constexpr double slowest_by = 1.02;  ///< 20 fps as the slowest allows three refreshes of 59.94 Hz.
inline constexpr double in_step = 0.002;    ///< Likewise, a cap of 60 is in step with it.

// Starts and presents.
inline constexpr int overruns_covered = 3;
inline constexpr int spreads_over_plateau = 2;
inline constexpr Duration past_deadline = ms(0.5);  ///< A sleep before present ends this long after a latch.
inline constexpr Duration time_to_wake = ms(1);
/// A frame callback comes at a vsync, or a maker's offset from one. In refreshes before the next, the compositor
/// is taken to latch between these two: from 4 ms before the callback to 4.5 ms after it, at 60 Hz.
inline constexpr double earliest_latch = 1.25;
inline constexpr double latest_latch = 0.73;
inline constexpr std::uint64_t frames_between_stride_tests = 64;

// Feedback.
inline constexpr Duration phase_first_holds_for = ms(250);
inline constexpr Duration phase_holds_for = seconds(20);
inline constexpr Duration look_slack = ms(1.2);          ///< By how much a source that looks may be off.
inline constexpr std::uint64_t frames_until_judged = 9;  ///< Android's records are 4 frames old, or 8 in batches.
inline constexpr std::uint64_t frames_until_recorded = 14;
inline constexpr double slip_by_clock = 0.02;  ///< Of the interval.
inline constexpr int free_delay_memory = 32;   ///< In frames.

}  // namespace vkeel::detail::pacer
