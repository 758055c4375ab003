// An activity without vkeel that relies on its orientation lock: it reads the transform once for each window. It
// rebuilds in the usual way, with oldSwapchain. The property debug.mistake gives it one bug.
#define VK_USE_PLATFORM_ANDROID_KHR
#include <android/native_activity.h>
#include <sys/system_properties.h>
#include <vulkan/vulkan.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <thread>
#include <vector>

namespace {

bool makes(std::string_view mistake) {
  char value[PROP_VALUE_MAX] = {};
  __system_property_get("debug.mistake", value);
  return mistake == value;
}

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "failed: %s\n", what);
  std::abort();
}

[[noreturn]] void hang() {
  for (;;) std::this_thread::sleep_for(std::chrono::seconds{1});
}

template <class Struct>
Struct with_type(VkStructureType type) {
  Struct value{};
  value.sType = type;
  return value;
}

class Renderer {
 public:
  explicit Renderer(ANativeWindow* window) {
    const char* extensions[] = {"VK_KHR_surface", "VK_KHR_android_surface", "VK_KHR_swapchain"};
    const VkInstanceCreateInfo instance{
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, nullptr, 0, nullptr, 2, extensions};
    require(vkCreateInstance(&instance, nullptr, &instance_) == VK_SUCCESS, "instance");
    const VkAndroidSurfaceCreateInfoKHR surface{VK_STRUCTURE_TYPE_ANDROID_SURFACE_CREATE_INFO_KHR, nullptr, 0, window};
    require(vkCreateAndroidSurfaceKHR(instance_, &surface, nullptr, &surface_) == VK_SUCCESS, "surface");
    std::uint32_t count = 1;
    vkEnumeratePhysicalDevices(instance_, &count, &gpu_);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, 0, 1, &priority};
    const VkDeviceCreateInfo device{
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, nullptr, 0, 1, &queue, 0, nullptr, 1, &extensions[2], nullptr};
    require(vkCreateDevice(gpu_, &device, nullptr, &device_) == VK_SUCCESS, "device");
    vkGetDeviceQueue(device_, 0, 0, &queue_);
    const auto fence = with_type<VkFenceCreateInfo>(VK_STRUCTURE_TYPE_FENCE_CREATE_INFO);
    vkCreateFence(device_, &fence, nullptr, &fence_);
    const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                       VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, 0};
    vkCreateCommandPool(device_, &pool, nullptr, &pool_);
    const VkCommandBufferAllocateInfo buffer{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                             VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    vkAllocateCommandBuffers(device_, &buffer, &commands_);
    transform_ = capabilities().currentTransform;
    rebuild();
  }
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer() {
    vkDeviceWaitIdle(device_);
    vkDestroySwapchainKHR(device_, swapchain_, nullptr);
    vkDestroyCommandPool(device_, pool_, nullptr);
    if (!makes("leak")) vkDestroyFence(device_, fence_, nullptr);
    vkDestroyDevice(device_, nullptr);
    vkDestroySurfaceKHR(instance_, surface_, nullptr);
    vkDestroyInstance(instance_, nullptr);
  }

  /// False once the device is lost.
  bool draw() {
    const VkExtent2D now = capabilities().currentExtent;
    if (now.width != seen_.width || now.height != seen_.height) rebuild();
    std::uint32_t index = 0;
    const auto acquire = [&] {
      return vkAcquireNextImageKHR(device_, swapchain_, UINT64_MAX, VK_NULL_HANDLE, fence_, &index);
    };
    const VkResult acquired = acquire();
    if (acquired == VK_ERROR_OUT_OF_DATE_KHR) {
      while (makes("acquire-loop")) acquire();
      rebuild();
    }
    if (acquired < 0) return acquired != VK_ERROR_DEVICE_LOST;
    wait();
    make_presentable(images_[index]);
    const VkPresentInfoKHR present{
        VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, nullptr, 0, nullptr, 1, &swapchain_, &index, nullptr};
    const VkResult presented = vkQueuePresentKHR(queue_, &present);
    require(presented == VK_SUCCESS || !makes("asserts"), "present gives success");
    if (presented == VK_ERROR_OUT_OF_DATE_KHR) rebuild();
    return presented != VK_ERROR_DEVICE_LOST;
  }

 private:
  [[nodiscard]] VkSurfaceCapabilitiesKHR capabilities() const {
    VkSurfaceCapabilitiesKHR result{};
    vkGetPhysicalDeviceSurfaceCapabilitiesKHR(gpu_, surface_, &result);
    return result;
  }

  void wait() {
    vkWaitForFences(device_, 1, &fence_, VK_TRUE, UINT64_MAX);
    vkResetFences(device_, 1, &fence_);
  }

  void rebuild() {
    const VkSurfaceCapabilitiesKHR offered = capabilities();
    seen_ = offered.currentExtent;
    const bool is_sideways =
        (transform_ & (VK_SURFACE_TRANSFORM_ROTATE_90_BIT_KHR | VK_SURFACE_TRANSFORM_ROTATE_270_BIT_KHR)) != 0;
    auto info = with_type<VkSwapchainCreateInfoKHR>(VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR);
    info.surface = surface_;
    info.minImageCount = offered.minImageCount;
    info.imageFormat = VK_FORMAT_R8G8B8A8_UNORM;
    info.imageExtent = is_sideways ? VkExtent2D{seen_.height, seen_.width} : seen_;
    info.imageArrayLayers = 1;
    info.imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    info.preTransform = transform_;
    info.compositeAlpha = VK_COMPOSITE_ALPHA_INHERIT_BIT_KHR;
    info.presentMode = VK_PRESENT_MODE_FIFO_KHR;
    info.oldSwapchain = swapchain_;
    vkDeviceWaitIdle(device_);
    require(vkCreateSwapchainKHR(device_, &info, nullptr, &swapchain_) == VK_SUCCESS, "swapchain");
    vkDestroySwapchainKHR(device_, info.oldSwapchain, nullptr);
    std::uint32_t count = 0;
    vkGetSwapchainImagesKHR(device_, swapchain_, &count, nullptr);
    images_.resize(count);
    vkGetSwapchainImagesKHR(device_, swapchain_, &count, images_.data());
    if (makes("crash") && count > 3) std::raise(SIGSEGV);
  }

  void make_presentable(VkImage image) {
    const auto begin = with_type<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    auto barrier = with_type<VkImageMemoryBarrier>(VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER);
    barrier.newLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
    barrier.image = image;
    barrier.subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    vkBeginCommandBuffer(commands_, &begin);
    vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                         nullptr, 0, nullptr, 1, &barrier);
    vkEndCommandBuffer(commands_);
    const VkSubmitInfo batch{VK_STRUCTURE_TYPE_SUBMIT_INFO, nullptr, 0, nullptr, nullptr, 1, &commands_, 0, nullptr};
    vkQueueSubmit(queue_, 1, &batch, fence_);
    wait();
  }

  VkInstance instance_ = nullptr;
  VkSurfaceKHR surface_ = VK_NULL_HANDLE;
  VkPhysicalDevice gpu_ = nullptr;
  VkDevice device_ = nullptr;
  VkQueue queue_ = nullptr;
  VkFence fence_ = VK_NULL_HANDLE;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  VkCommandBuffer commands_ = nullptr;
  VkSwapchainKHR swapchain_ = VK_NULL_HANDLE;
  VkSurfaceTransformFlagBitsKHR transform_{};
  VkExtent2D seen_{};
  std::vector<VkImage> images_;
};

std::atomic<bool> has_window = false;
std::thread drawing;

}  // namespace

extern "C" void ANativeActivity_onCreate(ANativeActivity* activity, void* /*state*/, std::size_t /*size*/) {
  activity->callbacks->onNativeWindowCreated = [](ANativeActivity*, ANativeWindow* window) {
    has_window = true;
    drawing = std::thread{[window] {
      Renderer renderer{window};
      for (bool draws = !makes("never-draws"); draws && has_window;) draws = renderer.draw();
    }};
  };
  activity->callbacks->onNativeWindowDestroyed = [](ANativeActivity*, ANativeWindow*) {
    has_window = false;
    drawing.join();
  };
  activity->callbacks->onDestroy = [](ANativeActivity*) {
    if (makes("hangs")) hang();
  };
}
