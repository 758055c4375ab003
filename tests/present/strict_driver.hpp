// A driver with no pixels that knows when each object is in use, and fails the test at any misuse. Its GPU finishes
// work only when it is waited for or told to, and its calls fail at random.
#pragma once

#include <map>
#include <random>
#include <set>
#include <span>
#include <vkeel/core/gpu.hpp>
#include <vkeel/core/window.hpp>

#include "harness/harness.hpp"

namespace test {

/// One at a time. When it goes, everything must have been destroyed.
class StrictDriver {
 public:
  using Id = std::uint64_t;

  std::mt19937 random;
  std::uint32_t fault_percent = 0;
  VkExtent2D size{64, 64};
  vkeel::Time now = clock_start;
  long presents = 0;
  long faults = 0;

  explicit StrictDriver(std::uint32_t seed) : random(seed) { self = this; }
  StrictDriver(const StrictDriver&) = delete;
  StrictDriver& operator=(const StrictDriver&) = delete;
  ~StrictDriver() { CHECK(objects_.empty()); }

  [[nodiscard]] std::uint32_t pick(std::uint32_t choices) { return static_cast<std::uint32_t>(random() % choices); }
  void advance() { done_ += pick(static_cast<std::uint32_t>(submitted_ - done_) + 1); }
  [[nodiscard]] bool has_surface() const { return surface_ != 0; }

  [[nodiscard]] Id make(Id owner = 0) {
    objects_[++last_id_].owner = owner;
    return last_id_;
  }
  /// What it owns goes with it.
  void destroy(Id id) {
    const auto goes = [&](const auto& each) { return each.first == id || each.second.owner == id; };
    REQUIRE(objects_.contains(id));
    for (const auto& each : objects_) {
      if (goes(each)) CHECK(each.second.last_use <= done_);
    }
    std::erase_if(objects_, goes);
  }
  /// As a command that refers to it would.
  static void record_use(vk::CommandBuffer commands, Id id) {
    at(static_cast<VkCommandBuffer>(commands)).uses.push_back(id);
  }
  /// The next submit uses it; 0 for nothing.
  void use_in_next_submit(Id id) { extra_uses_.assign(id != 0 ? 1 : 0, id); }

  [[nodiscard]] vkeel::Gpu gpu(bool timeline) {
    auto table = std::make_shared<vkeel::Dispatcher>();
    add_objects(*table);
    add_waits(*table);
    add_commands(*table);
    add_surface(*table);
    add_swapchain(*table);
    vkeel::Gpu gpu;
    gpu.sync.timeline = timeline ? vkeel::Provided::core : vkeel::Provided::no;
    gpu.graphics = gpu.present = {vk::Queue{reinterpret_cast<VkQueue>(this)}, 0};
    gpu.system.clock = {[this] { return now += std::chrono::microseconds{50}; },
                        [this](vkeel::Time time) { now = std::max(now, time); }};
    gpu.dispatcher = std::move(table);
    return gpu;
  }

  VkResult create_surface(VkSurfaceKHR* surface) {
    CHECK(surface_ == 0);
    const VkResult result = create(surface, {VK_ERROR_OUT_OF_HOST_MEMORY, VK_ERROR_SURFACE_LOST_KHR});
    if (result == VK_SUCCESS) surface_ = last_id_;
    return result;
  }

 private:
  struct Object {
    Id owner = 0;
    std::uint64_t last_use = 0;  ///< A submit's number.
    std::vector<Id> uses{};      ///< Of a command buffer; a swapchain's images.
    bool is_open = false;        ///< A command buffer that records, an acquired image, a signalled semaphore or fence.
    bool is_timeline = false;
    bool is_retired = false;
    VkExtent2D size{};
  };

  static inline StrictDriver* self = nullptr;

  template <class Handle>
  static Id id_of(Handle handle) {
    if constexpr (std::is_pointer_v<Handle>) {
      return reinterpret_cast<std::uintptr_t>(handle);
    } else {
      return handle;
    }
  }
  template <class Handle>
  static void give(Handle* handle, Id id) {
    if constexpr (std::is_pointer_v<Handle>) {
      *handle = reinterpret_cast<Handle>(static_cast<std::uintptr_t>(id));
    } else {
      *handle = id;
    }
  }
  static Object& at(auto handle) {
    REQUIRE(self->objects_.contains(id_of(handle)));
    return self->objects_[id_of(handle)];
  }
  static VkResult fault(std::initializer_list<VkResult> results = {VK_ERROR_OUT_OF_DEVICE_MEMORY}) {
    if (self->pick(100) >= self->fault_percent) return VK_SUCCESS;
    ++self->faults;
    return results.begin()[self->pick(static_cast<std::uint32_t>(results.size()))];
  }
  static VkResult create(auto* handle, std::initializer_list<VkResult> results = {VK_ERROR_OUT_OF_DEVICE_MEMORY}) {
    const VkResult result = fault(results);
    if (result == VK_SUCCESS) give(handle, self->make());
    return result;
  }
  static VkResult wait_for(std::uint64_t submit, std::uint64_t timeout) {
    if (submit <= self->done_) return VK_SUCCESS;
    if (timeout == 0 || (timeout != UINT64_MAX && fault() < 0)) return VK_TIMEOUT;
    self->done_ = submit;
    return VK_SUCCESS;
  }
  static void take_signal(VkSemaphore semaphore) { CHECK(std::exchange(at(semaphore).is_open, false)); }
  static void give_signal(VkSemaphore semaphore) { CHECK_FALSE(std::exchange(at(semaphore).is_open, true)); }

