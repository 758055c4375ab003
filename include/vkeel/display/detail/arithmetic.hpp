// The little arithmetic that pacing needs.
#pragma once

#include <chrono>

#include "../../core/time.hpp"

namespace vkeel::detail {

using Millis = std::chrono::duration<double, std::milli>;

// <algorithm> alone would double the time that the pacer takes to compile.
template <class T>
constexpr T larger(T a, T b) {
  return a < b ? b : a;
}
template <class T>
constexpr T smaller(T a, T b) {
  return b < a ? b : a;
}
template <class T>
constexpr T within(T value, T low, T high) {
  return larger(low, smaller(value, high));
}
template <class T>
constexpr T magnitude(T value) {
  return larger(value, -value);
}

/// To the nearest whole number. Neither may be negative.
constexpr Duration::rep times_in(Duration whole, Duration part) { return (whole + part / 2) / part; }
constexpr double ratio(Duration a, Duration b) {
  return static_cast<double>(a.count()) / static_cast<double>(b.count());
}

constexpr Duration scaled(Duration duration, double factor) {
  return Duration{static_cast<Duration::rep>(static_cast<double>(duration.count()) * factor)};
}
constexpr Duration ms(double count) { return scaled(std::chrono::milliseconds{1}, count); }
constexpr Duration seconds(double count) { return scaled(std::chrono::seconds{1}, count); }

/// A rate that is no positive number counts as `otherwise`.
constexpr Duration period_of(double rate, Duration otherwise) {
  if (!(rate > 0)) return otherwise;
  return Duration{(static_cast<Duration::rep>(2e9 / within(rate, 1.0, 1e4)) + 1) / 2};
}

}  // namespace vkeel::detail
