// Predicts how long the next frame's work will take, and how far that may be off.
#pragma once

#include "../pacing.hpp"
#include "arithmetic.hpp"

namespace vkeel::detail {

/// A hitch barely moves it, since no start could have hidden one. A new level of load takes it over in a few frames.
class WorkEstimate {
 public:
  /// The mean of the last few dozen frames.
  [[nodiscard]] constexpr Duration level() const { return level_; }
  /// Work runs in streaks, so the last frame tells something of the next.
  [[nodiscard]] constexpr Duration typical() const { return (level_ + last_) / 2; }
  /// The mean distance from `typical`, which is 0.8 standard deviations of normal noise.
  [[nodiscard]] constexpr Duration spread() const { return spread_; }
  [[nodiscard]] constexpr Duration low() const { return larger(typical() - spreads_below * spread_, Duration{0}); }
  [[nodiscard]] constexpr Duration high() const { return typical() + scaled(spread_, spreads_above); }
  [[nodiscard]] constexpr Duration steady_high() const { return level_ + scaled(spread_, spreads_above); }
  /// The heaviest streak of the last several seconds.
  [[nodiscard]] constexpr Duration plateau() const { return plateau_; }

  constexpr void add(Duration sample) {
    samples_ = smaller(samples_ + 1, spread_memory);
    plateau_ = larger(plateau_ - (plateau_ - level_) / plateau_memory, smaller(sample, last_sample_));
    last_sample_ = sample;
    if (samples_ == 1) {
      level_ = last_ = sample;
      spread_ = scaled(sample, first_spread);
      return;
    }
    const Duration error = sample - typical();
    const Duration usual = larger(usual_spreads * spread_, least_outlier);
    const Duration felt = within(error, -usual, usual);
    count_outlier(sample, error - felt);
    last_ = typical() + felt;
    level_ += (last_ - level_) / smaller(samples_, level_memory);
    spread_ += (magnitude(felt) - spread_) / (samples_ + first_spread_weight);
    if (magnitude(outliers_) == outliers_for_new_level) {
      level_ = last_ = mildest_;
      outliers_ = 0;
      samples_ = smaller(samples_, memory_at_new_level);
    }
  }

 private:
  static constexpr int spreads_below = 3;
  /// About one frame in 5,000 takes longer, for the skewed noise that frame times have.
  static constexpr double spreads_above = 5.2;
  static constexpr int usual_spreads = 5;             ///< A sample farther off is an outlier, and counts as this far.
  static constexpr Duration least_outlier = ms(0.2);  ///< So that a spread of 0 can grow again.
  static constexpr int outliers_for_new_level = 4;    ///< Bursts of hitches are shorter.
  static constexpr double first_spread = 1.0 / 16;    ///< Of the first sample.
  static constexpr int first_spread_weight = 4;       ///< This and the rest are in samples.
  static constexpr int level_memory = 24;
  static constexpr int spread_memory = 196;
  static constexpr int plateau_memory = 512;
  static constexpr int memory_at_new_level = 16;  ///< A new load has another spread too.

  /// Each of a run must lie on the same side, and the mildest sets the new level.
  constexpr void count_outlier(Duration sample, Duration excess) {
    if (excess > Duration{0}) {
      mildest_ = outliers_ > 0 ? smaller(mildest_, sample) : sample;
      outliers_ = larger(outliers_, 0) + 1;
    } else if (excess < Duration{0}) {
      mildest_ = outliers_ < 0 ? larger(mildest_, sample) : sample;
      outliers_ = smaller(outliers_, 0) - 1;
    } else {
      outliers_ = 0;
    }
  }

  Duration level_{};
  Duration last_{};
  Duration spread_{};
  Duration last_sample_{};
  Duration plateau_{};
  Duration mildest_{};
  int outliers_ = 0;  ///< In a row. Below 0 for light ones.
  int samples_ = 0;
};

}  // namespace vkeel::detail
