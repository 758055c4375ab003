// The ways of pacing that are compared on the model.
#pragma once

#include <cmath>
#include <vkeel/extras/or_throw.hpp>
#include <vkeel/present/frame_loop.hpp>

#include "../common/model_driver.hpp"
#include "../common/model_services.hpp"
#include "clocked.hpp"
#include "display.hpp"

namespace pace {

/// Only acquire holds the application back.
struct Fifo {
  static void before_frame(auto& display) { display.acquire(); }
  static std::optional<Time> before_present(Screen& /*display*/) { return std::nullopt; }
};

/// Sleeps until one interval after the last start, and oversleeps by 50 microseconds.
class Limiter : public Fifo {
 public:
  explicit Limiter(const Trace& trace) : interval_(std::llrint(1e9 / trace.target_fps)) {}

  template <class Model>
  void before_frame(Model& display) {
    display.acquire();
    if (display.now() < wake_) display.sleep_until(wake_ + std::chrono::microseconds{50});
    wake_ = display.now() + interval_;
  }

 private:
  Duration interval_;
  Time wake_{};
};

/// A `FrameLoop` on a driver that the model stands behind. It learns only what Vulkan and Android would tell it.
template <class Model>
class WholeLoop : tools::ModelDriver {
 public:
  void before_frame(Model& model) {
    model_ = &model;
    frame_ = *or_throw(loop_->begin());
  }
  std::optional<Time> before_present(Model& /*model*/) {
    loop_->present(*frame_);
    return desired_;
  }

 protected:
  WholeLoop() = default;
  ~WholeLoop() override { stop(); }

  [[nodiscard]] vkeel::Gpu gpu() { return ModelDriver::gpu(vkeel::FeedbackSource::display_timing); }
  void start(const vkeel::Gpu& gpu, const vkeel::FrameLoopOptions& options) {
    loop_.emplace(gpu, options);
    loop_->attach(window_on(0));
  }
  /// The model has gone by now.
  void stop() {
    model_ = nullptr;
    loop_.reset();
  }

  Model* model_ = nullptr;
  std::optional<vkeel::Frame> frame_;

 private:
  [[nodiscard]] Time time() const override { return (model_ != nullptr ? model_->now() : Time{}) + uptime; }
  void sleep_until(Time until) override { model_->wait(until - uptime, 0); }

  void submit() override {}
  bool wait_for_submit(std::size_t submit, Time until) override {
    if (model_ == nullptr) return true;
    if (model_->finished(submit) == nullptr && until > time()) model_->wait(until - uptime, submit + 1);
    return model_->finished(submit) != nullptr;
  }
  Time timestamp(std::size_t submit, bool is_end) override {
    const Frame& frame = *model_->finished(submit);
    return (is_end ? frame.gpu_end : frame.gpu_start) + uptime;
  }

  VkResult acquire(std::size_t /*display*/, Time /*until*/) override { return model_->acquire(), VK_SUCCESS; }
  void present(std::size_t /*display*/, const Present& frame) override {
    desired_ = frame.desired ? std::optional{*frame.desired - uptime} : std::nullopt;
    presented_ = static_cast<std::size_t>(frame.id);
  }
  [[nodiscard]] Duration refresh_period(std::size_t /*display*/) const override { return model_->period(); }

  /// A frame that was dropped has none.
  std::optional<Record> take_record(std::size_t /*display*/) override {
    reported_ = std::max(reported_, presented_ - std::min<std::size_t>(presented_, 16));
    for (std::size_t index = reported_; index < presented_; ++index) {
      const Frame* frame = model_->reported(index);
      if (frame != nullptr && !frame->dropped) return Record{reported_ = index + 1, *frame->shown + uptime};
    }
    return std::nullopt;
  }

  std::optional<vkeel::FrameLoop> loop_;
  std::optional<Time> desired_;
  std::size_t presented_ = 0;
  std::size_t reported_ = 0;
};

/// With its default settings on a system whose clocks are fixed.
class Vkeel final : public WholeLoop<Display> {
 public:
  /// Unless it is `realistic`, it is told the vsyncs and the deadline, as by Choreographer.
  Vkeel(const Trace& trace, bool realistic) {
    vkeel::Gpu device = gpu();
    if (!realistic) {
      device.system.display_timeline = [this, latch = trace.latch] {
        return vkeel::DisplayTimeline{model_->last_vsync() + uptime, model_->period(), latch};
      };
    }
    start(device, {.target_fps = trace.target_fps});
  }
};

/// With its default settings at API level 35, and a render scale where the scenario has one.
class ClockedVkeel final : public WholeLoop<Clocked> {
 public:
  explicit ClockedVkeel(const Scenario& scenario) {
    services_.headroom = [this] {
      services_.throttles_at = static_cast<float>(model_->throttles_at());
      return model_->headroom();
    };
    services_.on_report = [this](const auto& report) { model_->hint(report.target, report.total, report.gpu); };
    vkeel::Gpu device = gpu();
    services_.offer_to(device.system);
    start(device, {.target_fps = scenario.trace.target_fps, .pacing = {.render_scale = {.least = scenario.min_scale}}});
  }
  ~ClockedVkeel() override { stop(); }

  void before_frame(Clocked& phone) {
    WholeLoop::before_frame(phone);
    phone.set_scale(frame_->render_scale().pixels());
  }

 private:
  tools::ModelServices services_{35};
};

}  // namespace pace
