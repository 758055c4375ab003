// When the display takes frames, from what it reports and from the times at which frames were shown.
#pragma once

#include <array>
#include <bit>

#include "../pacing.hpp"
#include "arithmetic.hpp"
#include "period_fit.hpp"

namespace vkeel::detail {

class VsyncGrid {
 public:
  /// Between two refreshes that take a frame.
  [[nodiscard]] constexpr Duration period() const { return stride_ * panel_; }
  [[nodiscard]] constexpr Duration panel_period() const { return panel_; }
  [[nodiscard]] constexpr Duration reported() const { return reported_; }
  /// Otherwise it is assumed.
  [[nodiscard]] constexpr bool has_period() const { return has_period_; }
  [[nodiscard]] constexpr bool has_phase() const { return sightings_ > 0; }
  [[nodiscard]] constexpr Time last_seen() const { return vsync_; }
  /// Whether a source that knows has spoken for this time.
  [[nodiscard]] constexpr bool is_given(Time time) const { return time < given_until_; }

  /// To add to each frame's interval while the period is being measured: gaps that are all alike would not show it.
  [[nodiscard]] constexpr Duration creep() const { return creep_frames_ > 0 ? creep_step : Duration{0}; }
  /// Likewise, from a frame on screen to the next start. It is for frames that are too late for the creep to matter.
  [[nodiscard]] constexpr Duration stall() const {
    return (most_creep_frames - creep_frames_) % int{PeriodFit::size} * creep();
  }
  constexpr void count_frame() { creep_frames_ = larger(creep_frames_ - 1, 0); }

  [[nodiscard]] constexpr Time at_or_after(Time time) const {
    const Duration rest = (time - vsync_) % period();
    return time - rest + (rest > Duration{0} ? period() : Duration{0});
  }
  [[nodiscard]] constexpr Time nearest(Time time) const { return at_or_after(time - period() / 2); }

  constexpr void assume_period(Duration period) {
    if (!has_period_) panel_ = larger(period / (period / longest_refresh + 1), shortest_refresh);
  }

  /// Only a report that differs from the last is news: before API level 29, Android repeats a stale one.
  constexpr void report_period(Duration period, Time now) {
    if (!is_possible(period)) return;
    has_news_ = has_news_ || magnitude(period - reported_) > scaled(period, same_report);
    if (!has_news_) return;
    reported_ = period;
    if (is_given(now)) return;
    has_news_ = false;
    start_again(period);
    changed_at_ = now;
  }

  /// It overrules the period that is reported, which is the panel's.
  constexpr void set_timeline(Time vsync, Duration period) {
    if (!is_possible(period)) return;
    start_again(period);
    vsync_ = vsync;
    sightings_ = phase_memory;
    given_until_ = vsync + given_for;
  }

  /// Only every n-th of the refreshes takes a frame, counting from the last that was observed.
  constexpr void widen(std::int64_t n) {
    if (n * period() <= longest_refresh) stride_ *= n;
  }

  /// A frame was shown where the grid has no refresh, but it is not known when.
  constexpr void lose_phase() { sightings_ = 0; }

  /// Gives the refresh that the time stands for, or nothing if it is of no use.
  constexpr std::optional<Time> observe(Time shown) {
    if (shown < changed_at_) return std::nullopt;
    if (is_given(shown)) return fits(shown - nearest(shown)) ? std::optional{nearest(shown)} : std::nullopt;
    fit_.add(shown);
    if (!has_period_) return measure(shown);
    const Duration::rep refreshes = times_in(larger(shown - vsync_, Duration{0}), panel_);
    const Duration error = shown - (vsync_ + refreshes * panel_);
    const bool strays = !fits(error);
    strays_ = static_cast<std::uint16_t>(unsigned{strays_} << 1U | (strays ? 1U : 0U));
    if (is_new_period()) return take_phase(shown);
    // The first time is taken on trust. If it was bad, the good ones that follow put that right.
    if (sightings_ == 0 || is_new_phase()) return take_phase(shown);
    // Among mostly bad times, some fit by chance.
    if (strays || std::popcount(strays_) > most_strays) return std::nullopt;
    if (refreshes % stride_ != 0) stride_ = 1;
    follow(refreshes, error);
    return vsync_;
  }

