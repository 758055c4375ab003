// What a shader must write to an image of a given format and colour space.
#pragma once

#include "../core/detail/needs_cpp20.hpp"

namespace vkeel {

/// What a shader must write for a swapchain to show the right light.
enum class Encoding : unsigned char {
  linear,  ///< Linear light from 0 to 1. An sRGB format encodes it.
  srgb,    ///< Values that the shader has put through the sRGB curve.
  hdr10,   ///< BT.2020 primaries through the PQ curve, where 1 is 10,000 nits.
  scrgb,   ///< Linear light that may pass 1. That is 80 nits on desktops, and ordinary white on Android.
  other,   ///< The curve of some other colour space that was requested.
};

/// Whether it is HDR10 or scRGB.
[[nodiscard]] constexpr bool is_hdr(Encoding encoding) {
  return encoding == Encoding::hdr10 || encoding == Encoding::scrgb;
}

}  // namespace vkeel
