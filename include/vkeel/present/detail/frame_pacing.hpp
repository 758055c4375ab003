// Joins a `FrameLoop`'s steps to a pacer, its feedback and its statistics. Without a target rate it only reads the
// clock.
#pragma once

#include <memory>
#include <utility>

#include "../../display/frame_statistics.hpp"
#include "../present_feedback.hpp"
#include "busy_meter.hpp"
#include "swapchain_state.hpp"

namespace vkeel::detail {

class FramePacing {
 public:
  explicit FramePacing(SwapchainState& swapchain) : swapchain_(swapchain) {}

  [[nodiscard]] double target_fps() const { return target_fps_; }
  [[nodiscard]] const PacingOptions& options() const { return wanted_; }
  [[nodiscard]] const FrameStatistics& statistics() const { return statistics_; }
  void reset_statistics() { statistics_ = {}; }
  [[nodiscard]] PacingStatus status() const {
    if (!is_paced_) return {};
    return {feedback_.source(), pacer_.refresh_period(), pacer_.interval(), pacer_.deadline()};
  }

  /// A callback may call this, so the options in use are replaced only between frames.
  void set_options(double target_fps, PacingOptions options) {
    target_fps_ = target_fps > 0 ? target_fps : 0;
    wanted_ = std::move(options);
    has_changed_ = true;
  }

  /// Until the next frame, for steps that a callback must not break off.
  void mute() { is_muted_ = true; }

  void window_changed() {
    voted_for_ = 0;
    last_present_.reset();
  }

  /// The application has asked for a frame. What blocks from here on is not its work.
  void frame_requested() {
    is_muted_ = false;
    if (std::exchange(has_changed_, false)) apply_options();
    if (!is_paced_) return;
    pacer_.worked_between_frames(last_present_ ? time() - *last_present_ : Duration{0});
    last_present_.reset();
  }

  /// Once the swapchain is ready.
  [[nodiscard]] FramePlan wait_for_start() {
    vote();
    if (!is_paced_) {
      const Time start = time();
      const Duration step = start - plan_.on_screen;  // Below 0 after a paced frame, which is still to be shown.
      return plan_ = {.on_screen = start, .step = step >= Duration{0} && step <= ms(100) ? step : plan_.step};
    }
    if (swapchain_.info().generation != generation_) follow_swapchain();
    tell(PacingEvent::waiting, submitted_id_ + 1);
    feedback_.wait(pacer_, Time{});
    // Each round but the last ends on news of one of the few frames that are under way.
    for (int round = 0; round < 32; ++round) {
      meter_.collect(pacer_);
      feedback_.poll(pacer_);
      const PacerWait wait = pacer_.advise(time());
      if (!wait || swapchain_.tickets().loss()) break;
      if (!meter_.wait(pacer_, wait.until)) feedback_.wait(pacer_, wait.until);
    }
    take_records();
    if (pacer_.interval() != plan_.interval) tell(PacingEvent::interval_changed, submitted_id_ + 1);
    blocked_ = {};
    plan_ = pacer_.begin(time());
    tell(PacingEvent::started, plan_.id);
    return plan_;
  }

  template <class Call>
  auto not_as_work(const Call& call) {
    if (!is_paced_) return call();
    const Time before = time();
    auto result = call();
    blocked_ += time() - before;
    return result;
  }

  [[nodiscard]] SubmitTimestamps::Commands timer_commands(std::uint32_t slot) {
    if (!is_paced_) return {};
    meter_.collect(pacer_);
    return meter_.timer_commands(slot, options_.gpu_timestamps);
  }

  void submitted(std::uint32_t slot, Ticket ticket) {
    if (!is_paced_) return;
    const Time submit = time();
    meter_.submitted(plan_.id, slot, ticket, submit);
    advice_ = pacer_.submitted(plan_.id, submit, blocked_);
    submitted_id_ = plan_.id;
  }

  [[nodiscard]] const void* before_present(const void* next) {
    if (!is_paced_) return next;
    feedback_.poll(pacer_);
    const void* linked = feedback_.before_present(pacer_, plan_.id, advice_, next);
    // If the callback throws, the frame is presented later and without it.
    const bool was_muted = std::exchange(is_muted_, true);
    if (options_.on_event && !was_muted) options_.on_event(PacingEvent::presenting, plan_.id, time());
    is_muted_ = was_muted;
    return linked;
  }

