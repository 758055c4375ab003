// Buffers and images with memory of their own, and their upload on the transfer queue.
#pragma once

#include <cstring>
#include <span>
#include <vkeel/extras/or_throw.hpp>
#include <vkeel/vkeel.hpp>

#include "assets.hpp"

[[nodiscard]] inline vkeel::Unique<vk::DeviceMemory> allocate(const vkeel::Gpu& gpu,
                                                              const vk::MemoryRequirements& needs,
                                                              vk::MemoryPropertyFlags flags,
                                                              vk::MemoryPropertyFlags preferred = {}) {
  return gpu.device.allocateMemoryUnique(
      {needs.size, or_throw(gpu.memory_type(needs.memoryTypeBits, flags, preferred))}, gpu.allocator, gpu.dispatch());
}

struct Buffer {
  vkeel::Unique<vk::DeviceMemory> memory;
  vkeel::Unique<vk::Buffer> handle;
  vkeel::TrackedBuffer tracked{*handle};

  Buffer(const vkeel::Gpu& gpu, vk::DeviceSize size, vk::BufferUsageFlags usage, vk::MemoryPropertyFlags flags)
      : handle{gpu.device.createBufferUnique({{}, size, usage}, gpu.allocator, gpu.dispatch())} {
    memory = allocate(gpu, gpu.device.getBufferMemoryRequirements(*handle, gpu.dispatch()), flags);
    gpu.device.bindBufferMemory(*handle, *memory, 0, gpu.dispatch());
  }
};

struct Image {
  vkeel::Unique<vk::DeviceMemory> memory;
  vkeel::Unique<vk::Image> handle;
  vkeel::Unique<vk::ImageView> view;
  vkeel::TrackedImage tracked;

  Image(const vkeel::Gpu& gpu, vk::Format format, vk::Extent2D size, vk::ImageUsageFlags usage,
        std::uint32_t levels = 1)
      : handle{gpu.device.createImageUnique(
            vk::ImageCreateInfo{{}, vk::ImageType::e2D, format, vk::Extent3D{size, 1}, levels, 1}.setUsage(usage),
            gpu.allocator, gpu.dispatch())} {
    // Only a transient image is offered lazily allocated memory. It then lives in the GPU's tiles, and takes none.
    memory = allocate(gpu, gpu.device.getImageMemoryRequirements(*handle, gpu.dispatch()),
                      vk::MemoryPropertyFlagBits::eDeviceLocal, vk::MemoryPropertyFlagBits::eLazilyAllocated);
    gpu.device.bindImageMemory(*handle, *memory, 0, gpu.dispatch());
    const bool depth{usage & vk::ImageUsageFlagBits::eDepthStencilAttachment};
    const auto range = vkeel::whole_image(depth ? vk::ImageAspectFlagBits::eDepth : vk::ImageAspectFlagBits::eColor);
    view = gpu.device.createImageViewUnique({{}, *handle, vk::ImageViewType::e2D, format, {}, range}, gpu.allocator,
                                            gpu.dispatch());
    tracked = vkeel::TrackedImage{*handle, range};
  }
};

/// Fills the buffer and the texture, and leaves them with the graphics queue.
inline void upload(const vkeel::Gpu& gpu, std::span<const std::byte> vertices, Buffer& buffer,
                   std::span<const std::byte> texels, Image& texture) {
  namespace use = vkeel::use;
  const Buffer staging{gpu, vertices.size() + texels.size(), vk::BufferUsageFlagBits::eTransferSrc,
                       vk::MemoryPropertyFlagBits::eHostVisible | vk::MemoryPropertyFlagBits::eHostCoherent};
  auto* const mapped =
      static_cast<std::byte*>(gpu.device.mapMemory(*staging.memory, 0, VK_WHOLE_SIZE, {}, gpu.dispatch()));
  std::memcpy(mapped, vertices.data(), vertices.size());
  std::memcpy(mapped + vertices.size(), texels.data(), texels.size());

  const vkeel::ResourceUse drawing[] = {{buffer.tracked, use::vertex_buffer}, {texture.tracked, use::fragment_sampled}};
  or_throw(run_once(gpu, gpu.transfer, [&](vk::CommandBuffer commands) {
    use_as(gpu, commands, {{buffer.tracked, use::transfer_write}, {texture.tracked, use::transfer_write}});
    commands.copyBuffer(*staging.handle, *buffer.handle, vk::BufferCopy{0, 0, vertices.size()}, gpu.dispatch());
    vk::DeviceSize offset = vertices.size();
    for (std::uint32_t level = 0; level < texture_levels; ++level) {  // Whole levels suit any transfer granularity.
      const std::uint32_t side = texture_size >> level;
      const vk::ImageSubresourceLayers layers{vk::ImageAspectFlagBits::eColor, level, 0, 1};
      const vk::BufferImageCopy region{offset, 0, 0, layers, {}, {side, side, 1}};
      commands.copyBufferToImage(*staging.handle, *texture.handle, use::transfer_write.layout, region, gpu.dispatch());
      offset += vk::DeviceSize{4} * side * side;
    }
    release_ownership(gpu, commands, gpu.transfer, gpu.graphics, drawing);
  }));
  or_throw(run_once(gpu, gpu.graphics, [&](vk::CommandBuffer commands) { use_as(gpu, commands, drawing); }));
}
