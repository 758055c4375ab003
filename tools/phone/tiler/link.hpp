// All that the rest of the layer knows of the tiler. See docs/tiler.md.
#pragma once

#include <vector>

#include "../layer/plumbing.hpp"

namespace phone::tiler {

/// Adds the tiler to a chain of layers, above the phone's own links, so that it sees swapchains and memory as the
/// program does. Validation, above that, never sees its commands. It adds nothing if traffic and spoiling are both off.
void link_in(std::vector<VkLayerInstanceLink>& links);
void link_in(std::vector<VkLayerDeviceLink>& links);

}  // namespace phone::tiler
