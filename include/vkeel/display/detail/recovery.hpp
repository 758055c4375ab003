// Says when a pacer that has slowed down should try a faster rate. Each try that fails shows as stutter.
#pragma once

#include "arithmetic.hpp"

namespace vkeel::detail {

struct Load {
  Duration cpu{};
  Duration gpu{};

  /// The two overlap, so this is what must fit the interval.
  [[nodiscard]] constexpr Duration longer() const { return larger(cpu, gpu); }
  /// As a running mean of so many frames.
  constexpr void follow(const Load& next, int memory) {
    cpu += (next.cpu - cpu) / memory;
    gpu += (next.gpu - gpu) / memory;
  }
  /// By how much either is shorter than in the other.
  [[nodiscard]] constexpr Duration relief_from(const Load& other) const {
    return larger(other.cpu - cpu, other.gpu - gpu);
  }
};

class Recovery {
 public:
  [[nodiscard]] constexpr const Load& failed_at() const { return failed_; }

  /// The rate was lowered under this load.
  constexpr void slowed(const Load& load) {
    const bool did_not_last = is_trying_ && since_change_ < larger(2 * patience(), shortest_success);
    // A load that is on its way down will soon fit.
    const bool is_fading = load.longer() < scaled(failed_.longer(), 1 - clear_change);
    const int failures = did_not_last ? smaller(failures_ + (is_fading ? 0 : 1), most_failures) : 0;
    *this = {};
    failures_ = failures;
    failed_ = load;
  }

  constexpr void sped_up() {
    is_trying_ = true;
    since_change_ = roomy_for_ = lighter_for_ = {};
    dips_ = 0;
  }

  struct Frame {
    Load load;
    Load usual;               ///< Of the latest frames.
    bool is_crowded = false;  ///< At the next rate up, its images would not go round.
    Duration budget{};
    Duration faster{};  ///< The budget of the next rate up.
  };

  /// True if it is time to try the next rate up.
  [[nodiscard]] constexpr bool add(const Frame& frame, bool fixed_clocks) {
    const Load& load = frame.load;
    const Load& usual = frame.usual;
    const Duration budget = frame.budget;
    const Duration faster = frame.faster;
    since_change_ += budget;
    const auto count = [&](Duration& total, bool holds) {
      total = larger(total + (holds ? budget : -frames_for_one_misfit * budget), Duration{0});
    };
    const bool would_fit = load.longer() + room <= faster;
    const Duration clear = scaled(faster, clear_change);
    // Work that fits may have failed all the same, for want of images. It would again, unless the cause lay elsewhere.
    count(lighter_for_, would_fit && usual.relief_from(failed_) > clear);
    count(roomy_for_, would_fit);
    if (lighter_for_ >= patience() || roomy_for_ >= (frame.is_crowded ? crowded_factor : blind_factor) * patience())
      return true;
    if (fixed_clocks) return false;

    // Lighter work shows only for the few frames until the clocks have followed it down.
    if (dips_ < frames_in_dip) dips_ = load.relief_from(failed_) > scaled(faster, dip) ? dips_ + 1 : 0;
    // Work that takes as long as it did when it failed has not been slowed by lower clocks.
    has_moved_ = has_moved_ || larger(usual.relief_from(failed_), failed_.relief_from(usual)) > clear;
    return (dips_ == frames_in_dip && since_change_ >= patience()) ||
           (has_moved_ && since_change_ >= probe_after[failures_]);
  }

 private:
  static constexpr Duration first_patience = seconds(0.5);
  static constexpr int most_failures = 5;  ///< Each doubles the patience, so that the rate does not flap.
  static constexpr Duration probe_after[] = {seconds(2),  seconds(4),  seconds(10),
                                             seconds(54), seconds(96), seconds(96)};
  static constexpr int blind_factor = 64;     ///< On the patience, where nothing says that a try would go better.
  static constexpr int crowded_factor = 512;  ///< Instead, where the try would need another image.
  static constexpr Duration shortest_success = seconds(3);
  static constexpr Duration room = ms(0.3);
  static constexpr int frames_for_one_misfit = 7;  ///< One frame in eight that would not fit is enough to stay.
  static constexpr double clear_change = 0.08;     ///< This and `dip` are shares of the interval.
  static constexpr double dip = 0.25;
  static constexpr int frames_in_dip = 2;

  [[nodiscard]] constexpr Duration patience() const { return first_patience * (1 << failures_); }

  Load failed_{seconds(1), seconds(1)};
  Duration since_change_{};
  Duration roomy_for_{};
  Duration lighter_for_{};
  int failures_ = 0;
  int dips_ = 0;
  bool has_moved_ = false;
  bool is_trying_ = false;
};

}  // namespace vkeel::detail
