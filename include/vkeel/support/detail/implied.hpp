// What a snapshot leaves out but implies.
#pragma once

#include "../capabilities.hpp"
#include "catalogue.hpp"

namespace vkeel::detail {

/// Most reports leave this feature out, and a Vulkan 1.0 instance cannot ask about it. From Vulkan 1.1, a device that
/// lists the extension must have it.
inline void add_implied_feature(Capabilities& device) {
  const KnownMember& feature = *find_fact(Kind::feature, "VkPhysicalDeviceVulkan11Features.shaderDrawParameters");
  const bool is_open =
      provides(device, feature.providers) && device.recorded.facts.find(feature.place.key()) == nullptr;
  if (is_open && device.has_extension("VK_KHR_shader_draw_parameters"))
    device.recorded.facts[feature.place.key()] = {1};
}

}  // namespace vkeel::detail
