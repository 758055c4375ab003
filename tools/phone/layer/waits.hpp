// Waiting for the GPU. On the virtual clock the result and the time that passes follow the model, and the real GPU is
// only made to catch up with it.
#pragma once

#include "back.hpp"

namespace phone {

/// Waits for what ends at `end` on the virtual clock, if that is known. `driver(timeout)` makes the real wait, without
/// the phone's lock. Both give `VK_TIMEOUT` when the time is up.
VkResult await(Locked& phone, Device& device, std::optional<Nanos> end, std::uint64_t timeout,
               const std::function<VkResult(std::uint64_t)>& driver);

}  // namespace phone
