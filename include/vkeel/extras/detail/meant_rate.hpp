// The refresh rate that a window library's whole number stands for.
#pragma once

namespace vkeel::detail {

/// Windows rounds the rates of television down, so that 59.94 Hz is 59.
[[nodiscard]] constexpr double meant_rate(int hertz) {
  const bool is_television = (hertz + 1) % 24 == 0 || (hertz + 1) % 30 == 0;
  return hertz > 0 && is_television ? (hertz + 1) / 1.001 : hertz;
}

}  // namespace vkeel::detail
