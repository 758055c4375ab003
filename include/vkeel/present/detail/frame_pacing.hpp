// Joins the steps of a frame to a pacer, its feedback and its statistics. Without a target rate it only reads the
// clock.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "../../core/detail/logging.hpp"
#include "../../display/frame_statistics.hpp"
#include "../present_feedback.hpp"
#include "display_watch.hpp"
#include "gpu_time.hpp"
#include "simulation_pacer.ipp"
#include "stamina_driver.hpp"
#include "thread_share.hpp"

namespace vkeel::detail {

/// A frame calls `request_frame`, `wait_for_start`, `begin`, `submitted`, `before_present` and `after_present`, and may
/// break off after any.
class FramePacing {
 public:
  struct Settings {
    double target_fps = 0;
    PacingOptions options{};
  };

  FramePacing(const Gpu& gpu, GpuProgress& progress) : gpu_(gpu), progress_(progress) {}

  [[nodiscard]] const Settings& requested() const { return requested_; }
  /// A callback may do this, so the settings in use are replaced only between frames.
  [[nodiscard]] Settings& edit() {
    has_changed_ = true;
    return requested_;
  }
  [[nodiscard]] FrameStatistics& statistics() { return statistics_; }
  void reset_statistics() {
    const FrameStatistics old = std::exchange(statistics_, {});
    statistics_.session = old.session;
    statistics_.last_in_session_ = old.last_in_session_;
  }
  [[nodiscard]] RenderScale render_scale() const { return pacer_.governor().scale(); }

  [[nodiscard]] PacingStatus status() const {
    if (state_ == State::off) return {.render_scale = render_scale()};
    return {feedback_.source(),
            pacer_.refresh_period(),
            target_fps_ > 0 ? pacer_.interval() : 0,
            pacer_.deadline(),
            target_fps_ > 0 ? pacer_.governor().frame_period() : Duration{0},
            display_.best_refresh_rate(pacer_),
            presentation() != Presentation::fifo,
            render_scale(),
            stamina_.heat(),
            pacer_.governor().is_cooling()};
  }

  /// Whether there are new settings, and no frame is under way.
  [[nodiscard]] bool has_new_options() const { return has_changed_ && step_ == Step::none; }

  /// Takes up the new settings. True if the source of feedback must be chosen again.
  [[nodiscard]] bool apply_options() {
    has_changed_ = false;
    options_ = requested_.options;
    if (target_fps_ != requested_.target_fps) display_.target_changed();
    target_fps_ = requested_.target_fps;
    const State before = state_;
    state_ = target_fps_ > 0 || options_.measure_uncapped ? State::measure : State::off;
    if (target_fps_ > 0 && options_.mode != PacingMode::off) state_ = State::pace;

    if (state_ != State::pace) {
      pacer_.governor() = {};
      if (ticks_) ticks_->publish({}, 0);
    }
    stamina_.configure(options_, state_ == State::pace, pacer_);
    if (state_ == State::off) return false;
    configure_pacer();
    display_.look_again();
    if (before == State::off) {
      pacer_.restart();
      first_after_pause_ = submitted_id_ + 1;
    }
    return std::exchange(sources_, options_.sources) != options_.sources;
  }

  [[nodiscard]] bool is_measuring() const { return step_ != Step::none; }
  [[nodiscard]] bool lacks_image() const { return pacer_.governor().lacks_image(); }
  [[nodiscard]] bool uses_feedback() const { return sources_.has_value(); }

  /// Gives the flags that the surface's next swapchain needs. Unless it is allowed, nothing is chained to presents.
  [[nodiscard]] VkSwapchainCreateFlagsKHR choose_feedback(VkSurfaceKHR surface, bool is_allowed) {
    if (!sources_) return 0;
    generation_ = 0;
    feedback_ = PresentFeedback{gpu_, is_allowed ? *sources_ : FeedbackSources{false, false, false}};
    return raw(feedback_.choose(vk::SurfaceKHR{surface}));
  }

  void announce(const ComingLoad& load) const { stamina_.announce(load); }

  [[nodiscard]] SimulationPacer simulation() {
    if (!ticks_) ticks_ = std::make_shared<TickChannel>(gpu_.system.clock);
    return SimulationPacer{ticks_};
  }

  /// Until the next frame, for steps that a callback must not break off.
  void mute() { is_muted_ = true; }

