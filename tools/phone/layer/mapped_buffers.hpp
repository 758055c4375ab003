// Where the host sees a buffer's contents.
#pragma once

#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>

namespace phone {

struct MappedBuffers {
  struct Buffer {
    VkDeviceSize size = 0;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkDeviceSize offset = 0;
  };
  struct Mapping {
    void* data;
    VkDeviceSize offset;
    VkDeviceSize size;
  };
  std::map<VkBuffer, Buffer> buffers;
  std::map<VkDeviceMemory, Mapping> mappings;

  void bind(VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize offset) {
    buffers[buffer].memory = memory;
    buffers[buffer].offset = offset;
  }

  /// The whole words of that range which are mapped now.
  [[nodiscard]] std::span<std::uint32_t> words(VkBuffer handle, VkDeviceSize offset, VkDeviceSize size) const {
    const auto found = buffers.find(handle);
    if (found == buffers.end() || offset >= found->second.size || !mappings.contains(found->second.memory)) return {};
    const Buffer& buffer = found->second;
    const Mapping& mapping = mappings.at(buffer.memory);
    const VkDeviceSize start = buffer.offset + offset;
    const VkDeviceSize first = (std::max(start, mapping.offset) + 3) / 4 * 4;
    const VkDeviceSize end = std::min(start + std::min(size, buffer.size - offset),
                                      mapping.size == VK_WHOLE_SIZE ? UINT64_MAX : mapping.offset + mapping.size);
    if (end <= first) return {};
    return {reinterpret_cast<std::uint32_t*>(static_cast<std::byte*>(mapping.data) + (first - mapping.offset)),
            static_cast<std::size_t>((end - first) / 4)};
  }
};

}  // namespace phone
