// When to ask the surface whether it has changed, and when to try again with one that takes no frames.
//
// The surface is queried after VK_SUBOPTIMAL_KHR, for 30 frames after `notify()` or a new swapchain, every
// `poll_interval` frames, and when `Window::size` changes on a surface with no size of its own, as on Wayland.
// A window that is gone is retried after 1, 2, 4... skipped frames, at least four times a second, and at once after
// `attach`, `notify()` or new options. A hidden window gets a trial frame after 2, 4, 8... skips, at least every 8 s.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

#include "../../core/time.hpp"

namespace vkeel::detail {

class SurfaceState {
 public:
  enum class State : unsigned char {
    healthy,   ///< It is asked now and then.
    watching,  ///< It is asked in each frame, for a while after a sign of change.
    gone,      ///< The window gives no surface. Each try costs Android two errors in its log.
    hidden,    ///< Presents would block. One that is shown again may wait for a frame, so now and then one is tried.
  };

  /// Android's size and transform can trail a resize callback, and each other, by some frames.
  static constexpr std::uint32_t frames_after_a_change = 30;

  [[nodiscard]] State state() const { return state_; }

  /// Any thread.
  void notify() { is_notified_.store(true, std::memory_order_relaxed); }
  [[nodiscard]] bool take_notice() {
    if (!is_notified_.load(std::memory_order_relaxed)) return false;
    is_notified_.store(false, std::memory_order_relaxed);
    watch(frames_after_a_change);
    return true;
  }

  /// Has the surface asked in at least so many more frames, and one that is gone tried at once.
  void watch(std::uint32_t frames = 1) {
    if (state_ == State::healthy) state_ = State::watching;
    if (state_ == State::gone) reset_backoff();
    if (frames > frames_to_watch_) frames_to_watch_ = frames;
  }

  /// Call it once a frame, while the surface takes frames.
  [[nodiscard]] bool is_query_due(std::uint32_t poll_interval) {
    if (state_ == State::healthy && (poll_interval == 0 || ++frames_since_query_ < poll_interval)) return false;
    if (state_ == State::watching && --frames_to_watch_ == 0) state_ = State::healthy;
    frames_since_query_ = 0;
    return true;
  }

  /// Enters `gone` or `hidden`. The gap until the next try doubles, counted in skipped frames.
  void back_off(State state, Time now) {
    const std::uint64_t first_gap = state == State::gone ? 1 : 2;
    if (skipped_ >= gap_) gap_ = gap_ > 0 ? 2 * gap_ : first_gap;
    state_ = state;
    skipped_ = 0;
    failed_at_ = now;
  }

  /// Call it once a frame, while the surface is gone or hidden.
  [[nodiscard]] bool is_retry_due(Time now) {
    const Duration longest_gap = state_ == State::gone ? std::chrono::milliseconds{250} : std::chrono::seconds{8};
    return ++skipped_ >= gap_ || now - failed_at_ >= longest_gap;
  }

  /// Leaves `gone` or `hidden`. A hidden window keeps its gap, until it has shown that it takes frames.
  void resume() {
    if (state_ == State::gone) reset_backoff();
    state_ = frames_to_watch_ > 0 ? State::watching : State::healthy;
  }
  void reset_backoff() { gap_ = skipped_ = 0; }

  /// One of the last few waits for an image timed out.
  [[nodiscard]] bool is_timing_out() const { return doubts_ > 0; }
  void got_image() {
    starved_since_.reset();
    if (doubts_ == 1) patience_ = first_patience;
    if (doubts_ > 0) --doubts_;
  }
  /// True if the swapchain should be replaced. A covered window starves too, so each try waits twice as long.
  [[nodiscard]] bool timed_out(Time now) {
    doubts_ = more_than_images;
    if (!starved_since_) starved_since_ = now;
    if (now - *starved_since_ < patience_) return false;
    starved_since_ = now;
    patience_ *= 2;
    return true;
  }

 private:
  static constexpr Duration first_patience = std::chrono::seconds{1};
  static constexpr int more_than_images = 8;

  std::atomic<bool> is_notified_{false};
  State state_ = State::healthy;
  std::uint32_t frames_to_watch_ = 0;
  std::uint32_t frames_since_query_ = 0;
  std::uint64_t gap_ = 0;
  std::uint64_t skipped_ = 0;
  Time failed_at_{};
  int doubts_ = 0;
  std::optional<Time> starved_since_;
  Duration patience_ = first_patience;
};

}  // namespace vkeel::detail