  static void add_objects(vkeel::Dispatcher& table) {
    const auto make = [](auto, auto, auto, auto* made) { return create(made); };
    const auto destroy = [](auto, auto handle, auto) { self->destroy(id_of(handle)); };
    table.vkCreateFence = make;
    table.vkCreateImageView = make;
    table.vkCreateCommandPool = make;
    table.vkCreateSemaphore = [](auto, auto* info, auto, auto* made) {
      const VkResult result = create(made);
      if (result == VK_SUCCESS) at(*made).is_timeline = info->pNext != nullptr;
      return result;
    };
    table.vkDestroyFence = destroy;
    table.vkDestroyImageView = destroy;
    table.vkDestroyCommandPool = destroy;
    table.vkDestroySemaphore = destroy;
    table.vkDestroySwapchainKHR = destroy;
    table.vkGetPhysicalDeviceQueueFamilyProperties = [](auto, auto* count, auto) { *count = 0; };
  }

  static void add_waits(vkeel::Dispatcher& table) {
    table.vkWaitForFences = [](auto, auto, auto* fence, auto, auto timeout) {
      CHECK(at(*fence).is_open);
      return wait_for(at(*fence).last_use, timeout);
    };
    table.vkResetFences = [](auto, auto, auto* fence) {
      CHECK(at(*fence).last_use <= self->done_);
      at(*fence).is_open = false;
      return VK_SUCCESS;
    };
    // For a timeline, `uses` has the submit that signals each value.
    table.vkWaitSemaphores = [](auto, auto* info, auto timeout) {
      return wait_for(at(*info->pSemaphores).uses.at(static_cast<std::size_t>(*info->pValues - 1)), timeout);
    };
    table.vkGetSemaphoreCounterValue = [](auto, auto semaphore, auto* value) {
      const std::vector<Id>& signals = at(semaphore).uses;
      *value = static_cast<std::uint64_t>(std::ranges::upper_bound(signals, self->done_) - signals.begin());
      return fault();
    };
    table.vkQueueWaitIdle = [](auto) { return wait_for(self->submitted_, UINT64_MAX); };
  }

  static void add_commands(vkeel::Dispatcher& table) {
    table.vkAllocateCommandBuffers = [](auto, auto* info, auto* buffers) {
      for (VkCommandBuffer& each : std::span{buffers, info->commandBufferCount})
        give(&each, self->make(id_of(info->commandPool)));
      return VK_SUCCESS;
    };
    table.vkResetCommandPool = [](auto, auto pool, auto) {
      for (auto& [id, object] : self->objects_) {
        if (object.owner != id_of(pool)) continue;
        CHECK(object.last_use <= self->done_);
        object = {.owner = object.owner};
      }
      return fault();
    };
    table.vkBeginCommandBuffer = [](auto commands, auto) {
      const VkResult result = fault();
      if (result == VK_SUCCESS) CHECK_FALSE(std::exchange(at(commands).is_open, true));
      return result;
    };
    table.vkEndCommandBuffer = [](auto commands) {
      CHECK(std::exchange(at(commands).is_open, false));
      return fault();
    };
    table.vkCmdPipelineBarrier = [](auto commands, auto, auto, auto, auto, auto, auto, auto, auto, auto* barrier) {
      CHECK(at(commands).is_open);
      if (barrier == nullptr) return;
      CHECK(at(barrier->image).is_open);
      at(commands).uses.push_back(id_of(barrier->image));
    };
    table.vkQueueSubmit = [](auto, auto, auto* batch, auto fence) { return submit(*batch, fence); };
  }

  static VkResult submit(const VkSubmitInfo& batch, VkFence fence) {
    std::vector<Id> used = std::exchange(self->extra_uses_, {});
    if (const VkResult result = fault(); result < 0) return result;
    ++self->submitted_;
    for (VkCommandBuffer commands : std::span{batch.pCommandBuffers, batch.commandBufferCount}) {
      CHECK_FALSE(at(commands).is_open);
      used.insert(used.end(), at(commands).uses.begin(), at(commands).uses.end());
      used.push_back(id_of(commands));
    }
    for (VkSemaphore semaphore : std::span{batch.pWaitSemaphores, batch.waitSemaphoreCount}) {
      take_signal(semaphore);
      used.push_back(id_of(semaphore));
    }
    for (VkSemaphore semaphore : std::span{batch.pSignalSemaphores, batch.signalSemaphoreCount}) {
      at(semaphore).is_timeline ? at(semaphore).uses.push_back(self->submitted_) : give_signal(semaphore);
      used.push_back(id_of(semaphore));
    }
    if (fence != VK_NULL_HANDLE) {
      CHECK_FALSE(std::exchange(at(fence).is_open, true));
      used.push_back(id_of(fence));
    }
    for (const Id id : used) at(id).last_use = self->submitted_;
    return VK_SUCCESS;
  }

