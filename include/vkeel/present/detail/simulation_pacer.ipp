#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

#include "../../core/detail/begin.ipp"
#include "../../display/detail/tick_planner.hpp"
#include "../../platform/detail/clock.hpp"
#include "../simulation_pacer.hpp"

namespace vkeel {
namespace detail {

/// Carries a pacer's outlook from the thread that draws to the one that simulates.
/// Each thread owns one of three copies and swaps it for the spare, so neither ever waits for the other.
class TickChannel {
 public:
  explicit TickChannel(Clock clock) : clock_(std::move(clock)) {}

  /// On the thread that draws. The rest is for the other.
  void publish(const PacerOutlook& next, std::uint64_t drawn_tick) {
    copies_[written_] = {next, drawn_tick};
    written_ = spare_.exchange(written_ | is_new) & ~is_new;
  }

  Tick begin() {
    // A frame may turn out late during the sleep, which moves the start.
    for (int round = 0; round < most_sleeps; ++round) {
      take_news();
      const Time time = now(clock_);
      const Time start = planner_.start(time);
      if (start <= time) break;
      sleep_until(clock_, start);
    }
    return planner_.begin(now(clock_));
  }

  Tick end(const Tick& tick) { return planner_.end(tick, now(clock_)); }

 private:
  static constexpr unsigned is_new = 4;
  static constexpr int most_sleeps = 3;

  void take_news() {
    if ((spare_.load() & is_new) == 0) return;
    read_ = spare_.exchange(read_) & ~is_new;
    planner_.set_outlook(copies_[read_].first, copies_[read_].second);
  }

  Clock clock_;
  std::pair<PacerOutlook, std::uint64_t> copies_[3];
  unsigned written_ = 0;
  std::atomic<unsigned> spare_{1};
  unsigned read_ = 2;
  TickPlanner planner_;
};

}  // namespace detail

VKEEL_INLINE Tick SimulationPacer::begin() { return channel_->begin(); }

VKEEL_INLINE Tick SimulationPacer::end(const Tick& tick) { return channel_->end(tick); }

}  // namespace vkeel

#include "../../core/detail/end.ipp"
