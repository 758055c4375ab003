// A model of an Android display on a virtual clock. docs/pacing-model.md has the results.
//
// The display has three images, and latches in FIFO order `latch_ms` before each vsync (6 ms in the published traces).
// There is one GPU queue, and feedback arrives four frames late. Clocks are fixed, and the pacer is told so. The model
// omits scheduler jitter, and panels that change their rate on request.
#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>
#include <vkeel/core/time.hpp>

namespace pace {

using vkeel::Duration;
using vkeel::Time;

/// The model's clock starts at 0. The library's does not, as no real one does.
inline constexpr Duration uptime{777'314'159'265'358};

struct Work {
  Duration cpu;
  Duration gpu;
};

struct Trace {
  struct Rate {
    Time from;
    Duration period;
  };

  std::string name;
  std::vector<Rate> rates;  ///< In order, and the first is from time 0.
  double target_fps = 60;
  Duration latch{};
  std::vector<Work> work;
};

struct Frame {
  Time start;
  Time submitted;
  Time gpu_start;
  Time gpu_end;
  std::optional<Time> desired{};
  std::optional<Time> shown{};
  bool dropped = false;
};

/// The frames, the queue and the compositor's latches. What moves the clock is left to `Display` and `Clocked`.
class Screen {
 public:
  [[nodiscard]] Time now() const { return now_; }
  [[nodiscard]] Time last_vsync() const { return *std::prev(std::ranges::upper_bound(vsyncs_, now_)); }
  [[nodiscard]] Duration period() const { return period_at(last_vsync()); }

  /// Null until the GPU has finished it.
  [[nodiscard]] const Frame* finished(std::size_t frame) const {
    return frame < presented_ && frames_[frame].gpu_end <= now_ ? &frames_[frame] : nullptr;
  }
  /// Null until it is dropped or on screen, and four more frames are presented.
  [[nodiscard]] const Frame* reported(std::size_t frame) const {
    if (frame + feedback_lag >= presented_) return nullptr;
    const Frame& past = frames_[frame];
    return past.dropped || (past.shown && *past.shown <= now_) ? &past : nullptr;
  }

 protected:
  static constexpr std::size_t feedback_lag = 4;

  explicit Screen(const Trace& trace) : trace_(trace), vsyncs_{Time{}, Time{period_at({})}} {}

  [[nodiscard]] Time next_latch() const { return vsyncs_.back() - trace_.latch; }
  [[nodiscard]] bool is_queued() const { return queue_front_ < presented_; }

  void latch() {
    const Time vsync = vsyncs_.back();
    const auto is_due = [&](std::size_t index) {
      return index < presented_ && frames_[index].gpu_end <= next_latch() &&
             frames_[index].desired.value_or(Time{}) < vsync;
    };
    if (is_due(queue_front_)) {
      for (; is_due(queue_front_ + 1) && frames_[queue_front_].desired && frames_[queue_front_ + 1].desired;
           ++free_images_) {
        frames_[queue_front_++].dropped = true;
      }
      frames_[queue_front_++].shown = vsync;
      free_images_ += std::exchange(screen_in_use_, true) ? 1 : 0;
    }
    skip_latch();
  }

  void skip_latch() {
    vsyncs_.push_back(vsyncs_.back() + period_at(vsyncs_.back()));
    ++latches_;
    while (vsyncs_[1] <= now_ && vsyncs_.size() > 2) vsyncs_.pop_front();
  }

  const Trace& trace_;
  Time now_{};
  std::vector<Frame> frames_;
  std::size_t presented_ = 0;
  std::uint64_t latches_ = 0;
  int free_images_ = 3;

 private:
  [[nodiscard]] Duration period_at(Time time) const {
    return std::prev(std::ranges::upper_bound(trace_.rates, time, {}, &Trace::Rate::from))->period;
  }

  std::deque<Time> vsyncs_;  ///< From one that has passed to the next that is to be latched.
  std::size_t queue_front_ = 0;
  bool screen_in_use_ = false;
};

/// With fixed clocks. A policy may use the public functions and nothing else.
class Display : public Screen {
 public:
  explicit Display(const Trace& trace, bool wakes_late = false) : Screen(trace), wakes_late_(wakes_late) {}

  void sleep_until(Time time) {
    while (next_latch() <= time) latch();
    now_ = std::max(now_, time);
  }
  /// Until then, or until the GPU has finished so many frames, if that is not 0. It may wake 0 to 1 ms late.
  void wait(Time time, std::uint64_t gpu_frames) {
    if (gpu_frames != 0) time = std::min(time, frames_[static_cast<std::size_t>(gpu_frames - 1)].gpu_end);
    sleep_until(std::max(time, now_) + Duration{wakes_late_ ? random_() % 1'000'001 : 0});
  }
  void acquire() {
    while (free_images_ == 0) sleep_until(next_latch());
    --free_images_;
  }

  /// The policy has `before_frame(display)`, which must `acquire`, and `before_present(display)`, which gives the
  /// desired time.
  template <class Policy>
  std::vector<Frame> run(Policy& policy) && {
    frames_.reserve(trace_.work.size());
    for (const Work& work : trace_.work) {
      policy.before_frame(*this);
      const Time start = now_;
      sleep_until(start + work.cpu);
      const Time gpu_start = frames_.empty() ? now_ : std::max(now_, frames_.back().gpu_end);
      Frame& frame = frames_.emplace_back(Frame{start, now_, gpu_start, gpu_start + work.gpu});
      frame.desired = policy.before_present(*this);
      ++presented_;
    }
    while (is_queued()) sleep_until(next_latch());
    return std::move(frames_);
  }

 private:
  bool wakes_late_;
  std::mt19937 random_{1};
};

}  // namespace pace
