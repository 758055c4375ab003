// A dispatch table that notes the barriers which it is given, in either form, and passes them on if there is a driver.
#pragma once

#include <bit>
#include <span>
#include <vector>
#include <vkeel/sync/tracking.hpp>

#include "harness/harness.hpp"

namespace tracking {

namespace use = vkeel::use;
using Access = vk::AccessFlagBits2;
using Layout = vk::ImageLayout;
using Stage = vk::PipelineStageFlagBits2;
using Stages = vk::PipelineStageFlags2;

/// For a buffer if it has one, and for all of memory if it has neither that nor an image.
struct Barrier : vk::ImageMemoryBarrier2 {
  vk::Buffer buffer{};
  vk::DeviceSize offset = 0;
};
using Call = std::vector<Barrier>;

template <class Handle>
Handle fake_handle(std::uint64_t number) {
  return Handle{std::bit_cast<typename Handle::CType>(number)};
}

// NOLINTBEGIN(readability-identifier-naming): the members have Vulkan's names.
class Spy {
 public:
  static inline std::vector<Call> calls;
  static inline bool passes_on = true;

  PFN_vkCmdPipelineBarrier vkCmdPipelineBarrier = older;
  PFN_vkCmdPipelineBarrier2 vkCmdPipelineBarrier2 = newer;
  PFN_vkCmdPipelineBarrier2 vkCmdPipelineBarrier2KHR = newer;
  vkeel::DeviceRef<Spy> device{.table = this};

  explicit Spy(bool synchronization2 = true) {
    device.sync.synchronization2 = synchronization2 ? vkeel::Provided::core : vkeel::Provided::no;
    calls.clear();
    gpu = nullptr;
  }
  explicit Spy(const vkeel::Gpu& real) : Spy() {
    device.sync = real.sync;
    gpu = &real;
  }
  Spy(const Spy&) = delete;
  Spy& operator=(const Spy&) = delete;
  ~Spy() = default;

  /// The calls that these uses make.
  std::vector<Call> use(vkeel::detail::List<vkeel::ResourceUse> uses) const {  // NOLINT(modernize-use-nodiscard)
    calls.clear();
    vkeel::use_as(device, {}, uses);
    return calls;
  }

 private:
  static inline const vkeel::Gpu* gpu = nullptr;

  template <class Given>
  static void note(const Given& given, VkPipelineStageFlags2 source, VkPipelineStageFlags2 destination) {
    Barrier& barrier = calls.back().emplace_back();
    barrier.srcStageMask = vk::PipelineStageFlags2{source};
    barrier.dstStageMask = vk::PipelineStageFlags2{destination};
    barrier.srcAccessMask = vk::AccessFlags2{VkAccessFlags2{given.srcAccessMask}};
    barrier.dstAccessMask = vk::AccessFlags2{VkAccessFlags2{given.dstAccessMask}};
    barrier.srcQueueFamilyIndex = barrier.dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED;
    if constexpr (requires { given.srcQueueFamilyIndex; }) {
      barrier.srcQueueFamilyIndex = given.srcQueueFamilyIndex;
      barrier.dstQueueFamilyIndex = given.dstQueueFamilyIndex;
    }
    if constexpr (requires { given.buffer; }) {
      barrier.buffer = vk::Buffer{given.buffer};
      barrier.offset = given.offset;
    }
    if constexpr (requires { given.image; }) {
      barrier.image = vk::Image{given.image};
      barrier.oldLayout = static_cast<Layout>(given.oldLayout);
      barrier.newLayout = static_cast<Layout>(given.newLayout);
      barrier.subresourceRange = given.subresourceRange;
    }
  }

  static VKAPI_ATTR void VKAPI_CALL older(VkCommandBuffer commands, VkPipelineStageFlags source,
                                          VkPipelineStageFlags destination, VkDependencyFlags flags,
                                          std::uint32_t memory_count, const VkMemoryBarrier* memory,
                                          std::uint32_t buffer_count, const VkBufferMemoryBarrier* buffers,
                                          std::uint32_t image_count, const VkImageMemoryBarrier* images) {
    calls.emplace_back();
    for (const auto& each : std::span{memory, memory_count}) note(each, source, destination);
    for (const auto& each : std::span{buffers, buffer_count}) note(each, source, destination);
    for (const auto& each : std::span{images, image_count}) note(each, source, destination);
    if (gpu == nullptr || !passes_on) return;
    gpu->dispatch().vkCmdPipelineBarrier(commands, source, destination, flags, memory_count, memory, buffer_count,
                                         buffers, image_count, images);
  }

  static VKAPI_ATTR void VKAPI_CALL newer(VkCommandBuffer commands, const VkDependencyInfo* info) {
    calls.emplace_back();
    const auto note_all = [](const auto* list, std::uint32_t count) {
      for (const auto& each : std::span{list, count}) note(each, each.srcStageMask, each.dstStageMask);
    };
    note_all(info->pMemoryBarriers, info->memoryBarrierCount);
    note_all(info->pBufferMemoryBarriers, info->bufferMemoryBarrierCount);
    note_all(info->pImageMemoryBarriers, info->imageMemoryBarrierCount);
    if (gpu != nullptr && passes_on)
      vkeel::pipeline_barrier(*gpu, vk::CommandBuffer{commands}, vk::DependencyInfo{*info});
  }
};
// NOLINTEND(readability-identifier-naming)

/// The meaning of a mask, with the bits that stand for several spelt out.
inline vk::AccessFlags2 spelt_out(vk::AccessFlags2 access) {
  if (access & Access::eMemoryRead) {
    access |= Access::eIndirectCommandRead | Access::eIndexRead | Access::eVertexAttributeRead | Access::eUniformRead |
              Access::eInputAttachmentRead | Access::eShaderRead | Access::eColorAttachmentRead |
              Access::eDepthStencilAttachmentRead | Access::eTransferRead | Access::eHostRead;
  }
  if (access & Access::eMemoryWrite) {
    access |= Access::eShaderWrite | Access::eColorAttachmentWrite | Access::eDepthStencilAttachmentWrite |
              Access::eTransferWrite | Access::eHostWrite;
  }
  if (access & Access::eShaderRead) access |= Access::eShaderSampledRead | Access::eShaderStorageRead;
  if (access & Access::eShaderWrite) access |= Access::eShaderStorageWrite;
  return access;
}

inline Barrier as_barrier(const vk::SubpassDependency& given) {
  Barrier barrier;
  barrier.srcStageMask = vk::PipelineStageFlags2{VkPipelineStageFlags{given.srcStageMask}};
  barrier.dstStageMask = vk::PipelineStageFlags2{VkPipelineStageFlags{given.dstStageMask}};
  barrier.srcAccessMask = vk::AccessFlags2{VkAccessFlags{given.srcAccessMask}};
  barrier.dstAccessMask = vk::AccessFlags2{VkAccessFlags{given.dstAccessMask}};
  return barrier;
}

}  // namespace tracking
