// The least Vulkan that presents blank frames through Swappy.
#pragma once

#include <swappy/swappyVk.h>
#include <vulkan/vulkan_android.h>

#include <array>
#include <cassert>

template <class Struct>
Struct blank(VkStructureType type) {
  Struct made{};
  made.sType = type;
  return made;
}

inline void check(VkResult result) { assert(result >= 0); }

class Screen {
 public:
  explicit Screen(ANativeWindow* window) {
    const std::array<const char*, 3> extensions{"VK_KHR_surface", "VK_KHR_android_surface", "VK_KHR_swapchain"};
    auto instance = blank<VkInstanceCreateInfo>(VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO);
    instance.enabledExtensionCount = 2;
    instance.ppEnabledExtensionNames = extensions.data();
    check(vkCreateInstance(&instance, nullptr, &instance_));
    const VkAndroidSurfaceCreateInfoKHR surface{VK_STRUCTURE_TYPE_ANDROID_SURFACE_CREATE_INFO_KHR, nullptr, 0, window};
    check(vkCreateAndroidSurfaceKHR(instance_, &surface, nullptr, &surface_));
    uint32_t count = 1;
    check(vkEnumeratePhysicalDevices(instance_, &count, &gpu_));

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
    const VkDeviceCreateInfo device{
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, nullptr, 0, 1, &queue, 0, nullptr, 1, &extensions[2], nullptr};
    check(vkCreateDevice(gpu_, &device, nullptr, &device_));
    vkGetDeviceQueue(device_, 0, 0, &queue_);
    const auto fence = blank<VkFenceCreateInfo>(VK_STRUCTURE_TYPE_FENCE_CREATE_INFO);
    check(vkCreateFence(device_, &fence, nullptr, &fence_));
    const auto pool = blank<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
    check(vkCreateCommandPool(device_, &pool, nullptr, &pool_));
    const VkCommandBufferAllocateInfo commands{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                               VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    check(vkAllocateCommandBuffers(device_, &commands, &commands_));
    make_swapchain();
  }
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen() {
    vkDeviceWaitIdle(device_);
    SwappyVk_destroySwapchain(device_, swapchain_);
    vkDestroySwapchainKHR(device_, swapchain_, nullptr);
    vkDestroyCommandPool(device_, pool_, nullptr);
    vkDestroyFence(device_, fence_, nullptr);
    vkDestroyDevice(device_, nullptr);
    vkDestroySurfaceKHR(instance_, surface_, nullptr);
    vkDestroyInstance(instance_, nullptr);
  }

  void draw() {
    uint32_t index = 0;
    check(vkAcquireNextImageKHR(device_, swapchain_, UINT64_MAX, VK_NULL_HANDLE, fence_, &index));
    wait();
    auto barrier = blank<VkImageMemoryBarrier>(VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER);
    barrier.newLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
    barrier.image = images_.at(index);
    barrier.subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    const auto begin = blank<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    check(vkResetCommandPool(device_, pool_, 0));
    check(vkBeginCommandBuffer(commands_, &begin));
    vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &barrier);
    check(vkEndCommandBuffer(commands_));
    const VkSubmitInfo submit{VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 0, nullptr, nullptr, 1, &commands_, 0, nullptr};
    check(vkQueueSubmit(queue_, 1, &submit, fence_));
    wait();
    const VkPresentInfoKHR present{
        VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, nullptr, 0, nullptr, 1, &swapchain_, &index, nullptr};
    check(SwappyVk_queuePresent(queue_, &present));
  }

 private:
  void make_swapchain() {
    VkSurfaceCapabilitiesKHR caps{};
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu_, surface_, &caps));
    auto info = blank<VkSwapchainCreateInfoKHR>(VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR);
    info.surface = surface_;
    info.minImageCount = caps.minImageCount;
    info.imageFormat = VK_FORMAT_R8G8B8A8_UNORM;
    info.imageExtent = caps.currentExtent;
    info.imageArrayLayers = 1;
    info.imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    info.preTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR;
    info.compositeAlpha = VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR;
    info.presentMode = VK_PRESENT_MODE_FIFO_KHR;
    check(vkCreateSwapchainKHR(device_, &info, nullptr, &swapchain_));
    uint32_t count = 0;
    check(vkGetSwapchainImagesKHR(device_, swapchain_, &count, nullptr));
    assert(count <= images_.size());
    check(vkGetSwapchainImagesKHR(device_, swapchain_, &count, images_.data()));
    uint64_t period = 0;
    const bool paces = SwappyVk_initAndGetRefreshCycleDuration(nullptr, nullptr, gpu_, device_, swapchain_, &period);
    assert(paces && period > 0);
  }

  void wait() {
    check(vkWaitForFences(device_, 1, &fence_, VK_TRUE, UINT64_MAX));
    check(vkResetFences(device_, 1, &fence_));
  }

  VkInstance instance_{};
  VkSurfaceKHR surface_{};
  VkPhysicalDevice gpu_{};
  VkDevice device_{};
  VkQueue queue_{};
  VkFence fence_{};
  VkCommandPool pool_{};
  VkCommandBuffer commands_{};
  VkSwapchainKHR swapchain_{};
  std::array<VkImage, 16> images_{};
};