  void after_present(bool shown) {
    if (!is_paced_) return;
    if (shown) {
      feedback_.presented(plan_.id);
    } else {
      pacer_.dropped(plan_.id);
      if (!swapchain_.is_in_order()) feedback_.detach();
    }
    last_present_ = time();
    tell(PacingEvent::presented, plan_.id);
  }

 private:
  [[nodiscard]] Time time() const { return now(swapchain_.gpu().system.clock); }
  void tell(PacingEvent event, std::uint64_t id) const {
    if (options_.on_event && !is_muted_) options_.on_event(event, id, time());
  }

  void apply_options() {
    options_ = wanted_;
    const bool was_paced = std::exchange(is_paced_, target_fps_ > 0);
    if (!is_paced_) return;
    pacer_.set_options({options_.mode, target_fps_, options_.slowest_fps, options_.margin});
    if (!was_paced) pacer_.restart();
    if (!was_paced || sources_ != options_.sources) {
      sources_ = options_.sources;
      swapchain_.set_more_flags([this](vk::SurfaceKHR surface, bool allowed) {
        feedback_ = PresentFeedback{swapchain_.gpu(), allowed ? sources_ : FeedbackSources{false, false, false}};
        return feedback_.choose(surface);
      });
    } else {
      give_refresh_rate();
    }
  }

  void follow_swapchain() {
    const SwapchainInfo& swapchain = swapchain_.info();
    generation_ = swapchain.generation;
    feedback_.attach(swapchain.handle, swapchain.present_mode);
    tells_period_ = feedback_.tells_refresh_period();
    meter_.collect(pacer_);
    pacer_.restart();
    give_refresh_rate();
    if (std::exchange(logged_source_, feedback_.source()) != feedback_.source()) {
      log(swapchain_.gpu().log, Severity::info, {"pacing_source", to_string(feedback_.source())},
          {"pacing by ", to_string(feedback_.source())});
    }
  }

  void give_refresh_rate() {
    if (tells_period_) return;
    Duration period = period_of(options_.refresh_rate, Duration{0});
    if (period == Duration{0} && feedback_.source() == FeedbackSource::clock) {
      const Duration target = period_of(target_fps_, {});
      period = larger(target / (target / VsyncGrid::longest_period + 1), VsyncGrid::shortest_period);
    }
    pacer_.set_refresh_period(period, time());
  }

  /// The target, and not the rate that is reached: a display that slowed down with the game would keep it slow.
  void vote() {
    const bool wanted = is_paced_ && options_.request_frame_rate && options_.mode != PacingMode::off;
    const double rate = wanted ? target_fps_ : 0;
    const Window& window = swapchain_.window();
    if (std::exchange(voted_for_, rate) != rate && window.request_frame_rate) window.request_frame_rate(rate);
  }

  void take_records() {
    while (const std::optional<FrameRecord> record = pacer_.take_record()) {
      statistics_.add(*record);
      if (options_.on_frame) options_.on_frame(*record);
    }
  }

  SwapchainState& swapchain_;
  double target_fps_ = 0;
  PacingOptions wanted_;
  PacingOptions options_;
  bool is_muted_ = false;
  bool has_changed_ = false;  ///< The options, which must not change under a frame.
  bool is_paced_ = false;
  bool tells_period_ = false;  ///< The last swapchain's source did.
  FeedbackSources sources_;

  Pacer pacer_;
  PresentFeedback feedback_{swapchain_.gpu()};
  BusyMeter meter_{swapchain_.gpu(), swapchain_.tickets()};
  FrameStatistics statistics_;

  std::uint64_t generation_ = 0;
  FramePlan plan_;
  PresentAdvice advice_;
  std::uint64_t submitted_id_ = 0;
  Duration blocked_{};
  std::optional<Time> last_present_;
  double voted_for_ = 0;
  std::optional<FeedbackSource> logged_source_;
};

}  // namespace vkeel::detail
