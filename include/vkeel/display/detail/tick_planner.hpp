// Says when a simulation that runs ahead of its frames should start each tick. It has no clock or thread:
// `SimulationPacer` drives one. See docs/pacing.md.
#pragma once

#include <optional>

#include "pacer_numbers.hpp"
#include "scheduler.hpp"

namespace vkeel::detail {

/// The policy behind `SimulationPacer`. One thread at a time.
class TickPlanner {
 public:
  /// `next` is the pacer's outlook once the frame of that tick has begun or been presented. With no frame period, ticks
  /// start at once.
  constexpr void set_outlook(const PacerOutlook& next, std::uint64_t drawn_tick) {
    outlook_ = next;
    drawn_ = drawn_tick;
  }

  /// Of the next tick. It may have passed.
  [[nodiscard]] constexpr Time start(Time now) const { return is_paced() ? on_screen(now) - lead(work_.high()) : now; }

  /// Starts the next tick now.
  constexpr Tick begin(Time now) {
    const Time shown = is_paced() ? on_screen(now) : now;
    Duration step = shown - last_.on_screen;
    if (outlook_.grid > Duration{0} && step > Duration{0}) step = times_in(step, outlook_.grid) * outlook_.grid;
    if (last_.id == 0 || step <= Duration{0}) step = outlook_.frame_period;
    step = smaller(step, larger(pacer::longest_step, outlook_.frame_period));
    return last_ = {last_.id + 1, now, shown, step};
  }

  /// Gives the tick with its work.
  constexpr Tick end(Tick tick, Time now) {
    tick.work = within(now - tick.start, Duration{0}, pacer::longest_work);
    work_.add(tick.work);
    return tick;
  }

 private:
  /// For two threads to wake: this one, and the one that takes the tick.
  static constexpr Duration handing_over = ms(1);
  static constexpr int longest_wait = 2;  ///< In frames, however many ticks are still to be drawn.

  [[nodiscard]] constexpr bool is_paced() const { return outlook_.frame_period > Duration{0}; }
  [[nodiscard]] constexpr Duration lead(Duration work) const {
    return outlook_.on_screen - outlook_.start + work + handing_over;
  }

  [[nodiscard]] constexpr Time on_screen(Time now) const {
    const auto waiting = static_cast<Duration::rep>(last_.id - smaller(drawn_, last_.id));
    const Time due = smaller(outlook_.on_screen + waiting * outlook_.frame_period,
                             now + lead(work_.high()) + longest_wait * outlook_.frame_period);
    // The frame's own lead has room in it, so a tick that is a little late still makes it.
    const Duration behind = now + lead(work_.low()) - due;
    const Duration unit = outlook_.grid > Duration{0} ? outlook_.grid : Duration{1};
    if (behind <= outlook_.frame_period / 2) return due;
    // No frames are being drawn, or the simulation cannot keep up. Either way it must not race.
    return larger(due + times_in(behind, unit) * unit, last_.on_screen + outlook_.frame_period);
  }

  PacerOutlook outlook_;
  std::uint64_t drawn_ = 0;
  Tick last_;
  WorkEstimate work_;
};

}  // namespace vkeel::detail
