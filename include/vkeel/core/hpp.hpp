// Vulkan-Hpp, with the names that move between its releases pinned down.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <type_traits>
#include <vector>  // Vulkan-Hpp from 1.4.336 needs it first under VULKAN_HPP_DISABLE_ENHANCED_MODE.

// Each of these two is defined only where vulkan.hpp would not compile without it.
#if !defined(__cpp_exceptions) && !defined(_MSC_VER) && !defined(VULKAN_HPP_NO_EXCEPTIONS)
#define VULKAN_HPP_NO_EXCEPTIONS
#endif
#if VK_USE_64_BIT_PTR_DEFINES == 0 && VK_HEADER_VERSION >= 326 && VK_HEADER_VERSION <= 344 && \
    !defined(VULKAN_HPP_TYPESAFE_CONVERSION) && !defined(VULKAN_HPP_NO_SPACESHIP_OPERATOR)
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#endif
#include <vulkan/vulkan.hpp>

#include "link_check.hpp"
#include "version.hpp"

static_assert(VK_HEADER_VERSION >= 239, "vkeel needs Vulkan headers 1.3.239 or later");

namespace vkeel {

namespace vk = ::VULKAN_HPP_NAMESPACE;

/// Vulkan-Hpp's dynamic dispatcher. Pass it as the last argument of `vk::` calls.
#if VK_HEADER_VERSION >= 301
using Dispatcher = vk::detail::DispatchLoaderDynamic;
#else
using Dispatcher = vk::DispatchLoaderDynamic;
#endif

#ifndef VULKAN_HPP_NO_SMART_HANDLE
/// What Vulkan-Hpp's `create...Unique` calls give with that dispatcher.
template <class Handle>
using Unique = vk::UniqueHandle<Handle, Dispatcher>;
#endif

/// The Vulkan headers in use.
inline constexpr Version header_version = Version::unpack(VK_HEADER_VERSION_COMPLETE);

namespace detail {

// From `vk::` to C. The casts are explicit because 32-bit targets have no implicit ones.
template <class Handle>
[[nodiscard]] typename Handle::CType raw(Handle handle) {
  return static_cast<typename Handle::CType>(handle);
}
template <class Bits>
[[nodiscard]] constexpr auto raw(vk::Flags<Bits> flags) {
  return static_cast<typename vk::Flags<Bits>::MaskType>(flags);
}
[[nodiscard]] inline const VkAllocationCallbacks* raw(const vk::AllocationCallbacks* allocator) {
  return reinterpret_cast<const VkAllocationCallbacks*>(allocator);
}
template <class Struct>
[[nodiscard]] const typename Struct::NativeType& raw_struct(const Struct& value) {
  return static_cast<const typename Struct::NativeType&>(value);
}

/// A zeroed C struct with its `sType` and `pNext` set.
template <class Struct>
[[nodiscard]] constexpr Struct make(VkStructureType type, const void* next = nullptr) {
  Struct value{};
  value.sType = type;
  value.pNext = const_cast<decltype(value.pNext)>(next);
  return value;
}

[[nodiscard]] constexpr std::uint32_t count_of(const auto& items) { return static_cast<std::uint32_t>(items.size()); }

/// Runs one of Vulkan's count-then-fill queries, `query(&count, data)`, again if the list grew in between.
/// The desktop loader does all its work again just to count, so the room that `items` already has is tried first.
template <class T, class Query>
[[nodiscard]] VkResult enumerate(std::vector<T>& items, const Query& query) {
  VkResult result = VK_INCOMPLETE;
  for (int attempt = 0; attempt < 8 && result == VK_INCOMPLETE; ++attempt) {
    std::uint32_t count = attempt == 0 ? count_of(items) : 0;
    result = count != 0 ? VK_SUCCESS : query(&count, nullptr);
    if (result >= 0 && count != 0) {
      items.resize(count);
      result = query(&count, items.data());
    }
    items.resize(result >= 0 ? count : 0);
  }
  return result;
}

}  // namespace detail
}  // namespace vkeel
