// The ways of pacing that are compared on the model.
#pragma once

#include <cmath>
#include <random>
#include <vkeel/display/stamina.hpp>

#include "clocked.hpp"
#include "display.hpp"

namespace pace {

/// Only acquire holds the application back.
struct Fifo {
  static void before_frame(Screen& /*display*/) {}
  static std::optional<Time> before_present(Screen& /*display*/) { return std::nullopt; }
};

/// Sleeps until one interval after the last start, and oversleeps by 50 microseconds.
class Limiter : public Fifo {
 public:
  explicit Limiter(const Trace& trace) : interval_(std::llrint(1e9 / trace.target_fps)) {}

  template <class Model>
  void before_frame(Model& display) {
    if (display.now() < wake_) display.sleep_until(wake_ + std::chrono::microseconds{50});
    wake_ = display.now() + interval_;
  }

 private:
  Duration interval_;
  Time wake_{};
};

/// The model's clock starts at 0. The library's does not, as no real one does.
inline constexpr Duration uptime{777'314'159'265'358};

inline std::optional<Time> desired_time(const vkeel::PresentAdvice& advice) {
  return advice.desired ? std::optional{*advice.desired - uptime} : std::nullopt;
}

/// The library's pacer, with its default settings but for being told that the clocks are fixed.
class Vkeel {
 public:
  vkeel::detail::Scheduler pacer;

  /// A `realistic` one wakes 0 to 1 ms late, and is told neither the vsyncs nor the deadline.
  Vkeel(const Trace& trace, bool realistic)
      : pacer({.target_fps = trace.target_fps, .fixed_clocks = true}), realistic_(realistic) {
    if (!realistic) pacer.set_deadline(trace.latch);
  }

  void before_frame(Display& display) {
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
  void wait(Display& display, const vkeel::PacerWait& advice) {
    advice.gpu_frame != 0 ? display.wait_for_gpu(advice.gpu_frame - 1, advice.until - uptime)
                          : display.sleep_until(advice.until - uptime);
    if (realistic_) display.sleep_until(display.now() + Duration{random_() % 1'000'001});
  }

  void observe(const Display& display) {
    pacer.set_refresh_period(display.period(), display.now() + uptime);
    if (!realistic_) pacer.set_vsync(display.last_vsync() + uptime);
    while (const Frame* frame = display.finished(finished_)) {
      pacer.gpu_done(++finished_, frame->gpu_end + uptime, frame->gpu_end - frame->gpu_start);
    }
    while (const Frame* frame = display.reported(reported_)) {
      frame->dropped ? pacer.dropped(++reported_) : pacer.shown(++reported_, *frame->shown + uptime);
    }
  }

  bool realistic_;
  std::mt19937 random_{1};
  std::uint64_t id_ = 0;
  std::size_t finished_ = 0;
  std::size_t reported_ = 0;
};

/// The library's pacer with its default settings, and hints, heat and the render scale where the scenario has them.
class ClockedVkeel {
 public:
  vkeel::Pacer pacer;

  explicit ClockedVkeel(const Scenario& scenario)
      : pacer({.target_fps = scenario.trace.target_fps}), stamina_({.least = scenario.min_scale}) {}

  void before_frame(Clocked& phone) {
    heat_.set_throttles_at(phone.throttles_at());
    if (heat_.is_due(phone.now() + uptime)) heat_.add_headroom(phone.now() + uptime, phone.headroom());
    while (true) {
      observe(phone);
      const vkeel::PacerWait wait = pacer.advise(phone.now() + uptime);
      if (!wait) break;
      phone.wait(wait.until - uptime, wait.gpu_frame);
    }
    while (const auto hint = stamina_.update(pacer, heat_.heat())) {
      // The model takes the GPU's time only as a part of the total.
      phone.hint(hint->target, hint->total, hint->total - hint->cpu);
    }
    phone.set_scale(stamina_.scale().pixels());
    id_ = pacer.begin(phone.now() + uptime).id;
  }

  std::optional<Time> before_present(Clocked& phone) {
    observe(phone);
    const vkeel::PacerWait first = pacer.submitted(id_, phone.now() + uptime).first;
    if (first) {
      phone.wait(first.until - uptime, first.gpu_frame);
      observe(phone);
      pacer.presented(id_, phone.now() + uptime);
    }
    return desired_time(pacer.advise_present(id_, phone.now() + uptime));
  }

 private:
  void observe(const Clocked& phone) {
    pacer.set_refresh_period(phone.period(), phone.now() + uptime);
    while (const Frame* frame = phone.finished(finished_)) {
      pacer.gpu_done(++finished_, frame->gpu_end + uptime, frame->gpu_end - frame->gpu_start);
    }
    for (std::size_t index = reported_; index < finished_; ++index) {
      const Frame* frame = phone.reported(index);
      if (frame == nullptr) continue;
      reported_ = index + 1;
      frame->dropped ? pacer.dropped(reported_) : pacer.shown(reported_, *frame->shown + uptime);
    }
    reported_ = std::max(reported_, finished_ - std::min<std::size_t>(finished_, 16));
  }

  vkeel::Stamina stamina_;
  vkeel::HeatTracker heat_;
  std::uint64_t id_ = 0;
  std::size_t finished_ = 0;
  std::size_t reported_ = 0;
};

}  // namespace pace
