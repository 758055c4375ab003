// Between Vulkan-Hpp's types and the C calls.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "../hpp.hpp"

namespace vkeel::detail {

inline constexpr Version header_version = Version::unpack(VK_HEADER_VERSION_COMPLETE);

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

/// No list of a driver's is anywhere near as long, so a count beyond this is not believed.
inline constexpr std::uint32_t longest_list = 4096;

/// The result of a call that makes a handle. Success is the handle, whatever the driver says of it.
template <class Handle>
[[nodiscard]] constexpr VkResult made(VkResult result, Handle handle) {
  if (result < 0) return result;
  return handle != Handle{} ? VK_SUCCESS : VK_ERROR_UNKNOWN;
}

/// Runs one of Vulkan's count-then-fill queries, `query(&count, data)`, again if the list grew in between.
/// The desktop loader does all its work again just to count, so the room that `items` already has is tried first.
template <class T, class Query>
[[nodiscard]] VkResult enumerate(std::vector<T>& items, const Query& query) {
  VkResult result = VK_INCOMPLETE;
  for (int attempt = 0; attempt < 8 && result == VK_INCOMPLETE; ++attempt) {
    std::uint32_t count = attempt == 0 ? count_of(items) : 0;
    result = count != 0 ? VK_SUCCESS : query(&count, nullptr);
    const std::uint32_t room = count = (std::min)(count, longest_list);
    if (result >= 0 && count != 0) {
      items.resize(count);
      result = query(&count, items.data());
    }
    if (result < 0) count = 0;
    items.resize((std::min)(count, room));
  }
  return result;
}

}  // namespace vkeel::detail
