// Making a surface without its window system's header.
#pragma once

#include "../../core/window.hpp"

namespace vkeel::detail {

/// The create-infos of Android, Win32 and headless surfaces each have the layout of this, or of its beginning.
struct NativeSurfaceInfo {
  VkStructureType type;
  const void* next = nullptr;
  VkFlags flags = 0;
  void* handles[2] = {};
};

[[nodiscard]] inline VkResult create_native_surface(const SurfaceRequest& request, const char* function,
                                                    const NativeSurfaceInfo& info, VkSurfaceKHR* surface) {
  using Create = VkResult(VKAPI_PTR*)(VkInstance, const void*, const VkAllocationCallbacks*, VkSurfaceKHR*);
  const auto create = reinterpret_cast<Create>(request.get_instance_proc_addr(request.instance, function));
  return create != nullptr ? create(request.instance, &info, request.allocator, surface)
                           : VK_ERROR_EXTENSION_NOT_PRESENT;
}

}  // namespace vkeel::detail
