// Predicts how long the next frame's work will take, and how far that may be off.
#pragma once

#include "../pacing.hpp"
#include "arithmetic.hpp"

namespace vkeel::detail {

/// A hitch barely moves it, since no start could have hidden one. A new level of load takes it over in four frames.
class WorkEstimate {
 public:
  /// The mean of the last few dozen frames.
  [[nodiscard]] constexpr Duration level() const { return level_; }
  /// Work runs in streaks, so the last frame tells something of the next.
  [[nodiscard]] constexpr Duration typical() const { return (level_ + last_) / 2; }
  /// The mean distance from `typical`, which is 0.8 standard deviations of normal noise.
  [[nodiscard]] constexpr Duration spread() const { return spread_; }
  [[nodiscard]] constexpr Duration low() const { return larger(typical() - 3 * spread_, Duration{0}); }
  /// About one frame in 5,000 takes longer, for the skewed noise that frame times have.
  [[nodiscard]] constexpr Duration high() const { return typical() + scaled(spread_, 5.2); }

  constexpr void add(Duration sample) {
    if (samples_++ == 0) {
      level_ = last_ = sample;
      spread_ = sample / 16;
      return;
    }
    const Duration error = sample - typical();
    const Duration usual = larger(5 * spread_, ms(0.2));
    if (error > usual || -error > usual) {
      // Each of a run of outliers must lie on the same side, and the mildest sets the new level.
      const bool same_side = outliers_ != 0 && (error > Duration{0}) == (mildest_ > level_);
      if (!same_side || (error > Duration{0}) == (sample < mildest_)) mildest_ = sample;
      outliers_ = same_side ? outliers_ + 1 : 1;
    } else {
      outliers_ = 0;
    }
    const Duration felt = within(error, -usual, usual);
    last_ = typical() + felt;
    level_ += (last_ - level_) / smaller(samples_, 24);
    spread_ += (larger(felt, -felt) - spread_) / smaller(samples_ + 4, 200);
    if (outliers_ == 4) {
      level_ = last_ = mildest_;
      outliers_ = 0;
      samples_ = smaller(samples_, 16);
    }
    samples_ = smaller(samples_, 1000);
  }

 private:
  Duration level_{};
  Duration last_{};
  Duration spread_{};
  Duration mildest_{};
  int outliers_ = 0;
  int samples_ = 0;
};

}  // namespace vkeel::detail
