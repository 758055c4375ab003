// Joins the steps of a frame to a pacer, its feedback and its statistics, for `FrameLoop` and `Swapchain` alike.
// Without a target rate it only reads the clock.
#pragma once

#include <memory>
#include <utility>

#include "../../display/frame_statistics.hpp"
#include "../present_feedback.hpp"
#include "../simulation_pacer.hpp"
#include "busy_meter.hpp"
#include "display_watch.hpp"
#include "stamina_driver.hpp"
#include "swapchain_state.hpp"
#include "thread_share.hpp"
#include "tick_channel.hpp"

namespace vkeel::detail {

/// A frame calls `frame_requested`, `is_due`, `wait_for_start`, `begin`, `submitted`, `before_present` and
/// `after_present`, and may break off after any.
class FramePacing {
 public:
  explicit FramePacing(SwapchainState& swapchain) : swapchain_(swapchain) {}

  [[nodiscard]] double target_fps() const { return target_fps_; }
  [[nodiscard]] const PacingOptions& options() const { return wanted_; }
  [[nodiscard]] const FrameStatistics& statistics() const { return statistics_; }
  void reset_statistics() { statistics_ = {}; }
  [[nodiscard]] RenderScale render_scale() const { return stamina_.stamina().scale(); }
  [[nodiscard]] PacingStatus status() const {
    if (!is_measured_) return {.render_scale = render_scale()};
    return {feedback_.source(),
            pacer_.refresh_period(),
            is_capped_ ? pacer_.interval() : 0,
            pacer_.deadline(),
            is_capped_ ? pacer_.frame_period() : Duration{0},
            best_refresh_rate(),
            presentation() != Presentation::fifo,
            render_scale(),
            stamina_.heat(),
            stamina_.stamina().is_cooling()};
  }

  /// A callback may call this, so the options in use are replaced only between frames.
  void set_options(double target_fps, PacingOptions options) {
    target_fps_ = target_fps > 0 ? target_fps : 0;
    wanted_ = std::move(options);
    has_changed_ = true;
  }

  /// Between frames. They may call for another swapchain.
  void take_options() {
    if (std::exchange(has_changed_, false)) apply_options();
  }

  void announce(const ComingLoad& load) const { stamina_.announce(load); }

  [[nodiscard]] SimulationPacer simulation() {
    if (!ticks_) ticks_ = std::make_shared<TickChannel>(system().clock);
    return SimulationPacer{ticks_};
  }

  /// Until the next frame, for steps that a callback must not break off.
  void mute() { is_muted_ = true; }

  void window_changed() {
    voted_for_ = 0;
    last_present_.reset();
    display_.window_changed();
    stamina_.close_session();
    share_.withdraw();
  }

  /// The application has asked for a frame, perhaps for a tick. What blocks from here on is not its work.
  void frame_requested(const Tick* tick) {
    is_muted_ = false;
    tick_ = tick != nullptr ? std::optional{*tick} : std::nullopt;
    take_options();
    if (!is_measured_) return;
    requested_at_ = time();
    Duration work = requested_at_ - last_present_.value_or(requested_at_) - (share_.waited() - waited_before_);
    // The time until the tick ended went on waiting for it.
    if (tick_) work = smaller(work, requested_at_ - (tick_->start + tick_->work));
    pacer_.worked_between_frames(work);
    last_present_.reset();
    meter_.collect(pacer_);
  }

  /// Right after a wait for the GPU that followed `frame_requested`.
  void waited_for_gpu() {
    if (is_measured_) meter_.collect(pacer_, true);
  }

  [[nodiscard]] bool is_due() const {
    return !is_paced() || !share_.can_yield(requested_at_, pacer_.outlook(requested_at_));
  }

  /// Once the swapchain is ready.
  void wait_for_start() {
    vote();
    if (!is_measured_) return;
    follow_swapchain();
    tell(PacingEvent::waiting, submitted_id_ + 1);
    feedback_.poll(pacer_);
    display_.update(pacer_, options_, swapchain_.window(), tells_period_, time());
    if (presentation() != pacer_.options().presentation) configure_pacer();
    if (is_paced()) stamina_.update(pacer_);
    feedback_.wait(pacer_, Time{});
    const Time latest = share_.latest_start(time(), pacer_.outlook(time()).cpu);
    for (int round = 0; round < most_rounds; ++round) {
      meter_.collect(pacer_);
      feedback_.poll(pacer_);
      const PacerWait wait = pacer_.advise(time());
      if (!wait || swapchain_.tickets().loss() || (wait.gpu_frame == 0 && time() >= latest)) break;
      wait_until(wait.gpu_frame == 0 ? smaller(wait.until, latest) : wait.until);
    }
    take_records();
    if (pacer_.interval() != plan_.interval) tell(PacingEvent::interval_changed, submitted_id_ + 1);
  }

