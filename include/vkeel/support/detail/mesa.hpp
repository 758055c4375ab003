// Which drivers are Mesa's.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace vkeel::detail {

/// Mesa's drivers report the hardware's vendor, and Mesa's release.
constexpr bool is_mesa(std::uint32_t driver_id) {
  // RADV, Intel, lavapipe, Turnip, V3DV, PanVK, Venus, Dozen, NVK, PowerVR, Honeykrisp, KosmicKrisp.
  for (const std::uint32_t id : {3U, 6U, 13U, 18U, 19U, 20U, 22U, 23U, 24U, 25U, 26U, 28U}) {
    if (id == driver_id) return true;
  }
  return false;
}

}  // namespace vkeel::detail
