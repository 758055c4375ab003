// The floor below which an application does not want Vulkan at all.
#pragma once

#include "../core/version.hpp"

namespace vkeel {

/// The default accepts any working device.
struct Requirements {
  /// The usable version must reach it. A patch number is compared with the device's.
  Version min_version{1, 0};
};

}  // namespace vkeel
