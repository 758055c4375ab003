// Loses the device inside a label, leaves the program's marks as a hung GPU may, and gives the fault report. It stands
// below the front and above all other layers, so it sees only the program's own commands.
#pragma once

#include <functional>

#include "plumbing.hpp"

namespace phone::loss {

/// For a new device. Gives the link to use in place of this one.
VkLayerDeviceLink watch_device(VkInstance instance, VkDevice device, VkLayerDeviceLink link,
                               std::function<bool()> is_lost);
/// The function to use in place of the one below.
PFN_vkVoidFunction watcher(const char* name, PFN_vkVoidFunction below);

}  // namespace phone::loss
