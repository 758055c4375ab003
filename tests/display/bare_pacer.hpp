// The pacer alone on vkeel-pace's display, told that the clocks are fixed and exactly when the GPU ends.
#pragma once

#include <vkeel/display/pacer.hpp>

#include "../../tools/pace/display.hpp"

namespace pace {

inline std::optional<Time> desired_time(const vkeel::PresentAdvice& advice) {
  return advice.desired ? std::optional{*advice.desired - uptime} : std::nullopt;
}

class BarePacer {
 public:
  vkeel::detail::Scheduler pacer;

  /// A `realistic` one is told neither the vsyncs nor the deadline.
  BarePacer(const Trace& trace, bool realistic)
      : pacer({.target_fps = trace.target_fps, .fixed_clocks = true}), realistic_(realistic), latch_(trace.latch) {}

  void before_frame(Display& display) {
    display.acquire();
    while (true) {
      observe(display);
      const vkeel::PacerWait advice = pacer.advise(display.now() + uptime);
      if (!advice) break;
      wait(display, advice);
    }
    id_ = pacer.begin(display.now() + uptime).id;
  }

  std::optional<Time> before_present(Display& display) {
    observe(display);
    const vkeel::PacerWait first = pacer.submitted(id_, display.now() + uptime).first;
    if (first) {
      wait(display, first);
      observe(display);
      pacer.presented(id_, display.now() + uptime);
    }
    return desired_time(pacer.advise_present(id_, display.now() + uptime));
  }

 private:
  static void wait(Display& display, const vkeel::PacerWait& advice) {
    display.wait(advice.until - uptime, advice.gpu_frame);
  }

  void observe(const Display& display) {
    pacer.set_refresh_period(display.period(), display.now() + uptime);
    if (!realistic_) pacer.set_timeline({display.last_vsync() + uptime, display.period(), latch_});
    while (const Frame* frame = display.finished(finished_)) {
      pacer.gpu_done(++finished_, frame->gpu_end + uptime, frame->gpu_end - frame->gpu_start);
    }
    while (const Frame* frame = display.reported(reported_)) {
      frame->dropped ? pacer.dropped(++reported_) : pacer.shown(++reported_, *frame->shown + uptime);
    }
  }

  bool realistic_;
  Duration latch_;
  std::uint64_t id_ = 0;
  std::size_t finished_ = 0;
  std::size_t reported_ = 0;
};

}  // namespace pace
