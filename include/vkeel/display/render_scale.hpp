// The value types of dynamic resolution (render scale). See docs/thermal.md.
#pragma once

#include <cstdint>

#include "../core/detail/needs_cpp20.hpp"

namespace vkeel {

/// The range of dynamic resolution, as fractions of the full pixel count from 1/64 to 1. The default disables scaling.
struct ScaleRange {
  double least = 1;  ///< The lowest fraction. At this fraction, vkeel lowers the frame rate instead.
  double most = 1;   ///< The highest fraction, which is also the initial one.
};

/// A resolution to draw at. Its width and height are multiples of 1/32 of the full width and height.
struct RenderScale {
  static constexpr int whole = 32;  ///< The value of `steps` at full resolution.
  int steps = whole;                ///< The width and height, in 32nds of the full size.

  /// Returns the fraction of the full width and height.
  [[nodiscard]] constexpr double side() const { return static_cast<double>(steps) / whole; }
  /// Returns the fraction of the full pixel count.
  [[nodiscard]] constexpr double pixels() const { return side() * side(); }
  /// Returns a width or height at this scale. The result is rounded up, so it is 0 only if `full` is 0.
  [[nodiscard]] constexpr std::uint32_t of(std::uint32_t full) const {
    return static_cast<std::uint32_t>((std::uint64_t{full} * static_cast<std::uint64_t>(steps) + whole - 1) / whole);
  }

  friend constexpr bool operator==(const RenderScale&, const RenderScale&) = default;
};

}  // namespace vkeel
