// Tells a pacer what the system, the application and the window know of the display, and asks the display for a rate.
#pragma once

#include <optional>

#include "../../display/detail/pacer_numbers.hpp"
#include "../../platform/detail/choreographer.hpp"
#include "../../platform/detail/clock.hpp"
#include "../present_feedback.hpp"
#include "surface.hpp"

namespace vkeel::detail {

class DisplayWatch {
 public:
  explicit DisplayWatch(const SystemFacts& system) : system_(system) {}

  void target_changed() { panel_rate_ = 0; }
  void window_changed() {
    shortest_refresh_ = forever;
    target_changed();
    thread_changed();
  }
  void thread_changed() {
    choreographer_.reset();
    look_again();
  }
  void look_again() {
    next_look_ = {};
    ask_soon();
  }
  /// A vote leads to another timeline, and a late frame may be the first sign of one.
  void ask_soon() {
    if (choreographer_) choreographer_->ask_soon();
  }

  /// For the target, and not the rate that is reached: a display that slowed down with the game would keep it slow.
  /// With no vote, Android from 15 gives a game 60.
  void vote(Surface& surface, double target) {
    constexpr double above_any_phone = 240;
    const double rate =
        target < match_display ? std::max<double>(target, target > 0 ? panel_rate_ : 0) : above_any_phone;
    const double cast = surface.vote(rate);
    if (std::exchange(vote_, cast) != cast) ask_soon();
  }

  /// A display that has slowed for the vote would speed up for another. One that is slower than the vote is capped.
  [[nodiscard]] double best_refresh_rate(const Scheduler& pacer) const {
    if (!pacer.knows_refresh_period()) return 0;
    const Duration period = pacer.refresh_period();
    const bool follows_vote = vote_ > 0 && period <= scaled(period_of(vote_, {}), pacer::slowest_by);
    return ratio(seconds(1), follows_vote ? std::min<Duration>(shortest_refresh_, period) : period);
  }

  void update(Scheduler& pacer, const PacingOptions& options, const Window& window, const PresentFeedback& feedback) {
    const Time now = detail::now(system_.clock);
    if (options.sources.choreographer) {
      if (const std::optional<DisplayTimeline> timeline = next_timeline(now)) pacer.set_timeline(*timeline);
      const bool needs_phase = choreographer_ && feedback.source() == FeedbackSource::clock;
      if (const auto time = needs_phase ? choreographer_->frame_callback(now) : std::nullopt)
        pacer.saw_frame_callback(*time);
    }
    if (const Duration panel = pacer.reported_period(); panel > Duration{0}) {
      shortest_refresh_ = std::min<Duration>(shortest_refresh_, panel);
      // A vote may bar the refreshes that the next rate down would need.
      if (pacer.governor().is_overloaded() && 2 * pacer.refresh_period() > 3 * panel)
        panel_rate_ = ratio(seconds(1), panel);
    }
    if (feedback.tells_refresh_period()) return;
    if (now >= next_look_) {
      next_look_ = now + between_looks;
      given_ = period_of(
          options.refresh_rate > 0 || !window.refresh_rate ? options.refresh_rate : window.refresh_rate(), {});
    }
    const bool asks = given_ == Duration{0} && options.sources.choreographer && choreographer_;
    pacer.set_refresh_period(asks ? choreographer_->refresh_period() : given_, now);
  }

 private:
  static constexpr Duration between_looks = seconds(1);  ///< On X11 each is a round trip to the server.

  std::optional<DisplayTimeline> next_timeline(Time now) {
    if (system_.display_timeline) return system_.display_timeline();
    if (!system_.ndk_function) return std::nullopt;
    if (!choreographer_) choreographer_.emplace(system_);
    return choreographer_->timeline(now);
  }

  const SystemFacts& system_;
  std::optional<Choreographer> choreographer_;
  Time next_look_{};
  Duration given_{};
  Duration shortest_refresh_ = forever;  ///< That this window's display has reported.
  double vote_ = 0;
  double panel_rate_ = 0;  ///< Voted for instead, once the target has been too much.
};

}  // namespace vkeel::detail
