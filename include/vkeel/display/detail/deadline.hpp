// How long before a refresh the compositor wants a frame. Where nothing reports it, each frame bounds it: one that made
// a refresh was early enough, and one that could have had an earlier refresh was too late for that.
#pragma once

#include "../pacing.hpp"
#include "arithmetic.hpp"

namespace vkeel::detail {

/// Frames are made later and later until one misses. That costs a late frame at the start and after each change of
/// rate.
class Deadline {
 public:
  [[nodiscard]] constexpr Duration assumed() const { return enough_ - probe_; }
  /// It is known to be longer than this.
  [[nodiscard]] constexpr Duration too_little() const { return smaller(too_little_, enough_); }
  /// The most careful guess that is left.
  [[nodiscard]] constexpr Duration safe() const { return enough_; }

  /// It holds until `learn_again`.
  constexpr void set(Duration least, Duration most) {
    too_little_ = within(least, Duration{0}, longest);
    enough_ = within(most, Duration{0}, longest);
    probe_ = {};
    is_given_ = true;
  }

  constexpr void learn_again() {
    is_given_ = false;
    is_learning_ = true;
    too_little_ = probe_ = {};
  }

  /// A frame was shown this long after it was ready.
  constexpr void made_it(Duration slack) {
    if (is_given_ || slack < Duration{0}) return;
    const Duration tried = assumed() - (is_learning_ ? probe_step : Duration{0});
    enough_ = smaller(enough_, slack);
    probe_ = within(enough_ - tried, Duration{0}, longest);
    if (enough_ < resolution) settle();
    // What a surprise added may have been for a passing cause.
    if (++since_surprise_ == patience_) {
      patience_ *= 2;
      learn_again();
    }
  }

  /// A frame that was ready this long before a refresh, and free to take it, did not.
  constexpr void missed(Duration slack) {
    if (is_given_ || slack > longest) return;
    if (slack < enough_) {
      too_little_ = larger(too_little_, slack);
      if (enough_ - too_little_ < resolution || slack >= assumed()) settle();
      return;
    }
    // Once may be the compositor's own hiccup.
    if (since_surprise_ < frames_between_surprises) {
      too_little_ = slack;
      enough_ = slack + raise_after_surprise;
      probe_ = {};
    }
    since_surprise_ = 0;
  }

 private:
  static constexpr Duration first_guess = ms(12);
  static constexpr Duration longest = ms(50);
  static constexpr Duration probe_step = ms(0.2);  ///< For each frame.
  static constexpr Duration resolution = ms(0.5);  ///< Bounds this close are not worth another late frame.
  static constexpr Duration raise_after_surprise = ms(1);
  static constexpr std::int64_t frames_between_surprises = 120;
  static constexpr std::int64_t first_patience = 1200;  ///< In frames.
  static constexpr std::int64_t never = std::int64_t{1} << 60U;

  constexpr void settle() {
    is_learning_ = false;
    probe_ = {};
  }

  Duration enough_ = first_guess;
  Duration too_little_{};
  Duration probe_{};
  std::int64_t since_surprise_ = never;
  std::int64_t patience_ = first_patience;
  bool is_learning_ = true;
  bool is_given_ = false;
};

}  // namespace vkeel::detail