 private:
  static constexpr double same_report = 0.002;
  static constexpr Duration given_for = seconds(2);
  static constexpr Duration creep_step = ms(1.3);  ///< Over one fit, it adds up to more than a refresh.
  static constexpr int most_creep_frames = 64;
  static constexpr std::size_t strays_for_new_phase = 5;  ///< In a row.
  static constexpr int strays_for_new_period = 7;         ///< This and the next are of the last 16.
  static constexpr int most_strays = 10;
  /// Times that are off by a constant fit some short period. No display whose reports go stale is that fast.
  static constexpr Duration shortest_unreported = ms(6.5);
  static constexpr Duration::rep phase_memory = 16;         ///< In sightings. It takes a jitter of 1 ms down to 0.1.
  static constexpr Duration::rep first_period_memory = 64;  ///< This and the next are in refreshes.
  static constexpr Duration::rep period_memory = 512;

  static constexpr bool is_possible(Duration period) { return period >= shortest_refresh && period <= longest_refresh; }
  [[nodiscard]] constexpr bool fits(Duration error) const { return magnitude(error) <= refresh_tolerance(panel_); }

  constexpr void start_again(Duration period) {
    panel_ = period;
    stride_ = 1;
    has_period_ = true;
    creep_frames_ = 0;
    sightings_ = 0;
    followed_for_ = first_period_memory;
    strays_ = 0;
    fit_ = {};
  }

  constexpr Time take_phase(Time shown) {
    sightings_ = 1;
    return vsync_ = shown;
  }

  constexpr std::optional<Time> measure(Time shown) {
    if (!has_crept_) creep_frames_ = most_creep_frames;
    has_crept_ = true;
    const std::optional<Duration> period = fit_.period();
    if (!period) return std::nullopt;
    start_again(*period);
    return take_phase(shown);
  }

  /// Bad times have no period in common, so they change nothing.
  constexpr bool is_new_period() {
    if (std::popcount(strays_) < strays_for_new_period) return false;
    const std::optional<Duration> period = fit_.period();
    if (!period || (reported_ > Duration{0} && *period < shortest_unreported)) return false;
    // A multiple or a fraction of the reported period is an accident of the frames that happened to be seen.
    const Duration longer = larger(*period, reported_);
    const Duration shorter = smaller(*period, reported_);
    if (shorter > Duration{0} && longer > 3 * shorter / 2 &&
        magnitude(longer - times_in(longer, shorter) * shorter) < longer / 100)
      return false;
    // Frames that are held for several refreshes fit a longer period too.
    const Duration::rep held = fit_.latest_fit(PeriodFit::size, panel_) ? times_in(*period, panel_) : 1;
    start_again(*period / larger<Duration::rep>(held, 1));
    return true;
  }

  [[nodiscard]] constexpr bool is_new_phase() const {
    return std::countr_one(strays_) >= int{strays_for_new_phase} && fit_.latest_fit(strays_for_new_phase - 1, panel_);
  }

  /// After a long gap the error is drift, and not jitter. A window may have rounded the rate, so at first much is.
  constexpr void follow(Duration::rep refreshes, Duration error) {
    sightings_ = smaller(sightings_ + 1, phase_memory);
    followed_for_ = smaller(followed_for_ + refreshes, period_memory);
    const double trust = smaller(static_cast<double>(refreshes) / static_cast<double>(followed_for_), 1.0);
    vsync_ += refreshes * panel_ + scaled(error, larger(1.0 / static_cast<double>(sightings_), trust));
    panel_ = within(panel_ + error / larger(refreshes, followed_for_), shortest_refresh, longest_refresh);
  }

  Time vsync_{};
  Duration panel_ = period_of(60, {});
  Duration::rep stride_ = 1;
  Duration reported_{};
  Time changed_at_{};
  Time given_until_{};
  PeriodFit fit_;
  Duration::rep sightings_ = 0;  ///< Of this phase.
  Duration::rep followed_for_ = first_period_memory;
  int creep_frames_ = 0;
  std::uint16_t strays_ = 0;  ///< A bit for each of the latest times that was off the grid.
  bool has_news_ = false;     ///< A report that a timeline has overruled so far.
  bool has_period_ = false;
  bool has_crept_ = false;
};

}  // namespace vkeel::detail
