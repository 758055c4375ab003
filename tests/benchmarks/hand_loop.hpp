// The baseline of a frame: the usual loop in plain Vulkan 1.0, with two frames in flight, a fence and a pool for each,
// and a semaphore for each image. It does not look out for turns or resizes.
#pragma once

#include <vkeel/vkeel.hpp>

namespace bench {

inline void clear(const vkeel::Dispatcher& table, VkCommandBuffer commands, VkImage image) {
  const VkClearColorValue green{{0, 1, 0, 1}};
  const VkImageSubresourceRange all{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
  table.vkCmdClearColorImage(commands, image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, &green, 1, &all);
}

class HandLoop {
 public:
  /// Only the set-up uses Vulkan-Hpp.
  HandLoop(const vkeel::Gpu& gpu, const vkeel::SwapchainInfo& like) : gpu_(gpu), table_(gpu.dispatch()) {
    surface_ = gpu.instance.createHeadlessSurfaceEXTUnique({}, nullptr, table_);
    const auto limits = gpu.physical_device.getSurfaceCapabilitiesKHR(*surface_, table_);
    vk::SwapchainCreateInfoKHR info{
        {}, *surface_, std::max(limits.minImageCount, 3U), like.format, like.color_space, like.extent, 1, like.usage};
    info.presentMode = like.present_mode;
    if (!(limits.supportedCompositeAlpha & info.compositeAlpha))
      info.compositeAlpha = vk::CompositeAlphaFlagBitsKHR::eInherit;
    swapchain_ = gpu.device.createSwapchainKHRUnique(info.setClipped(VK_TRUE), nullptr, table_);
    images_ = gpu.device.getSwapchainImagesKHR(*swapchain_, table_);
    drawn_.resize(images_.size());
    for (auto& semaphore : drawn_) semaphore = gpu.device.createSemaphoreUnique({}, nullptr, table_);
    for (Slot& slot : slots_) {
      slot.fence = gpu.device.createFenceUnique({vk::FenceCreateFlagBits::eSignaled}, nullptr, table_);
      slot.acquired = gpu.device.createSemaphoreUnique({}, nullptr, table_);
      slot.pool = gpu.device.createCommandPoolUnique({vk::CommandPoolCreateFlagBits::eTransient, gpu.graphics.family},
                                                     nullptr, table_);
      slot.commands = gpu.device.allocateCommandBuffers({*slot.pool, vk::CommandBufferLevel::ePrimary, 1}, table_)[0];
    }
  }
  HandLoop(const HandLoop&) = delete;
  HandLoop& operator=(const HandLoop&) = delete;
  ~HandLoop() { table_.vkDeviceWaitIdle(gpu_.device); }

  void draw() {
    const Slot& slot = slots_[frames_++ % 2];
    VkFence fence = *slot.fence;
    VkSemaphore acquired = *slot.acquired;
    VkSwapchainKHR swapchain = *swapchain_;
    std::uint32_t index = 0;
    check(table_.vkWaitForFences(gpu_.device, 1, &fence, VK_TRUE, UINT64_MAX));
    check(table_.vkAcquireNextImageKHR(gpu_.device, swapchain, UINT64_MAX, acquired, VK_NULL_HANDLE, &index));
    check(table_.vkResetFences(gpu_.device, 1, &fence));
    check(table_.vkResetCommandPool(gpu_.device, *slot.pool, 0));
    record(slot.commands, images_[index]);

    VkSemaphore drawn = *drawn_[index];
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkSubmitInfo submit{
        VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 1, &acquired, &stage, 1, &slot.commands, 1, &drawn};
    check(table_.vkQueueSubmit(gpu_.graphics.handle, 1, &submit, fence));
    const VkPresentInfoKHR present{
        VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, nullptr, 1, &drawn, 1, &swapchain, &index, nullptr};
    check(table_.vkQueuePresentKHR(gpu_.present.handle, &present));
  }

 private:
  struct Slot {
    vkeel::Unique<vk::Fence> fence;
    vkeel::Unique<vk::Semaphore> acquired;
    vkeel::Unique<vk::CommandPool> pool;
    VkCommandBuffer commands = nullptr;
  };

  static void check(VkResult result) {
    if (result != VK_SUCCESS) throw std::runtime_error{"the baseline's frame failed"};
  }

  void record(VkCommandBuffer commands, VkImage image) const {
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr,
                                         VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, nullptr};
    check(table_.vkBeginCommandBuffer(commands, &begin));
    constexpr auto transfer = VK_PIPELINE_STAGE_TRANSFER_BIT;
    VkImageMemoryBarrier barrier{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                 nullptr,
                                 0,
                                 VK_ACCESS_TRANSFER_WRITE_BIT,
                                 VK_IMAGE_LAYOUT_UNDEFINED,
                                 VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                 VK_QUEUE_FAMILY_IGNORED,
                                 VK_QUEUE_FAMILY_IGNORED,
                                 image,
                                 {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    table_.vkCmdPipelineBarrier(commands, transfer, transfer, 0, 0, nullptr, 0, nullptr, 1, &barrier);
    clear(table_, commands, image);
    barrier.srcAccessMask = std::exchange(barrier.dstAccessMask, 0);
    barrier.oldLayout = std::exchange(barrier.newLayout, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    table_.vkCmdPipelineBarrier(commands, transfer, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0, 0, nullptr, 0, nullptr, 1,
                                &barrier);
    check(table_.vkEndCommandBuffer(commands));
  }

  const vkeel::Gpu& gpu_;
  const vkeel::Dispatcher& table_;
  vkeel::Unique<vk::SurfaceKHR> surface_;
  vkeel::Unique<vk::SwapchainKHR> swapchain_;
  std::vector<vk::Image> images_;
  std::vector<vkeel::Unique<vk::Semaphore>> drawn_;
  Slot slots_[2];
  std::size_t frames_ = 0;
};

}  // namespace bench
