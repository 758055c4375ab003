// How hot a phone is and will be, from its thermal headroom. It has no clock and makes no call. See docs/stamina.md.
//
//   if (tracker.is_due(now)) tracker.add_headroom(now, AThermal_getThermalHeadroom(manager, 0));
#pragma once

#include <optional>

#include "detail/arithmetic.hpp"

namespace vkeel {

/// How hot the phone is, and will be.
/// In Android's unit, where higher is hotter: 1 is where severe throttling starts, and 0 is 30 degrees less.
struct Heat {
  static constexpr int forecast_seconds = 40;  ///< How far ahead `forecast` looks.

  std::optional<double> headroom{};  ///< Empty where the system does not tell.
  double forecast = 0;               ///< In `forecast_seconds`, if the load stays as it is.
  double throttles_at = 0.85;        ///< Where the clocks start to be capped. It is a guess unless the system tells.

  /// How far the forecast is below throttling. It is 1 where nothing is known.
  [[nodiscard]] constexpr double room() const { return headroom ? throttles_at - forecast : 1; }
};

/// Turns readings of the thermal headroom into a `Heat`.
/// Values that are NaN or make no sense are no news.
class HeatTracker {
 public:
  /// As of the latest readings.
  [[nodiscard]] constexpr const Heat& heat() const { return heat_; }

  /// Once a second, and after each NaN half as often, since some phones answer only every 10 s. Each of the two
  /// functions below counts as asking.
  [[nodiscard]] constexpr bool is_due(Time now) const { return !asked_at_ || now - *asked_at_ >= between_readings_; }

  /// A reading of the present headroom.
  constexpr void add_headroom(Time now, double headroom) {
    asked(now, headroom);
    const Duration gap = now - read_at_;
    if (gap > longest_silence) heat_.headroom.reset();
    if (!is_headroom(headroom)) return;
    if (heat_.headroom) {
      // Readings come in steps of a tenth of a degree, which is several seconds' rise, so the trend is smoothed.
      const double weight = detail::ratio(gap, gap + trend_memory);
      slow_ += weight * (headroom - slow_);
    } else {
      slow_ = headroom;
      told_rise_ = 0;
    }
    read_at_ = now;
    heat_.headroom = headroom;
    const double rise = (headroom - slow_) * detail::ratio(detail::seconds(Heat::forecast_seconds), trend_memory);
    heat_.forecast = headroom + (told_rise_ > 0 ? detail::larger(rise, told_rise_) : rise);
  }

  /// The system's own, for `Heat::forecast_seconds`. It counts where it is hotter than the trend.
  constexpr void add_forecast(Time now, double forecast) {
    asked(now, forecast);
    told_rise_ = heat_.headroom && is_headroom(forecast) ? forecast - *heat_.headroom : 0;
    if (told_rise_ > 0) heat_.forecast = detail::larger(heat_.forecast, forecast);
  }

  /// Where the system tells at which headroom it starts to throttle.
  constexpr void set_throttles_at(double headroom) {
    if (is_headroom(headroom) && headroom > 0) heat_.throttles_at = headroom;
  }

 private:
  static constexpr Duration trend_memory = detail::seconds(10);
  static constexpr Duration longest_silence = detail::seconds(30);  ///< After it, what was read is forgotten.
  static constexpr double hottest = 3;

  static constexpr bool is_headroom(double value) { return value >= 0 && value <= hottest; }
  constexpr void asked(Time now, double answer) {
    asked_at_ = now;
    if (!is_headroom(answer)) between_readings_ = detail::smaller(2 * between_readings_, detail::seconds(10));
  }

  Heat heat_;
  std::optional<Time> asked_at_;
  Duration between_readings_ = detail::seconds(1);
  Time read_at_{};
  double slow_ = 0;  ///< A running mean, which lags a steady rise by `trend_memory`.
  double told_rise_ = 0;
};

}  // namespace vkeel
