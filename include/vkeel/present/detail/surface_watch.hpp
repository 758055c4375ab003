// When to ask the surface whether it has changed: after a result code, after the application's notice, and now and
// then.
#pragma once

#include <atomic>
#include <cstdint>

namespace vkeel::detail {

class SurfaceWatch {
 public:
  /// Android's size and transform can trail a resize callback, and each other, by some frames.
  static constexpr std::uint32_t frames_after_a_change = 30;

  /// Any thread.
  void notify() { notified_.store(true, std::memory_order_relaxed); }
  [[nodiscard]] bool take_notice() {
    if (!notified_.load(std::memory_order_relaxed)) return false;
    notified_.store(false, std::memory_order_relaxed);
    frames_to_watch_ = frames_after_a_change;
    return true;
  }

  void rebuilt() {
    frames_to_watch_ = frames_after_a_change;
    suboptimal_ = false;
  }
  void look_next_time() { frames_to_watch_ += frames_to_watch_ == 0 ? 1 : 0; }

  /// Without pre-rotation every present on a turned display is suboptimal, so only a change of the result is news.
  void presented(bool suboptimal, bool pre_rotating) {
    if (suboptimal != suboptimal_ || (suboptimal && pre_rotating)) look_next_time();
    suboptimal_ = suboptimal;
  }

  /// Call it once a frame.
  [[nodiscard]] bool due(std::uint32_t poll_interval) {
    if (frames_to_watch_ != 0) {
      --frames_to_watch_;
    } else if (poll_interval == 0 || ++frames_since_look_ < poll_interval) {
      return false;
    }
    frames_since_look_ = 0;
    return true;
  }

 private:
  std::atomic<bool> notified_{false};
  std::uint32_t frames_to_watch_ = 0;
  std::uint32_t frames_since_look_ = 0;
  bool suboptimal_ = false;
};

}  // namespace vkeel::detail
