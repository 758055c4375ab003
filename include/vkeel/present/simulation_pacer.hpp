// Paces a simulation that runs ahead of the frames, on a thread of its own.
//
//   vkeel::SimulationPacer ticks = loop.simulation();   // on the loop's thread; then hand it over
//
//   const vkeel::Tick tick = ticks.begin();             // the simulation's thread: sleeps until it should start
//   advance(world, tick.step, tick.on_screen);
//   queue.push({world, ticks.end(tick)});
//
//   const auto [world, tick] = queue.pop();             // the loop's thread
//   if (auto frame = loop.begin(tick)) { /* draw and present */ }
#pragma once

#include <memory>
#include <utility>

#include "../display/pacing.hpp"

namespace vkeel {
namespace detail {
class FramePacing;
class TickChannel;
}  // namespace detail

/// Paces a simulation that runs ahead of its frames. Latency then counts from the tick's start, and a slow simulation
/// lowers the frame rate.
/// Use it from any thread, but from one at a time. It takes no lock and may outlive its loop. Copies share one pacer.
class SimulationPacer {
 public:
  /// Sleeps until the next tick should start, for a few frames at most, and returns the tick. While no frames are
  /// drawn, ticks keep the last rate. Without a target rate, they start at once.
  [[nodiscard]] Tick begin();
  /// Ends a tick. Pass the result to the frame that draws it. You may discard a tick without drawing it.
  [[nodiscard]] Tick end(const Tick& tick);

 private:
  friend class detail::FramePacing;
  explicit SimulationPacer(std::shared_ptr<detail::TickChannel> channel) : channel_(std::move(channel)) {}

  std::shared_ptr<detail::TickChannel> channel_;
};

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/simulation_pacer.ipp"
#endif
