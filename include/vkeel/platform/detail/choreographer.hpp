// Android's Choreographer, with no JNI and no thread of its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "ndk_function.hpp"

namespace vkeel::detail {

/// Its callbacks come through the looper of the thread that made it, and on any other it tells nothing. A thread with
/// no looper gets one, which this polls. One that the application made is left for the application to poll.
class Choreographer {
 public:
  explicit Choreographer(const SystemFacts& system) {
    const bool has_timelines =
        find_ndk_function(system, "AChoreographer_postVsyncCallback", post_) &&
        find_ndk_function(system, "AChoreographerFrameCallbackData_getFrameTimelinesLength", thread_->length) &&
        find_ndk_function(system, "AChoreographerFrameCallbackData_getFrameTimelineExpectedPresentationTimeNanos",
                          thread_->vsync) &&
        find_ndk_function(system, "AChoreographerFrameCallbackData_getFrameTimelineDeadlineNanos", thread_->deadline);
    if (!has_timelines) {
      post_ = nullptr;
      find_ndk_function(system, "AChoreographer_registerRefreshRateCallback", listen_);
      find_ndk_function(system, "AChoreographer_postFrameCallback", post_frame_);
    }
    if (!find_ndk_function(system, "AChoreographer_getInstance", instance_) ||
        !find_ndk_function(system, "ALooper_forThread", looper_) ||
        !find_ndk_function(system, "ALooper_prepare", prepare_) ||
        !find_ndk_function(system, "ALooper_pollOnce", poll_))
      thread_ = nullptr;
  }

  /// From API level 33, a new one twice a second.
  [[nodiscard]] std::optional<DisplayTimeline> timeline(Time now) {
    if (post_ == nullptr || (!is_posted_ && now < next_post_) || !open()) return std::nullopt;
    if (is_posted_) {
      poll();
      is_posted_ = answers_ == thread_->answers;
      return is_posted_ ? std::nullopt : thread_->timeline;
    }
    answers_ = thread_->answers;
    post_(instance_(), take_timelines, nullptr);
    is_posted_ = true;
    next_post_ = eager_posts_ > 0 ? now : now + between_posts;
    eager_posts_ -= eager_posts_ > 0 ? 1 : 0;
    return std::nullopt;
  }
  /// When the last may be out of date, or will be within a few frames.
  void ask_soon() {
    next_post_ = {};
    eager_posts_ = 3;
  }

  /// Before API level 33: when the system last woke applications for a frame, if that is news.
  [[nodiscard]] std::optional<Time> frame_callback(Time now) {
    if (post_frame_ == nullptr || !open()) return std::nullopt;
    poll();
    if (is_posted_ && answers_ == thread_->answers) return std::nullopt;
    answers_ = thread_->answers;
    post_frame_(instance_(), take_frame_time, nullptr);
    if (!std::exchange(is_posted_, true)) return std::nullopt;
    // A `long` may have only the low 32 bits, which are enough for the two seconds around now.
    return now - Duration{static_cast<std::int32_t>(static_cast<std::uint32_t>(now.time_since_epoch().count()) -
                                                    thread_->frame_time)};
  }

  /// On API levels 30 to 32, and otherwise 0. It is the panel's, as Vulkan's is, and asking makes the system attach the
  /// thread to the Java VM, so ask only where nothing else tells.
  [[nodiscard]] Duration refresh_period() {
    if (listen_ == nullptr || !open()) return {};
    if (!std::exchange(thread_->listens, true))
      listen_(instance_(), [](std::int64_t period, void*) { thread().period = Duration{period}; }, nullptr);
    poll();
    return thread_->period;
  }

 private:
  static constexpr Duration between_posts = std::chrono::milliseconds{500};
  static constexpr int allow_non_callbacks = 1;

  /// A callback cannot be taken back, so what it writes to lasts as long as its thread.
  struct Thread {
    std::size_t (*length)(const void*);
    std::int64_t (*vsync)(const void*, std::size_t);
    std::int64_t (*deadline)(const void*, std::size_t);
    std::optional<DisplayTimeline> timeline;
    std::uint64_t answers;
    Duration period;
    std::uint32_t frame_time;
    bool listens;
    bool owns_looper;
  };

  static Thread& thread() {
    thread_local Thread only{};
    return only;
  }

  static void take_timelines(const void* all, void* /*data*/) {
    Thread& own = thread();
    ++own.answers;
    own.timeline.reset();
    if (own.length == nullptr || own.length(all) < 2) return;
    const Duration first{own.vsync(all, 0)};
    own.timeline = {Time{first}, Duration{own.vsync(all, 1)} - first, first - Duration{own.deadline(all, 0)}};
  }

  static void take_frame_time(long time, void* /*data*/) {
    ++thread().answers;
    thread().frame_time = static_cast<std::uint32_t>(time);
  }

  bool open() {
    if (thread_ != &thread()) return false;
    if (looper_() == nullptr) thread_->owns_looper = prepare_(allow_non_callbacks) != nullptr;
    return instance_() != nullptr;
  }
  void poll() const {
    if (thread_->owns_looper) poll_(0, nullptr, nullptr, nullptr);
  }

  Thread* thread_ = &thread();
  void* (*instance_)() = nullptr;
  void (*post_)(void*, void (*)(const void*, void*), void*) = nullptr;
  void (*post_frame_)(void*, void (*)(long, void*), void*) = nullptr;
  void (*listen_)(void*, void (*)(std::int64_t, void*), void*) = nullptr;
  void* (*looper_)() = nullptr;
  void* (*prepare_)(int) = nullptr;
  int (*poll_)(int, int*, int*, void**) = nullptr;
  std::uint64_t answers_ = 0;
  Time next_post_{};
  int eager_posts_ = 0;
  bool is_posted_ = false;
};

}  // namespace vkeel::detail
