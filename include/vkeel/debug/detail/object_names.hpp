// What is behind `set_name`.
#pragma once

#include <cstdint>
#include <type_traits>

#include "../../core/detail/raw.hpp"
#include "../../core/gpu.hpp"

namespace vkeel::detail {

/// Handles are pointers or numbers, depending on the target.
template <class Handle>
[[nodiscard]] std::uint64_t number_of(Handle handle) {
  if constexpr (std::is_pointer_v<typename Handle::CType>) {
    return reinterpret_cast<std::uintptr_t>(raw(handle));
  } else {
    return raw(handle);
  }
}

inline void name_object(const Gpu& gpu, VkObjectType type, std::uint64_t number, const char* name) {
  const bool is_the_loaders = type == VK_OBJECT_TYPE_SWAPCHAIN_KHR || type == VK_OBJECT_TYPE_SURFACE_KHR;
  if (is_the_loaders && gpu.quirks().has(Quirk::naming_swapchain_crashes)) return;
  const VkDebugUtilsObjectNameInfoEXT info{VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, nullptr, type, number,
                                           name};
  static_cast<void>(gpu.dispatch().vkSetDebugUtilsObjectNameEXT(raw(gpu.device), &info));
}

}  // namespace vkeel::detail