  /// The next frame may be for another display.
  void window_changed() {
    last_present_.reset();
    display_.window_changed();
    stamina_.close_session();
    frame_skipped(Skip::no_window);
  }

  void drop_frame() { step_ = Step::none; }

  void frame_skipped(Skip reason) {
    if (reason == Skip::no_window || reason == Skip::zero_size) {
      first_after_pause_ = submitted_id_ + 1;
      if (state_ == State::off) statistics_.last_in_session_.reset();
    }
    share_.withdraw();
  }

  [[nodiscard]] bool has_company() const { return share_.has_company(); }
  /// A paced window gets its images at once, so it is given its time unless it has been timing out.
  [[nodiscard]] Duration bound_wait(Duration timeout, bool is_timing_out) const {
    return state_ == State::pace && !is_timing_out ? timeout : share_.bounded(timeout, is_timing_out);
  }

  void look_around() {
    if (!share_.look_around()) return;
    last_present_.reset();
    display_.thread_changed();
    stamina_.close_session();
  }

  /// The application has asked for a frame, perhaps for a tick. What blocks from here on is not its work. False if a
  /// faster window's frame comes first.
  [[nodiscard]] bool request_frame(const Tick* tick) {
    is_muted_ = false;
    tick_ = tick != nullptr ? std::optional{*tick} : std::nullopt;
    look_around();
    if (state_ != State::off || has_company()) requested_at_ = time();
    if (state_ == State::off) return true;
    Duration work = requested_at_ - last_present_.value_or(requested_at_) - (ThreadShare::waited() - waited_before_);
    // The time until the tick ended went on waiting for it.
    if (tick_) work = std::min<Duration>(work, requested_at_ - (tick_->start + tick_->work));
    pacer_.worked_between_frames(work);
    pacer_.set_shares_thread(has_company());
    last_present_.reset();
    meter_.collect(pacer_);
    if (std::exchange(longest_period_, share_.longest_period()) != share_.longest_period()) configure_pacer();
    if (has_company() && requested_at_ > share_.latest_start() && ThreadShare::waited() > waited_before_)
      pacer_.was_held_up();
    return state_ != State::pace || !share_.yields(pacer_.refresh_period() / 8);
  }

  /// Right after a wait for the GPU that followed `request_frame`.
  void waited_for_gpu() {
    if (state_ != State::off) meter_.collect(pacer_, true);
  }

  /// Once the swapchain is ready.
  void read_display(const SwapchainInfo& swapchain, Surface& surface) {
    const double rate = state_ == State::pace ? target_fps_ : match_display;
    display_.vote(surface, state_ != State::off && options_.request_frame_rate ? rate : 0);
    if (state_ == State::off) return;
    follow(swapchain);
    feedback_.poll(handle_);
    display_.update(pacer_, options_, surface.window(), feedback_);
    if (presentation() != pacer_.options().presentation) configure_pacer();
  }

  /// After `read_display`.
  void wait_for_start() {
    if (state_ == State::off) return;
    tell(PacingEvent::waiting, submitted_id_ + 1);
    if (state_ == State::pace) stamina_.update(pacer_);
    calibrate();
    const Time latest = share_.latest_start();
    for (int round = 0; round < most_rounds; ++round) {
      meter_.collect(pacer_);
      feedback_.poll(handle_);
      const PacerWait wait = pacer_.advise(time());
      if (!wait || progress_.final_error || (wait.gpu_frame == 0 && time() >= latest)) break;
      wait_until(wait.gpu_frame == 0 ? std::min<Time>(wait.until, latest) : wait.until);
    }
    take_records();
    if (pacer_.interval() != plan_.interval) tell(PacingEvent::interval_changed, submitted_id_ + 1);
  }

  [[nodiscard]] FramePlan begin() {
    const Time start = time();
    // Below 0 after a paced frame, which is still to be shown.
    const Duration elapsed = std::exchange(has_begun_, true) ? start - plan_.on_screen : Duration{0};
    FramePlan plan{.on_screen = start,
                   .step = elapsed < Duration{0} ? plan_.step : std::min<Duration>(elapsed, pacer::longest_step)};
    const bool was_measured = plan_.id != 0;
    if (tick_) plan = {.on_screen = tick_->on_screen, .step = tick_->step};
    if (state_ != State::off || has_company()) waited_before_ = ThreadShare::waited() += start - requested_at_;
    if (state_ == State::off) return plan_ = plan;
    meter_.collect(pacer_);
    FramePlan paced = tick_ ? pacer_.begin(start, *tick_) : pacer_.begin(start);
    if (!was_measured && !tick_) paced.step = pacer_.frame_period();  // The pacer has not seen the frames before.
    plan.id = paced.id;
    plan_ = target_fps_ > 0 ? paced : plan;
    step_ = Step::begun;
    tell_simulation();
    tell(PacingEvent::started, plan_.id);
    return plan_;
  }

