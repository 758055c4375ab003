// The ways of pacing that are compared on the model.
#pragma once

#include <cmath>
#include <random>
#include <vkeel/display/pacer.hpp>

#include "display.hpp"

namespace pace {

/// Only acquire holds the application back.
struct Fifo {
  static void before_frame(Display& /*display*/) {}
  static std::optional<Time> before_present(Display& /*display*/) { return std::nullopt; }
};

/// Sleeps until one interval after the last start, and oversleeps by 50 microseconds.
class Limiter : public Fifo {
 public:
  explicit Limiter(const Trace& trace) : interval_(std::llrint(1e9 / trace.target_fps)) {}

  void before_frame(Display& display) {
    if (display.now() < wake_) display.sleep_until(wake_ + std::chrono::microseconds{50});
    wake_ = display.now() + interval_;
  }

 private:
  Duration interval_;
  Time wake_{};
};

/// The library's pacer, with its default settings.
class Vkeel {
 public:
  vkeel::Pacer pacer;

  /// A `realistic` one wakes 0 to 1 ms late, and is told neither the vsyncs nor the deadline.
  Vkeel(const Trace& trace, bool realistic) : pacer({.target_fps = trace.target_fps}), realistic_(realistic) {
    if (!realistic) pacer.set_deadline(trace.latch);
  }

  void before_frame(Display& display) {
    while (true) {
      observe(display);
      const vkeel::PacerWait wait = pacer.advise(display.now());
      if (!wait) break;
      wait.gpu_frame != 0 ? display.wait_for_gpu(wait.gpu_frame - 1, wait.until) : display.sleep_until(wait.until);
      if (realistic_) display.sleep_until(display.now() + Duration{random_() % 1'000'001});
    }
    id_ = pacer.begin(display.now()).id;
  }

  std::optional<Time> before_present(Display& display) {
    observe(display);
    return pacer.submitted(id_, display.now()).desired;
  }

 private:
  void observe(const Display& display) {
    pacer.set_refresh_period(display.period(), display.now());
    if (!realistic_) pacer.set_vsync(display.last_vsync());
    while (const Frame* frame = display.finished(finished_)) {
      pacer.gpu_done(++finished_, frame->gpu_end, frame->gpu_end - frame->gpu_start);
    }
    while (const Frame* frame = display.reported(reported_)) {
      frame->dropped ? pacer.dropped(++reported_) : pacer.shown(++reported_, *frame->shown);
    }
  }

  bool realistic_;
  std::mt19937 random_{1};
  std::uint64_t id_ = 0;
  std::size_t finished_ = 0;
  std::size_t reported_ = 0;
};

}  // namespace pace
