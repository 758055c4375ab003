// The earlier path of swapchain_image.hpp.
#pragma once

#include "swapchain.hpp"
#include "swapchain_image.hpp"
