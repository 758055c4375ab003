// A share of the full resolution to draw at. See docs/stamina.md.
#pragma once

#include <cstdint>

#include "../core/detail/needs_cpp20.hpp"

namespace vkeel {

/// Shares of the full resolution's pixels, from 1/64 to 1. As it stands, nothing is scaled.
struct ScaleRange {
  double least = 1;  ///< The floor, at which the rate gives way instead.
  double most = 1;   ///< Where it starts.
};

/// A resolution to draw at.
/// Each side is a whole number of 32nds of the full resolution's.
struct RenderScale {
  static constexpr int whole = 32;  ///< The steps of the full resolution.
  int steps = whole;                ///< Of each side.

  /// The share of the full width, and of the full height.
  [[nodiscard]] constexpr double side() const { return static_cast<double>(steps) / whole; }
  /// The share of all the pixels.
  [[nodiscard]] constexpr double pixels() const { return side() * side(); }
  /// A width or height at this scale. It is rounded up, so it is 0 only for 0.
  [[nodiscard]] constexpr std::uint32_t of(std::uint32_t full) const {
    return static_cast<std::uint32_t>((std::uint64_t{full} * static_cast<std::uint64_t>(steps) + whole - 1) / whole);
  }

  friend constexpr bool operator==(const RenderScale&, const RenderScale&) = default;
};

}  // namespace vkeel