  template <class Call>
  auto not_as_work(const Call& call) {
    if (state_ == State::off && !has_company()) return call();
    const Time before = time();
    auto result = call();
    ThreadShare::waited() += time() - before;
    return result;
  }

  /// For the next submit.
  [[nodiscard]] SubmitTimestamps::Commands timer_commands(bool is_frame) {
    if (state_ == State::off) return {};
    meter_.collect(pacer_);
    return meter_.timer_commands(options_.gpu_timestamps, is_frame);
  }
  /// Of work outside the frame's own submit, which had `timer_commands`. It counts towards the next frame.
  void submitted_apart(Ticket ticket) { meter_.submitted(0, ticket, time()); }

  /// Only the first call for a frame counts.
  void submitted(const SwapchainInfo& swapchain, Ticket ticket) {
    if (step_ != Step::begun) return;
    step_ = Step::submitted;
    if (swapchain.generation != 0) follow(swapchain);
    meter_.collect(pacer_);
    const Time submit = time();
    meter_.submitted(plan_.id, ticket, submit);
    advice_ = pacer_.submitted(plan_.id, submit, ThreadShare::waited() - waited_before_);
    submitted_id_ = plan_.id;
  }

  [[nodiscard]] const void* before_present(const void* next) {
    presenting_at_ = time();
    if (advice_.first) {
      meter_.wait_for(pacer_, advice_.first.gpu_frame, advice_.first.until);
      advice_ = pacer_.advise_present(plan_.id, time());
    }
    feedback_.poll(handle_);
    advice_.not_before = std::min<Time>(advice_.not_before, share_.first_start());
    const Time earliest = feedback_.earliest_present(advice_);
    for (int round = 0; round < most_rounds && time() < earliest; ++round) wait_until(earliest);
    const void* linked = feedback_.before_present(handle_, plan_.id, advice_, next);
    // If the callback throws, the frame is presented later and without it.
    const bool was_muted = std::exchange(is_muted_, true);
    if (options_.on_event && !was_muted) options_.on_event(PacingEvent::presenting, plan_.id, time());
    is_muted_ = was_muted;
    return linked;
  }

  void after_present(bool was_shown, bool is_swapchain_healthy) {
    if (state_ != State::pace) {
      const Time now = time();
      share_.announce(now);
      if (was_shown && state_ == State::off) statistics_.add_to_session(now);
    }
    if (std::exchange(step_, Step::none) != Step::submitted) return;
    if (was_shown) {
      feedback_.presented(plan_.id);
      if (has_company()) calibrate();  // By its next frame, this one would be on screen.
    } else {
      pacer_.dropped(plan_.id);
      if (!is_swapchain_healthy) feedback_.detach();
    }
    const Time now = time();
    last_present_ = now;
    waited_before_ = ThreadShare::waited() += now - std::exchange(presenting_at_, std::nullopt).value_or(now);
    if (state_ == State::pace) share_.announce(pacer_.outlook(now).start, pacer_.usual_work(), pacer_.frame_period());
    tell_simulation();
    tell(PacingEvent::presented, plan_.id);
  }

 private:
  enum class State : unsigned char { off, measure, pace };
  /// Of a frame that is measured.
  enum class Step : unsigned char { none, begun, submitted };

  /// Each round of a wait but the last ends on news of one of the few frames that are under way.
  static constexpr int most_rounds = 32;

  [[nodiscard]] Time time() const { return now(gpu_.system.clock); }
  void tell(PacingEvent event, std::uint64_t id) const {
    if (options_.on_event && !is_muted_) options_.on_event(event, id, time());
  }
  void tell_simulation() const {
    if (ticks_ && tick_) ticks_->publish(state_ == State::pace ? pacer_.outlook(time()) : PacerOutlook{}, tick_->id);
  }

