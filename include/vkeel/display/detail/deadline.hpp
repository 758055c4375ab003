// How long before a refresh the compositor wants a frame. Nothing reports it, but each frame bounds it: one that made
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
  [[nodiscard]] constexpr bool is_learning() const { return is_learning_; }
  /// The most careful guess that is left.
  [[nodiscard]] constexpr Duration safe() const { return enough_; }

  constexpr void set(Duration deadline) {
    *this = {};
    enough_ = too_little_ = within(deadline, Duration{0}, longest);
    is_learning_ = false;
    is_given_ = true;
  }

  constexpr void learn_again() {
    if (is_given_) return;
    is_learning_ = true;
    too_little_ = probe_ = {};
  }

  /// A frame was shown this long after it was ready.
  constexpr void made_it(Duration slack) {
    if (is_given_ || slack < Duration{0}) return;
    if (slack < enough_) {
      probe_ = larger(probe_ - (enough_ - slack), Duration{0});
      enough_ = slack;
    }
    since_surprise_ = smaller(since_surprise_ + 1, 1'000'000);
    if (is_learning_) probe_ = smaller(probe_ + ms(0.2), longest);
    if (is_learning_ && enough_ < ms(0.3)) settle();
    // What a surprise added may have been for a passing cause.
    if (since_surprise_ == patience_) {
      patience_ = smaller(2 * patience_, 500'000);
      learn_again();
    }
  }

  /// A frame that was ready this long before a refresh, and free to take it, did not.
  constexpr void missed(Duration slack) {
    if (is_given_ || slack < Duration{0} || slack > longest) return;
    if (slack < enough_) {
      too_little_ = larger(too_little_, slack);
      if (enough_ - too_little_ < ms(0.5) || slack >= assumed()) settle();
      return;
    }
    // Once may be the compositor's own hiccup.
    if (since_surprise_ < 120) {
      too_little_ = slack;
      enough_ = slack + ms(1);
      probe_ = {};
    }
    since_surprise_ = 0;
  }

 private:
  static constexpr Duration longest = ms(50);

  constexpr void settle() {
    is_learning_ = false;
    probe_ = {};
  }

  Duration enough_ = ms(12);
  Duration too_little_{};
  Duration probe_{};
  int since_surprise_ = 1'000'000;
  int patience_ = 1200;
  bool is_learning_ = true;
  bool is_given_ = false;
};

}  // namespace vkeel::detail
