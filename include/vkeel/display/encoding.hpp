// The colour encoding that a shader must write for a given format and colour space.
#pragma once

#include "../core/detail/needs_cpp20.hpp"

namespace vkeel {

/// The colour encoding that a shader must write for a swapchain to show the right colours.
enum class Encoding : unsigned char {
  linear,  ///< Linear light from 0 to 1. An sRGB format encodes it.
  srgb,    ///< Values that the shader has put through the sRGB curve.
  hdr10,   ///< BT.2020 primaries through the PQ curve, where 1 is 10,000 nits.
  scrgb,   ///< Linear light that may exceed 1. The value 1 is 80 nits on desktops, and SDR white on Android.
  other,   ///< The transfer function of another requested colour space.
};

/// Returns whether the encoding is HDR10 or scRGB.
[[nodiscard]] constexpr bool is_hdr(Encoding encoding) {
  return encoding == Encoding::hdr10 || encoding == Encoding::scrgb;
}

}  // namespace vkeel
