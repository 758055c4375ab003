// Reads either version of a render pass's create info.
#pragma once

#include "stage.hpp"

namespace phone::tiler {

/// Without its views and its area, which come with each begin.
Pass describe_pass(const Device& device, const VkRenderPassCreateInfo& info);
Pass describe_pass(const Device& device, const VkRenderPassCreateInfo2& info);

}  // namespace phone::tiler
