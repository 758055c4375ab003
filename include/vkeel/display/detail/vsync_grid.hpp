// When the display refreshes, as far as the times at which frames were shown tell.
#pragma once

#include <array>
#include <bit>

#include "../pacing.hpp"
#include "arithmetic.hpp"

namespace vkeel::detail {

class VsyncGrid {
 public:
  static constexpr Duration shortest_period = ms(1.9);
  static constexpr Duration longest_period = ms(101);

  [[nodiscard]] constexpr Duration period() const { return period_; }
  [[nodiscard]] constexpr bool has_phase() const { return has_phase_; }
  /// While it is, frames must creep across the refreshes, so that their times show how far apart those are.
  [[nodiscard]] constexpr bool is_surveying() const { return surveyed_ >= 0; }
  [[nodiscard]] constexpr bool is_trusted() const { return distrust_ == 0; }
  [[nodiscard]] constexpr Time last_seen() const { return vsync_; }

  [[nodiscard]] constexpr Time at_or_after(Time time) const {
    const Duration rest = (time - vsync_) % period_;
    return time - rest + (rest > Duration{0} ? period_ : Duration{0});
  }
  [[nodiscard]] constexpr Time nearest(Time time) const { return at_or_after(time - period_ / 2); }

  /// Only a report that differs from the last is news: before API level 29, Android repeats a stale one.
  constexpr bool report_period(Duration period, Time now) {
    const Duration change = larger(period - reported_, reported_ - period);
    if (period < shortest_period || period > longest_period || change <= period / 500) return false;
    vsync_ = nearest(now);
    period_ = reported_ = period;
    changed_at_ = now;
    has_phase_ = false;
    surveyed_ = -1;
    return true;
  }

  /// From a source that cannot be wrong.
  constexpr void set_vsync(Time vsync) {
    vsync_ = vsync;
    has_phase_ = true;
    is_given_ = true;
  }

  /// A frame was shown where the grid has no refresh.
  constexpr void lose_phase() {
    note(true);
    has_phase_ = false;
  }

  /// Gives up on a survey that gets no times, and in time trusts the display again.
  constexpr void count_frame() {
    distrust_ -= distrust_ > 0 ? 1 : 0;
    if (is_surveying() && ++survey_frames_ > 4 * survey_size) give_up();
  }

  /// False if the time is of no use.
  constexpr bool observe(Time shown) {
    if (is_given_) return true;
    if (!is_trusted() || shown < changed_at_) return false;
    if (is_surveying()) {
      survey(shown);
      return true;
    }
    const Duration error = shown - nearest(shown);
    const bool on_grid = has_phase_ && larger(error, -error) < tolerance;
    if (on_grid) {
      const auto periods = larger<Duration::rep>((nearest(shown) - vsync_) / period_, 1);
      vsync_ = nearest(shown) + error / 2;
      period_ = within(period_ + error / larger<Duration::rep>(periods, 64), shortest_period, longest_period);
    } else {
      vsync_ = shown;
    }
    if (has_phase_) note(!on_grid);
    has_phase_ = true;
    if (reported_ == Duration{0} || std::popcount(strays_) >= 3) {
      reported_ = larger(reported_, Duration{1});
      surveyed_ = survey_frames_ = strays_ = 0;
    }
    return true;
  }

 private:
  static constexpr int survey_size = 16;
  static constexpr Duration tolerance = ms(0.8);

  constexpr void note(bool strayed) {
    strays_ = static_cast<std::uint8_t>(unsigned{strays_} << 1U | (strayed ? 1U : 0U));
  }

  /// The period is the longest that all the gaps are multiples of.
  constexpr void survey(Time shown) {
    gaps_[static_cast<std::size_t>(surveyed_++)] = shown - vsync_;
    vsync_ = shown;
    if (surveyed_ < survey_size) return;
    surveyed_ = -1;
    Duration shortest = gaps_[0];
    for (const Duration gap : gaps_) shortest = smaller(shortest, gap);
    for (int parts = 1; shortest / parts >= 5 * tolerance; ++parts) {
      if (const Duration fit = fit_of(shortest / parts); fit > Duration{0} && fit <= longest_period) {
        period_ = fit;
        return;
      }
    }
    give_up();
  }

  /// Zero if a gap is no multiple of it.
  [[nodiscard]] constexpr Duration fit_of(Duration guess) const {
    Duration total{};
    Duration::rep periods = 0;
    for (const Duration gap : gaps_) {
      const Duration::rep count = (gap + guess / 2) / guess;
      if (larger(gap - count * guess, count * guess - gap) > tolerance) return {};
      total += gap;
      periods += count;
    }
    return total / periods;
  }

  constexpr void give_up() {
    surveyed_ = -1;
    distrust_ = 600;
    has_phase_ = false;
  }

  Time vsync_{};
  Duration period_{16'666'667};
  Duration reported_{};
  Time changed_at_{};
  std::array<Duration, survey_size> gaps_{};
  int surveyed_ = -1;
  int survey_frames_ = 0;
  int distrust_ = 0;         ///< For so many more frames, the display's times are taken for nonsense.
  std::uint8_t strays_ = 0;  ///< A bit for each of the latest times that was off the grid.
  bool has_phase_ = false;
  bool is_given_ = false;
};

}  // namespace vkeel::detail