  /// Now and then the loop is held up to see when the GPU ends, or with present wait when the display refreshes.
  void calibrate() {
    const Time before = time();
    if (state_ == State::pace && meter_.wants_look())
      meter_.wait_for(pacer_, submitted_id_, before + pacer::longest_gpu_wait);
    feedback_.wait(handle_, Time{});
    if (time() - before > pacer::longest_acquire) pacer_.was_held_up();
  }

  /// Or until there is news.
  void wait_until(Time until) {
    if (!meter_.wait(pacer_, until)) feedback_.wait(handle_, until);
  }

  [[nodiscard]] Presentation presentation() const {
    if (mode_ == vk::PresentModeKHR::eImmediate) return Presentation::immediate;
    if (mode_ != vk::PresentModeKHR::eFifo && mode_ != vk::PresentModeKHR::eFifoRelaxed) return Presentation::mailbox;
    return options_.variable_refresh || feedback_.has_variable_refresh() ? Presentation::variable_refresh
                                                                         : Presentation::fifo;
  }

  void configure_pacer() {
    const double least_fps = ratio(seconds(1), std::max<Duration>(longest_period_, ms(1)));
    pacer_.set_options({state_ == State::pace ? options_.mode : PacingMode::off,
                        target_fps_ > 0 ? std::max<double>(target_fps_, least_fps) : match_display,
                        options_.slowest_fps, options_.margin,
                        options_.fixed_clocks.value_or(!scales_clocks(gpu_.system)), presentation(), images_});
  }

  void follow(const SwapchainInfo& swapchain) {
    if (generation_ == swapchain.generation && mode_ == swapchain.present_mode) return;
    generation_ = swapchain.generation;
    mode_ = swapchain.present_mode;
    images_ = std::max<std::uint32_t>(count_of(swapchain.images), 2);
    configure_pacer();
    feedback_.attach(swapchain.handle, swapchain.present_mode);
    meter_.collect(pacer_);
    pacer_.restart();
    display_.look_again();
    if (std::exchange(logged_source_, feedback_.source()) != feedback_.source()) {
      log(gpu_.log, Severity::info, {"pacing_source", to_string(feedback_.source())},
          {"pacing by ", to_string(feedback_.source())});
    }
  }

  void take_records() {
    while (const std::optional<FrameRecord> record = pacer_.take_record()) {
      if (record->id >= first_after_pause_) {
        first_after_pause_ = UINT64_MAX;
        statistics_.last_shown_.reset();
        statistics_.last_in_session_.reset();
      }
      statistics_.add(*record);
      if (record->late()) {
        display_.ask_soon();
        meter_.frame_was_late();
      }
      if (options_.on_frame) options_.on_frame(*record);
    }
  }

  const Gpu& gpu_;
  GpuProgress& progress_;
  Settings requested_;
  bool has_changed_ = false;
  double target_fps_ = 0;  ///< These two are the settings in use.
  PacingOptions options_;
  State state_ = State::off;
  Step step_ = Step::none;
  bool has_begun_ = false;  ///< Any frame.
  bool is_muted_ = false;
  std::optional<FeedbackSources> sources_;

  Pacer handle_;  ///< The same pacer, for the public classes that take one.
  Scheduler& pacer_ = scheduler_of(handle_);
  PresentFeedback feedback_{gpu_};
  GpuTimeMeter meter_{gpu_, progress_};
  DisplayWatch display_{gpu_.system};
  StaminaDriver stamina_{gpu_};
  ThreadShare share_{gpu_.system.clock};
  std::shared_ptr<TickChannel> ticks_;
  FrameStatistics statistics_;

  std::uint64_t generation_ = 0;
  std::uint32_t images_ = 3;
  vk::PresentModeKHR mode_ = vk::PresentModeKHR::eFifo;
  std::optional<Tick> tick_;
  FramePlan plan_;
  PresentAdvice advice_;
  std::uint64_t submitted_id_ = 0;
  Time requested_at_{};
  std::optional<Time> presenting_at_;
  std::optional<Time> last_present_;
  Duration waited_before_{};  ///< The thread's waits before this frame began, or before the last was presented.
  Duration longest_period_ = forever;
  std::uint64_t first_after_pause_ = UINT64_MAX;
  std::optional<FeedbackSource> logged_source_;
};

}  // namespace vkeel::detail
