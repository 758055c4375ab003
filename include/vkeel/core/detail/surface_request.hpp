// What a window is given to make its surface with.
#pragma once

#include "../window.hpp"
#include "raw.hpp"

namespace vkeel::detail {

[[nodiscard]] inline SurfaceRequest request_for(const Window& window, vk::Instance instance, const Dispatcher& table,
                                                const vk::AllocationCallbacks* allocator) {
  return {raw(instance), table.vkGetInstanceProcAddr, window.uses_allocator ? raw(allocator) : nullptr};
}

}  // namespace vkeel::detail
