// How many messages the loader, the layers and the driver have given.
#pragma once

#include <cstdint>

#include "../core/hpp.hpp"
#include "../core/log.hpp"
#include "validation.hpp"

namespace vkeel {

/// Messages from the loader, layers and driver since the instance began to be made, muted ones aside.
struct MessageCounts {
  std::uint32_t errors = 0;    ///< A clean run has none.
  std::uint32_t warnings = 0;  ///< Those about performance too.
};

}  // namespace vkeel