  [[nodiscard]] FramePlan begin() {
    const Time start = time();
    // Below 0 after a paced frame, which is still to be shown.
    const Duration elapsed = std::exchange(has_begun_, true) ? start - plan_.on_screen : Duration{0};
    FramePlan plan{.on_screen = start,
                   .step = elapsed < Duration{0} ? plan_.step : smaller(elapsed, pacer::longest_step)};
    const bool was_measured = std::exchange(last_was_measured_, is_measured_);
    if (tick_) plan = {.on_screen = tick_->on_screen, .step = tick_->step};
    if (!is_measured_) return plan_ = plan;
    meter_.collect(pacer_);
    FramePlan paced = tick_ ? pacer_.begin(start, *tick_) : pacer_.begin(start);
    if (!was_measured && !tick_) paced.step = pacer_.frame_period();  // The pacer has not seen the frames before.
    plan.id = paced.id;
    plan_ = is_capped_ ? paced : plan;
    share_.add_wait(start - requested_at_);
    share_.withdraw();
    waited_before_ = share_.waited();
    tell_simulation();
    tell(PacingEvent::started, plan_.id);
    return plan_;
  }

  template <class Call>
  auto not_as_work(const Call& call) {
    if (!is_measured_) return call();
    const Time before = time();
    auto result = call();
    share_.add_wait(time() - before);
    return result;
  }

  [[nodiscard]] SubmitTimestamps::Commands timer_commands(std::uint32_t slot) {
    if (!is_measured_) return {};
    meter_.collect(pacer_);
    return meter_.timer_commands(slot, options_.gpu_timestamps);
  }

  void submitted(std::uint32_t slot, Ticket ticket) {
    if (!is_measured_) return;
    if (swapchain_.info().generation != 0) follow_swapchain();
    meter_.collect(pacer_);
    const Time submit = time();
    meter_.submitted(plan_.id, slot, ticket, submit);
    advice_ = pacer_.submitted(plan_.id, submit, share_.waited() - waited_before_);
    submitted_id_ = plan_.id;
  }

  [[nodiscard]] const void* before_present(const void* next) {
    if (!is_measured_) return next;
    presenting_at_ = time();
    if (advice_.first) {
      meter_.wait_for(pacer_, advice_.first.gpu_frame, advice_.first.until);
      advice_ = pacer_.advise_present(plan_.id, time());
    }
    feedback_.poll(pacer_);
    advice_.not_before = smaller(advice_.not_before, share_.latest_start(time(), {}));
    const Time earliest = feedback_.earliest_present(advice_);
    for (int round = 0; round < most_rounds && time() < earliest; ++round) wait_until(earliest);
    const void* linked = feedback_.before_present(pacer_, plan_.id, advice_, next);
    // If the callback throws, the frame is presented later and without it.
    const bool was_muted = std::exchange(is_muted_, true);
    if (options_.on_event && !was_muted) options_.on_event(PacingEvent::presenting, plan_.id, time());
    is_muted_ = was_muted;
    return linked;
  }

  void after_present(bool shown) {
    if (!is_measured_) return;
    if (shown) {
      feedback_.presented(plan_.id);
    } else {
      pacer_.dropped(plan_.id);
      if (!swapchain_.is_in_order()) feedback_.detach();
    }
    const Time now = time();
    last_present_ = now;
    share_.add_wait(now - std::exchange(presenting_at_, std::nullopt).value_or(now));
    waited_before_ = share_.waited();
    if (is_paced()) share_.announce(pacer_.outlook(now));
    tell_simulation();
    tell(PacingEvent::presented, plan_.id);
  }

 private:
  /// Each round of a wait but the last ends on news of one of the few frames that are under way.
  static constexpr int most_rounds = 32;

  [[nodiscard]] const SystemFacts& system() const { return swapchain_.gpu().system; }
  [[nodiscard]] Time time() const { return now(system().clock); }
  [[nodiscard]] bool is_paced() const { return is_capped_ && options_.mode != PacingMode::off; }
  void tell(PacingEvent event, std::uint64_t id) const {
    if (options_.on_event && !is_muted_) options_.on_event(event, id, time());
  }
  void tell_simulation() const {
    if (ticks_ && tick_) ticks_->publish(is_paced() ? pacer_.outlook(time()) : PacerOutlook{}, tick_->id);
  }

  /// Or until there is news.
  void wait_until(Time until) {
    if (!meter_.wait(pacer_, until)) feedback_.wait(pacer_, until);
  }

  [[nodiscard]] Presentation presentation() const {
    const vk::PresentModeKHR mode = swapchain_.info().present_mode;
    if (mode == vk::PresentModeKHR::eImmediate) return Presentation::immediate;
    if (mode != vk::PresentModeKHR::eFifo && mode != vk::PresentModeKHR::eFifoRelaxed) return Presentation::mailbox;
    return options_.variable_refresh || feedback_.has_variable_refresh() ? Presentation::variable_refresh
                                                                         : Presentation::fifo;
  }

