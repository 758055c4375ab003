// An engine as it was before vkeel: volk, Vulkan 1.0, and its own device, command buffers, fences and frame numbers.
#pragma once

#include <volk.h>

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

class Engine {
 public:
  VkInstance instance = nullptr;
  VkPhysicalDevice physical_device = nullptr;
  VkDevice device = nullptr;
  std::vector<const char*> device_extensions{VK_KHR_SWAPCHAIN_EXTENSION_NAME};
  std::uint32_t family = 0;
  VkQueue queue = nullptr;

  Engine(const char* const* window_extensions, std::uint32_t count) {
    check(volkInitialize());
    const VkInstanceCreateInfo info{
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, nullptr, 0, nullptr, count, window_extensions};
    check(vkCreateInstance(&info, nullptr, &instance));
    volkLoadInstanceOnly(instance);
    create_device();
    create_slots();
  }
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine() {
    vkDeviceWaitIdle(device);
    for (VkFence fence : fences_) vkDestroyFence(device, fence, nullptr);
    vkDestroyCommandPool(device, pool_, nullptr);
    vkDestroyDevice(device, nullptr);
    vkDestroyInstance(instance, nullptr);
  }

  [[nodiscard]] VkResult wait_for_frame(std::uint64_t number, std::uint64_t timeout) const {
    if (number + slots <= frames_) return VK_SUCCESS;  // Its slot has been used again.
    return vkWaitForFences(device, 1, &fences_[number % slots], VK_TRUE, timeout);
  }

  /// Clears the image, and gives the frame's number.
  std::uint64_t draw(VkImage image, VkSemaphore wait, VkSemaphore signal, const VkClearColorValue& color) {
    const std::uint64_t slot = (frames_ + 1) % slots;
    check(vkWaitForFences(device, 1, &fences_[slot], VK_TRUE, UINT64_MAX));
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, nullptr, 0, nullptr};
    check(vkBeginCommandBuffer(commands_[slot], &begin));
    record(commands_[slot], image, color);
    check(vkEndCommandBuffer(commands_[slot]));
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkSubmitInfo submit{
        VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 1, &wait, &stage, 1, &commands_[slot], 1, &signal};
    check(vkResetFences(device, 1, &fences_[slot]));
    check(vkQueueSubmit(queue, 1, &submit, fences_[slot]));
    return ++frames_;
  }

 private:
  static constexpr std::uint32_t slots = 2;

  static void check(VkResult result) {
    if (result < 0) throw std::runtime_error{"Vulkan failed with " + std::to_string(result)};
  }

  void create_device() {
    std::uint32_t count = 1;
    check(vkEnumeratePhysicalDevices(instance, &count, &physical_device));
    if (count == 0) throw std::runtime_error{"there is no GPU"};
    std::vector<VkQueueFamilyProperties> families(count = 16);
    vkGetPhysicalDeviceQueueFamilyProperties(physical_device, &count, families.data());
    while ((families.at(family).queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0) ++family;

    std::vector<VkExtensionProperties> offered(count = 1000);
    check(vkEnumerateDeviceExtensionProperties(physical_device, nullptr, &count, offered.data()));
    const auto is_timing = [](const auto& each) {
      return std::string{each.extensionName} == "VK_GOOGLE_display_timing";
    };
    if (std::ranges::any_of(offered, is_timing)) device_extensions.push_back("VK_GOOGLE_display_timing");

    const float priority = 1;
    const VkDeviceQueueCreateInfo queues{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, family, 1, &priority};
    count = static_cast<std::uint32_t>(device_extensions.size());
    const VkDeviceCreateInfo info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  nullptr,
                                  0,
                                  1,
                                  &queues,
                                  0,
                                  nullptr,
                                  count,
                                  device_extensions.data(),
                                  nullptr};
    check(vkCreateDevice(physical_device, &info, nullptr, &device));
    volkLoadDevice(device);
    vkGetDeviceQueue(device, family, 0, &queue);
  }

  void create_slots() {
    const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                       VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, family};
    check(vkCreateCommandPool(device, &pool, nullptr, &pool_));
    const VkCommandBufferAllocateInfo buffers{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                              VK_COMMAND_BUFFER_LEVEL_PRIMARY, slots};
    check(vkAllocateCommandBuffers(device, &buffers, commands_));
    const VkFenceCreateInfo signalled{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, nullptr, VK_FENCE_CREATE_SIGNALED_BIT};
    for (VkFence& fence : fences_) check(vkCreateFence(device, &signalled, nullptr, &fence));
  }

  static void record(VkCommandBuffer commands, VkImage image, const VkClearColorValue& color) {
    VkImageMemoryBarrier barrier{};
    barrier.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER;
    barrier.srcQueueFamilyIndex = barrier.dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED;
    barrier.image = image;
    barrier.subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    const auto change_to = [&](VkImageLayout layout, VkPipelineStageFlags stage, VkAccessFlags access) {
      barrier.oldLayout = std::exchange(barrier.newLayout, layout);
      barrier.srcAccessMask = std::exchange(barrier.dstAccessMask, access);
      vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, stage, 0, 0, nullptr, 0, nullptr, 1, &barrier);
    };
    change_to(VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT);
    vkCmdClearColorImage(commands, image, barrier.newLayout, &color, 1, &barrier.subresourceRange);
    change_to(VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0);
  }

  VkCommandPool pool_ = VK_NULL_HANDLE;
  VkCommandBuffer commands_[slots] = {};
  VkFence fences_[slots] = {};
  std::uint64_t frames_ = 0;
};
