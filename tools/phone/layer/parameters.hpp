// Holds a swapchain's parameters to what the surface offers.
#pragma once

#include <string>

#include "surface.hpp"

namespace phone {

/// Each parameter that is not on offer, with its value and the offer. Empty if all are.
[[nodiscard]] std::string parameters_not_offered(const Phone& phone, const Device& device,
                                                 const VkSwapchainCreateInfoKHR& info);

}  // namespace phone
