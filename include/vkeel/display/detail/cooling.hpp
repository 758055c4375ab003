// Says by how much heat should lower the rate, and notices when the game is not what heats the phone.
#pragma once

#include <cstdint>
#include <optional>

#include "../heat.hpp"

namespace vkeel::detail {

class Cooling {
 public:
  /// Each frame is held for at least so many more refreshes than the target calls for.
  [[nodiscard]] constexpr std::uint32_t extra_refreshes() const { return extra_refreshes_; }
  /// With its threshold raised above a headroom that nothing has lowered.
  [[nodiscard]] constexpr const Heat& heat() const { return heat_; }

  /// `slower` is the `extra_refreshes` of the next rate down, or 0 if the rate should not fall. True if all that was
  /// shed for heat should be given back.
  [[nodiscard]] constexpr bool update(Time now, const Heat& heat, std::uint32_t slower) {
    heat_ = heat;
    const double headroom = heat.headroom.value_or(0);
    if (headroom < tolerated_ - tolerance) tolerated_ = 0;
    heat_.throttles_at = larger(heat.throttles_at, tolerated_ + tolerance);
    if (is_in_vain(now, headroom)) {
      tolerated_ = headroom;
      extra_refreshes_ = 0;
      return true;
    }
    if (changed_at_ && now - *changed_at_ < calm) return false;
    const std::uint32_t before = extra_refreshes_;
    if (heat_.room() < too_warm && slower > 0) extra_refreshes_ = slower;
    if (heat_.room() > cool && before > 0) --extra_refreshes_;
    if (extra_refreshes_ != before) changed_at_ = now;
    return false;
  }

 private:
  // In units of headroom. Halving the rate halves the power, so the first two are far apart.
  static constexpr double too_warm = 0.005;
  static constexpr double cool = 0.15;
  static constexpr double tolerance = 0.05;
  static constexpr double no_change = 0.01;
  static constexpr Duration calm = seconds(30);  ///< For the heat's trend to show a change.

  /// It has been too warm for a whole calm, and neither the headroom nor its trend has moved.
  constexpr bool is_in_vain(Time now, double headroom) {
    const bool is_still =
        magnitude(headroom - warm_headroom_) < no_change && magnitude(heat_.forecast - warm_forecast_) < 3 * no_change;
    if (heat_.room() < 2 * too_warm && is_still) return now - warm_since_ >= calm;
    warm_since_ = now;
    warm_headroom_ = headroom;
    warm_forecast_ = heat_.forecast;
    return false;
  }

  Heat heat_;
  std::uint32_t extra_refreshes_ = 0;
  std::optional<Time> changed_at_;
  double tolerated_ = 0;
  Time warm_since_{};
  double warm_headroom_ = 0;
  double warm_forecast_ = 0;
};

}  // namespace vkeel::detail
