// Tracks and forecasts a phone's thermal state from ADPF's thermal headroom. The tracker reads no clock and makes no
// system call. See docs/thermal.md.
//
//   if (tracker.is_due(now)) tracker.add_headroom(now, AThermal_getThermalHeadroom(manager, 0));
#pragma once

#include <optional>

#include "detail/arithmetic.hpp"

namespace vkeel {

/// A phone's current and forecast thermal state.
/// Values are in Android's unit of thermal headroom, where higher is hotter. Severe throttling starts at 1, and 0 is 30
/// degrees Celsius cooler.
struct Heat {
  static constexpr int forecast_seconds = 40;  ///< How far ahead `forecast` looks.

  std::optional<double> headroom{};  ///< The current thermal headroom, or empty if the system reports none.
  double forecast = 0;               ///< The headroom expected in `forecast_seconds` at the current load.
  double throttles_at = 0.85;        ///< The headroom at which throttling starts. The default is an assumption.

  /// Returns how far the forecast is below the throttling threshold, or 1 if the headroom is unknown.
  [[nodiscard]] constexpr double room() const { return headroom ? throttles_at - forecast : 1; }
};

/// Converts readings of the thermal headroom into a `Heat`.
/// The tracker ignores NaN and implausible values. After 30 s without a valid reading, the headroom becomes unknown.
class HeatTracker {
 public:
  /// Returns the thermal state as of the latest readings.
  [[nodiscard]] constexpr const Heat& heat() const { return heat_; }

  /// Returns whether the next reading is due. Readings are 1 s apart. Each NaN doubles the gap, up to 10 s, because
  /// some phones answer only that often. Both `add_headroom` and `add_forecast` count as a reading.
  [[nodiscard]] constexpr bool is_due(Time now) const { return !asked_at_ || now - *asked_at_ >= between_readings_; }

  /// Adds a reading of the current thermal headroom.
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

  /// Adds the system's forecast for `Heat::forecast_seconds` ahead. The tracker uses it if it is hotter than the trend.
  constexpr void add_forecast(Time now, double forecast) {
    asked(now, forecast);
    told_rise_ = heat_.headroom && is_headroom(forecast) ? forecast - *heat_.headroom : 0;
    if (told_rise_ > 0) heat_.forecast = detail::larger(heat_.forecast, forecast);
  }

  /// Sets the headroom at which throttling starts. Call it if the system reports that threshold.
  constexpr void set_throttles_at(double headroom) {
    if (is_headroom(headroom) && headroom > 0) heat_.throttles_at = headroom;
  }

 private:
  static constexpr Duration trend_memory = detail::seconds(10);
  static constexpr Duration longest_silence = detail::seconds(30);  ///< Older readings are discarded.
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
