// A Vulkan wait that ends on time.
#pragma once

#include "../../core/hpp.hpp"
#include "../../display/detail/arithmetic.hpp"
#include "../../platform/detail/clock.hpp"

namespace vkeel::detail {

/// `wait` takes a timeout.
template <class Wait>
VkResult wait_until(const Clock& clock, Time until, const Wait& wait) {
#if defined(_WIN32)
  // Timeouts follow the system's timer there, so for its last tick it looks between short sleeps.
  constexpr Duration tick = ms(15.7);
  constexpr Duration between_looks = ms(0.25);
  if (const VkResult result = wait(larger(until - tick - now(clock), Duration{0})); result != VK_TIMEOUT) return result;
  for (Time time = now(clock); time < until; time = larger(now(clock), time + between_looks)) {
    sleep_until(clock, smaller(until, time + between_looks));
    if (const VkResult result = wait(Duration{0}); result != VK_TIMEOUT) return result;
  }
  return VK_TIMEOUT;
#else
  return wait(larger(until - now(clock), Duration{0}));
#endif
}

}  // namespace vkeel::detail
