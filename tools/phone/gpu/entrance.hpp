// The way into the layer. It links the GPU's stand-in into each chain, and then hands over to the front.
#pragma once

#include <vulkan/vulkan_core.h>

namespace phone::stand_in {

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL entrance_proc(VkInstance instance, const char* name);

}  // namespace phone::stand_in
