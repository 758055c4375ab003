// Finds the refresh period that the latest times on screen have in common.
#pragma once

#include <array>
#include <optional>

#include "arithmetic.hpp"

namespace vkeel::detail {

inline constexpr Duration shortest_refresh = ms(1.9);
inline constexpr Duration longest_refresh = ms(101);

/// How far a reported time may be from its refresh. It allows for a jitter of 1 ms, in the time and in the grid.
constexpr Duration refresh_tolerance(Duration period) {
  constexpr Duration most = ms(2.1);
  constexpr double share = 0.26;
  return smaller(most, scaled(period, share));
}

class PeriodFit {
 public:
  static constexpr std::size_t size = 16;

  [[nodiscard]] constexpr bool is_full() const { return times_ > size; }

  constexpr void add(Time shown) {
    gaps_[times_++ % size] = shown - last_;
    last_ = shown;
  }

  /// Whether so many of the latest gaps are multiples of the period.
  [[nodiscard]] constexpr bool latest_fit(std::size_t count, Duration period) const {
    return all_fit(count, period, refresh_tolerance(period));
  }

  /// The longest that all the gaps are multiples of. A fast display's times look like a slow one's with jitter, so an
  /// exact fit comes first.
  [[nodiscard]] constexpr std::optional<Duration> period() const {
    if (!is_full()) return std::nullopt;
    if (const std::optional<Duration> exact = longest_within(exact_tolerance)) return exact;
    return longest_within(refresh_tolerance);
  }

 private:
  static constexpr Duration exact_tolerance(Duration period) {
    constexpr Duration most = ms(0.3);
    constexpr int parts = 12;  // With more room, short periods would fit by chance.
    return smaller(most, period / parts);
  }

  [[nodiscard]] constexpr bool all_fit(std::size_t count, Duration period, Duration tolerance) const {
    for (std::size_t age = 1; age <= count; ++age) {
      const Duration gap = gaps_[(times_ - age) % size];
      if (magnitude(gap - times_in(gap, period) * period) > tolerance) return false;
    }
    return true;
  }

  [[nodiscard]] constexpr std::optional<Duration> longest_within(Duration (*tolerance)(Duration)) const {
    Duration shortest = gaps_[0];
    for (const Duration gap : gaps_) shortest = smaller(shortest, gap);
    if (shortest < shortest_refresh) return std::nullopt;
    for (Duration::rep parts = shortest / longest_refresh + 1; shortest / parts >= shortest_refresh; ++parts) {
      const Duration period = refined(shortest / parts);
      if (all_fit(size, period, tolerance(period))) return period;
    }
    return std::nullopt;
  }

  /// One gap has two times' jitter, and so does their sum.
  [[nodiscard]] constexpr Duration refined(Duration guess) const {
    Duration total{};
    Duration::rep periods = 0;
    for (const Duration gap : gaps_) {
      total += gap;
      periods += times_in(gap, guess);
    }
    return total / periods;
  }

  std::array<Duration, size> gaps_{};
  std::size_t times_ = 0;
  Time last_{};
};

}  // namespace vkeel::detail
