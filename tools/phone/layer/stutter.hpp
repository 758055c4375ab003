// Names the pipelines that can make a game stutter: those made between frames by a thread that draws, and those made
// with no cache. It stands below the front and above all other layers, so it sees only the program's own pipelines.
#pragma once

#include "plumbing.hpp"

namespace phone {

/// For a new device. Gives the function to use in place of the link's `vkGetDeviceProcAddr`.
PFN_vkGetDeviceProcAddr watch_pipelines(VkInstance instance, VkDevice device, const VkLayerDeviceLink& link);
/// The function to use in place of the one below.
PFN_vkVoidFunction pipeline_watcher(const char* name, PFN_vkVoidFunction below);

}  // namespace phone
