// Android's Choreographer and frame-rate votes, for the timed driver's first display.
#pragma once

#include <cmath>

#include "../../tools/common/model_services.hpp"
#include "timed_driver.hpp"

namespace test {

/// One at a time. vkeel remembers a thread's looper, so use each on threads of its own.
class TimedAndroid : public tools::ModelServices {
 public:
  vkeel::Duration wakes_before_vsync{};  ///< When a frame callback comes.
  double vote = 0;

  TimedAndroid(TimedDriver& driver, int level) : ModelServices(level), driver_(driver) {
    self = this;
    add_choreographer();
  }

  [[nodiscard]] vkeel::Gpu gpu() {
    vkeel::Gpu gpu =
        driver_.gpu(api_level >= 26 ? vkeel::FeedbackSource::display_timing : vkeel::FeedbackSource::clock);
    offer_to(gpu.system);
    return gpu;
  }

  [[nodiscard]] vkeel::Window window(TimedDisplay display) {
    display.is_android = display.throttles = true;
    vkeel::Window window = driver_.window(std::move(display));
    window.request_frame_rate = [this](double rate) {
      vote = rate;
      choose_stride();
    };
    choose_stride();
    return window;
  }

  /// From level 34 a vote that divides the panel's rate is a cap, and from 35 no vote is one for 60.
  void choose_stride() {
    const double rate = vote == 0 && api_level >= 35 ? 60 : vote;
    const double refreshes =
        api_level >= 34 && rate >= 30 ? 1e9 / rate / static_cast<double>(display().period.count()) : 1;
    display().stride =
        std::abs(refreshes - std::round(refreshes)) < 0.02 ? std::max(static_cast<int>(std::lround(refreshes)), 1) : 1;
  }

 private:
  struct Posted {
    std::thread::id thread;
    vkeel::Time due;
    std::function<void(vkeel::Time woke)> call;
  };

  static inline TimedAndroid* self = nullptr;
  static inline thread_local bool has_looper = false;

  static TimedDisplay& display() { return self->driver_.displays.front(); }
  static vkeel::Time now() { return self->driver_.now; }
  static std::int64_t count_of(vkeel::Time time) { return time.time_since_epoch().count(); }
  static vkeel::Time wake_up_after(vkeel::Time time) {
    return display().refresh_from(time + self->wakes_before_vsync + vkeel::Duration{1}) - self->wakes_before_vsync;
  }
  static vkeel::Time vsync_of(const void* woke, std::size_t timeline) {
    const auto later = static_cast<int>(timeline) * display().stride * display().period;
    return display().refresh_from(*static_cast<const vkeel::Time*>(woke) + display().latch) + later;
  }
  static void post(std::function<void(vkeel::Time)> call) {
    self->posted_.push_back({std::this_thread::get_id(), wake_up_after(now()), std::move(call)});
  }

  static int poll() {
    const vkeel::Time latest = wake_up_after(now()) - display().stride * display().period;
    for (Posted& each : std::exchange(self->posted_, {})) {
      const bool is_due = each.thread == std::this_thread::get_id() && each.due <= now();
      is_due ? each.call(latest) : self->posted_.push_back(std::move(each));
    }
    if (self->listener_ && std::exchange(self->told_, display().period) != display().period)
      self->listener_(display().period.count(), nullptr);
    return 0;
  }

  void add_choreographer() {
    add(24, "ALooper_forThread", []() -> void* { return has_looper ? self : nullptr; });
    add(24, "ALooper_prepare", [](int) -> void* { return has_looper = true, self; });
    add(24, "ALooper_pollOnce", [](int, int*, int*, void**) { return poll(); });
    add(24, "AChoreographer_getInstance", []() -> void* { return self; });
    add(24, "AChoreographer_postFrameCallback", [](void*, void (*callback)(long, void*), void* data) {
      // As on a 32-bit phone.
      post([=](vkeel::Time woke) { callback(static_cast<std::int32_t>(count_of(woke)), data); });
    });
    add(30, "AChoreographer_registerRefreshRateCallback",
        [](void*, void (*callback)(std::int64_t, void*), void*) { self->listener_ = callback; });
    add(33, "AChoreographer_postVsyncCallback", [](void*, void (*callback)(const void*, void*), void* data) {
      post([=](vkeel::Time woke) { callback(&woke, data); });
    });
    add(33, "AChoreographerFrameCallbackData_getFrameTimelinesLength", [](const void*) { return std::size_t{3}; });
    add(33, "AChoreographerFrameCallbackData_getFrameTimelineExpectedPresentationTimeNanos",
        [](const void* woke, std::size_t timeline) { return count_of(vsync_of(woke, timeline)); });
    add(33, "AChoreographerFrameCallbackData_getFrameTimelineDeadlineNanos",
        [](const void* woke, std::size_t timeline) { return count_of(vsync_of(woke, timeline) - display().latch); });
  }

  TimedDriver& driver_;
  std::vector<Posted> posted_;
  void (*listener_)(std::int64_t, void*) = nullptr;
  vkeel::Duration told_{};
};

}  // namespace test
