// How promptly, how truthfully and in which time domain the display tells of past frames.
//
// With `missing` there are no results, so the queue of VK_EXT_present_timing fills up, and a wait for a present times
// out or never returns. With `nonsense`, times and refresh durations are zero, tiny, huge, an hour off or random, the
// same on each run, and waits return at once. With `late`, results and waits come 30 presents after the frame or 1 s
// after its vsync, whichever is first.
#pragma once

#include <array>
#include <cstdint>
#include <random>

#include "clock.hpp"

namespace phone {

class Feedback {
 public:
  enum class Quality { normal, missing, nonsense, late };
  static constexpr std::uint64_t late_by = 30;  ///< Presents.

  Quality quality = Quality::normal;
  Nanos jitter = 0;  ///< The most by which a time that is told may be off, either way.
  bool local_domain_only = false;
  std::uint64_t domains_revision = 1;

  /// From when the program can learn of something that `happened` to a frame.
  [[nodiscard]] Nanos known_from(Nanos happened, std::uint64_t presents_since) const {
    if (quality == Quality::missing) return never;
    // The limit of a second keeps a program that stops presenting from waiting for ever.
    return quality == Quality::late && presents_since < late_by ? std::min(happened + one_second, never) : happened;
  }

  /// What the program is told in place of a true time.
  [[nodiscard]] std::uint64_t time(Nanos truth) {
    constexpr Nanos hour = 3600 * one_second;
    if (truth != 0 && jitter != 0) truth += error_in(truth);
    return told(truth, {0, 1, truth - hour, truth + hour, INT64_MAX, -1});
  }
  [[nodiscard]] std::uint64_t duration(Nanos truth) {
    return told(truth, {0, 1, 1000, 100 * one_second, INT64_MAX, -1});
  }

 private:
  /// The same whenever that moment is asked about.
  [[nodiscard]] Nanos error_in(Nanos truth) const {
    std::mt19937_64 draw{static_cast<std::uint64_t>(truth)};
    return static_cast<Nanos>(draw() % static_cast<std::uint64_t>(2 * jitter + 1)) - jitter;
  }

  std::uint64_t told(Nanos truth, const std::array<Nanos, 6>& lies) {
    if (quality != Quality::nonsense) return static_cast<std::uint64_t>(truth);
    const std::uint64_t pick = random_() % (lies.size() + 1);
    return pick < lies.size() ? static_cast<std::uint64_t>(lies[pick]) : random_();
  }

  std::mt19937_64 random_{1};
};

}  // namespace phone