  static VkResult window_fault() {
    return fault({VK_ERROR_OUT_OF_HOST_MEMORY, VK_ERROR_SURFACE_LOST_KHR, VK_ERROR_UNKNOWN});
  }

  static void add_surface(vkeel::Dispatcher& table) {
    table.vkDestroySurfaceKHR = [](auto, auto surface, auto) {
      for (const auto& [id, object] : self->objects_) CHECK(object.size.width == 0);
      self->destroy(id_of(surface));
      self->surface_ = 0;
    };
    table.vkGetPhysicalDeviceSurfaceSupportKHR = [](auto, auto, auto, auto* yes) {
      return *yes = VK_TRUE, window_fault();
    };
    table.vkGetPhysicalDeviceSurfacePresentModesKHR = [](auto, auto, auto* count, auto* modes) {
      if (modes != nullptr) *modes = VK_PRESENT_MODE_MAILBOX_KHR;
      return *count = 1, window_fault();
    };
    table.vkGetPhysicalDeviceSurfaceFormatsKHR = [](auto, auto, auto* count, auto* formats) {
      if (formats != nullptr) *formats = {VK_FORMAT_R8G8B8A8_SRGB, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR};
      return *count = 1, window_fault();
    };
    table.vkGetPhysicalDeviceFormatProperties = [](auto, auto, auto* features) { *features = {0, ~0U, 0}; };
    table.vkGetPhysicalDeviceSurfaceCapabilitiesKHR = [](auto, auto surface, auto* limits) {
      CHECK(id_of(surface) == self->surface_);
      *limits = {2, 0, self->size, {1, 1}, {99, 99}, 1, 1, VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR, 1, ~0U};
      return window_fault();
    };
  }

  static void add_swapchain(vkeel::Dispatcher& table) {
    table.vkCreateSwapchainKHR = [](auto, auto* info, auto, auto* made) {
      if (info->oldSwapchain != VK_NULL_HANDLE) CHECK_FALSE(std::exchange(at(info->oldSwapchain).is_retired, true));
      for (const auto& [id, object] : self->objects_) CHECK((object.size.width == 0 || object.is_retired));
      const VkResult result = create(made, {VK_ERROR_INITIALIZATION_FAILED, VK_ERROR_OUT_OF_DEVICE_MEMORY});
      if (result < 0) return result;
      at(*made).size = info->imageExtent;
      for (std::uint32_t i = 0; i < info->minImageCount; ++i) at(*made).uses.push_back(self->make(id_of(*made)));
      return result;
    };
    table.vkGetSwapchainImagesKHR = [](auto, auto swapchain, auto* count, auto* images) {
      *count = static_cast<std::uint32_t>(at(swapchain).uses.size());
      for (std::uint32_t i = 0; images != nullptr && i < *count; ++i) give(images + i, at(swapchain).uses[i]);
      return fault();
    };
    table.vkAcquireNextImageKHR = [](auto, auto swapchain, auto, auto semaphore, auto, auto* index) {
      CHECK_FALSE(at(swapchain).is_retired);
      CHECK(at(semaphore).last_use <= self->done_);
      if (at(swapchain).size.width != self->size.width) return VK_ERROR_OUT_OF_DATE_KHR;
      if (const VkResult result =
              fault({VK_TIMEOUT, VK_ERROR_OUT_OF_DATE_KHR, VK_ERROR_UNKNOWN, VK_ERROR_OUT_OF_HOST_MEMORY});
          result != VK_SUCCESS)
        return result;
      const std::vector<Id>& images = at(swapchain).uses;
      for (const Id image : images) CHECK_FALSE(at(image).is_open);
      *index = self->pick(static_cast<std::uint32_t>(images.size()));
      at(images[*index]).is_open = true;
      give_signal(semaphore);
      return VK_SUCCESS;
    };
    table.vkQueuePresentKHR = [](auto, auto* info) {
      CHECK(std::exchange(at(at(*info->pSwapchains).uses.at(*info->pImageIndices)).is_open, false));
      take_signal(*info->pWaitSemaphores);
      const VkResult result =
          fault({VK_SUBOPTIMAL_KHR, VK_ERROR_OUT_OF_DATE_KHR, VK_ERROR_SURFACE_LOST_KHR, VK_ERROR_UNKNOWN});
      self->presents += result >= 0 ? 1 : 0;
      return result;
    };
  }

  std::map<Id, Object> objects_;
  std::vector<Id> extra_uses_;
  Id last_id_ = 0;
  Id surface_ = 0;
  std::uint64_t submitted_ = 0;
  std::uint64_t done_ = 0;
};

}  // namespace test