  /// A display that has slowed for the vote would speed up for another. One that is slower than the vote is capped.
  [[nodiscard]] double best_refresh_rate() const {
    if (!pacer_.knows_refresh_period()) return 0;
    const bool follows_vote = voted_for_ > 0 && pacer_.reported_period() > Duration{0} &&
                              pacer_.refresh_period() <= scaled(period_of(voted_for_, {}), pacer::slowest_by);
    return ratio(seconds(1),
                 follows_vote ? smaller(pacer_.reported_period(), pacer_.refresh_period()) : pacer_.refresh_period());
  }

  void apply_options() {
    options_ = wanted_;
    capped_at_ = target_fps_;
    is_capped_ = target_fps_ > 0;
    const bool was_measured = std::exchange(is_measured_, is_capped_ || options_.measure_uncapped);
    stamina_.configure(options_, is_paced());
    if (!is_paced()) share_.withdraw();
    if (!is_paced() && ticks_) ticks_->publish({}, 0);
    if (!is_measured_) return;
    if (!is_paced()) pacer_.set_limits({});
    configure_pacer();
    display_.look_again();
    if (!was_measured) pacer_.restart();
    if (std::exchange(sources_, options_.sources) == options_.sources) return;
    generation_ = 0;
    swapchain_.set_more_flags([this](vk::SurfaceKHR surface, bool allowed) {
      feedback_ = PresentFeedback{swapchain_.gpu(), allowed ? *sources_ : FeedbackSources{false, false, false}};
      return feedback_.choose(surface);
    });
  }

  void configure_pacer() {
    pacer_.set_options({is_capped_ ? options_.mode : PacingMode::off, is_capped_ ? capped_at_ : match_display,
                        options_.slowest_fps, options_.margin,
                        options_.fixed_clocks.value_or(!system().scales_clocks()), presentation()});
  }

  void follow_swapchain() {
    const SwapchainInfo& swapchain = swapchain_.info();
    if (generation_ == swapchain.generation && mode_ == swapchain.present_mode) return;
    generation_ = swapchain.generation;
    mode_ = swapchain.present_mode;
    feedback_.attach(swapchain.handle, swapchain.present_mode);
    tells_period_ = feedback_.tells_refresh_period();
    meter_.collect(pacer_);
    pacer_.restart();
    display_.look_again();
    if (std::exchange(logged_source_, feedback_.source()) != feedback_.source()) {
      log(swapchain_.gpu().log, Severity::info, {"pacing_source", to_string(feedback_.source())},
          {"pacing by ", to_string(feedback_.source())});
    }
  }

  /// The target, and not the rate that is reached: a display that slowed down with the game would keep it slow.
  void vote() {
    const double rate = is_paced() && options_.request_frame_rate && capped_at_ < match_display ? capped_at_ : 0;
    const Window& window = swapchain_.window();
    if (std::exchange(voted_for_, rate) != rate && window.request_frame_rate) window.request_frame_rate(rate);
  }

  void take_records() {
    while (const std::optional<FrameRecord> record = pacer_.take_record()) {
      statistics_.add(*record);
      if (record->late()) display_.ask_soon();
      if (options_.on_frame) options_.on_frame(*record);
    }
  }

  SwapchainState& swapchain_;
  double target_fps_ = 0;
  PacingOptions wanted_;
  double capped_at_ = 0;  ///< These two are what is in use of the two above.
  PacingOptions options_;
  bool has_begun_ = false;
  bool last_was_measured_ = false;
  bool is_muted_ = false;
  bool has_changed_ = false;  ///< The options, which must not change under a frame.
  bool is_capped_ = false;
  bool is_measured_ = false;
  bool tells_period_ = false;  ///< The last swapchain's source did.
  std::optional<FeedbackSources> sources_;

  Pacer pacer_;
  PresentFeedback feedback_{swapchain_.gpu()};
  BusyMeter meter_{swapchain_.gpu(), swapchain_.tickets()};
  DisplayWatch display_{system()};
  StaminaDriver stamina_{system()};
  ThreadShare share_;
  std::shared_ptr<TickChannel> ticks_;
  FrameStatistics statistics_;

  std::uint64_t generation_ = 0;
  vk::PresentModeKHR mode_{};
  std::optional<Tick> tick_;
  FramePlan plan_;
  PresentAdvice advice_;
  std::uint64_t submitted_id_ = 0;
  Time requested_at_{};
  std::optional<Time> presenting_at_;
  std::optional<Time> last_present_;
  Duration waited_before_{};  ///< The thread's waits before this frame began, or before the last was presented.
  double voted_for_ = 0;
  std::optional<FeedbackSource> logged_source_;
};

}  // namespace vkeel::detail
