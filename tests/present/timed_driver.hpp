// A driver with no pixels whose GPU and displays keep time, on a clock that only waiting moves. It shares no code with
// the models of the phone and of vkeel-pace. Each window has three images, and one comes back when its successor is
// shown.
#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <random>
#include <span>
#include <vkeel/core/gpu.hpp>
#include <vkeel/core/window.hpp>
#include <vkeel/present/pacing_options.hpp>

namespace test {

struct TimedDisplay {
  static constexpr vkeel::Time switched_on = clock_start - std::chrono::seconds{100};

  struct Present {
    std::uint64_t id = 0;
    vkeel::Time called{};
    vkeel::Time shown{};
    bool is_dropped = false;
  };

  vkeel::Duration period{};
  vkeel::Duration latch{};
  vkeel::Duration phase{};
  int stride = 1;            ///< Only every so many refreshes take a frame.
  bool is_variable = false;  ///< It refreshes when a frame comes.
  /// What display timing says of a frame, if anything.
  std::function<std::optional<vkeel::Time>(const Present&)> record = [](const Present& frame) { return frame.shown; };

  VkPresentModeKHR mode = VK_PRESENT_MODE_FIFO_KHR;
  int swapchains = 0;
  std::vector<Present> presents{};
  std::size_t reported = 0;

  void add(std::uint64_t id, vkeel::Time now, vkeel::Time ready, vkeel::Time desired) {
    const vkeel::Time last = presents.empty() ? vkeel::Time{} : presents.back().shown;
    const vkeel::Time free = mode == VK_PRESENT_MODE_FIFO_KHR ? last + period : last;
    vkeel::Time shown = std::max({ready + latch, desired, free});
    const vkeel::Duration usable = stride * period;
    if (!is_variable && mode != VK_PRESENT_MODE_IMMEDIATE_KHR)
      shown += (usable - (shown - switched_on - phase) % usable) % usable;
    if (shown == last) presents.back().is_dropped = true;
    presents.push_back({id, now, shown});
  }

  [[nodiscard]] vkeel::Time image_free() const {
    return presents.size() < 3 || mode != VK_PRESENT_MODE_FIFO_KHR ? vkeel::Time{} : presents.end()[-2].shown;
  }
};

/// One at a time.
class TimedDriver {
 public:
  vkeel::Time now = clock_start;
  vkeel::Duration next_gpu_work{};
  std::deque<TimedDisplay> displays;
  /// Every wait goes through it.
  std::function<void(vkeel::Time)> pass_until = [this](vkeel::Time time) { now = std::max(now, time); };

  TimedDriver() { self = this; }
  TimedDriver(const TimedDriver&) = delete;
  TimedDriver& operator=(const TimedDriver&) = delete;
  ~TimedDriver() = default;

  [[nodiscard]] vkeel::Window window(TimedDisplay display) {
    displays.push_back(std::move(display));
    return {.create_surface = [id = displays.size()](const vkeel::SurfaceRequest&, VkSurfaceKHR* surface) {
      return give(surface, id);
    }};
  }

  /// A sleep ends up to 0.1 ms late.
  [[nodiscard]] vkeel::Gpu gpu(vkeel::FeedbackSource source) {
    auto table = std::make_shared<vkeel::Dispatcher>();
    add_objects(*table);
    add_queue(*table);
    add_surface(*table);
    add_swapchain(*table);
    vkeel::Gpu gpu;
    gpu.sync.timeline = vkeel::Provided::core;
    gpu.graphics = gpu.present = {vk::Queue{reinterpret_cast<VkQueue>(this)}, 0};
    gpu.properties.limits.timestampPeriod = 1;
    if (source == vkeel::FeedbackSource::display_timing) gpu.enabled.device_extensions = {"VK_GOOGLE_display_timing"};
    if (source == vkeel::FeedbackSource::present_wait) {
      gpu.enabled.features = {&vk::PhysicalDevicePresentIdFeaturesKHR::presentId,
                              &vk::PhysicalDevicePresentWaitFeaturesKHR::presentWait};
    }
    gpu.system.clock = {[this] { return now; },
                        [this](vkeel::Time time) { pass_until(time + vkeel::Duration{random_() % 100'000}); }};
    gpu.dispatcher = std::move(table);
    return gpu;
  }

 private:
  static inline TimedDriver* self = nullptr;

  template <class Handle>
  static std::size_t id_of(Handle handle) {
    if constexpr (std::is_pointer_v<Handle>) {
      return reinterpret_cast<std::uintptr_t>(handle);
    } else {
      return static_cast<std::size_t>(handle);
    }
  }
  template <class Handle>
  static VkResult give(Handle* handle, std::size_t id) {
    if constexpr (std::is_pointer_v<Handle>) {
      *handle = reinterpret_cast<Handle>(id);
    } else {
      *handle = id;
    }
    return VK_SUCCESS;
  }
  /// A surface and its swapchains have one number.
  static TimedDisplay& display_of(auto handle) { return self->displays.at(id_of(handle) - 1); }
  static std::uint64_t count_of(vkeel::Time time) {
    return static_cast<std::uint64_t>(time.time_since_epoch().count());
  }

  static VkResult wait_for(vkeel::Time time, std::uint64_t timeout) {
    const vkeel::Duration longest{static_cast<std::int64_t>(std::min<std::uint64_t>(timeout, 1ULL << 50U))};
    if (time > self->now && timeout > 0) self->pass_until(std::min(time, self->now + longest));
    return time <= self->now ? VK_SUCCESS : VK_TIMEOUT;
  }

  static void add_objects(vkeel::Dispatcher& table) {
    const auto make = [](auto, auto, auto, auto* made) { return give(made, ++self->handles_); };
    const auto destroy = [](auto, auto, auto) {};
    table.vkCreateImageView = make;
    table.vkCreateCommandPool = make;
    table.vkCreateSemaphore = make;
    table.vkCreateQueryPool = make;
    table.vkDestroyImageView = destroy;
    table.vkDestroyCommandPool = destroy;
    table.vkDestroySemaphore = destroy;
    table.vkDestroyQueryPool = destroy;
    table.vkDestroySwapchainKHR = destroy;
    table.vkDestroySurfaceKHR = destroy;
    table.vkAllocateCommandBuffers = [](auto, auto* info, auto* buffers) {
      for (VkCommandBuffer& each : std::span{buffers, info->commandBufferCount}) give(&each, ++self->handles_);
      return VK_SUCCESS;
    };
    table.vkResetCommandPool = [](auto, auto, auto) { return VK_SUCCESS; };
    table.vkBeginCommandBuffer = [](auto, auto) { return VK_SUCCESS; };
    table.vkEndCommandBuffer = [](auto) { return VK_SUCCESS; };
    table.vkCmdResetQueryPool = [](auto, auto, auto, auto) {};
  }

  static void add_queue(vkeel::Dispatcher& table) {
    table.vkGetPhysicalDeviceQueueFamilyProperties = [](auto, auto* count, auto* families) {
      *count = 1;
      if (families != nullptr) *families = {VK_QUEUE_GRAPHICS_BIT, 1, 64, {}};
    };
    table.vkCmdWriteTimestamp = [](auto commands, auto, auto pool, auto query) {
      self->writes_[id_of(commands)] = {id_of(pool), query};
    };
    table.vkGetQueryPoolResults = [](auto, auto pool, auto first, auto count, auto, void* results, auto, auto) {
      for (std::uint32_t i = 0; i < count; ++i)
        static_cast<std::uint64_t*>(results)[i] = count_of(self->timestamps_.at({id_of(pool), first + i}));
      return VK_SUCCESS;
    };
    table.vkQueueSubmit = [](auto, auto, auto* batch, auto) { return self->submit(*batch); };
    table.vkQueueWaitIdle = [](auto) { return wait_for(self->gpu_free_, UINT64_MAX); };
    table.vkWaitSemaphores = [](auto, auto* info, auto timeout) {
      return wait_for(self->signals_[id_of(*info->pSemaphores)].at(static_cast<std::size_t>(*info->pValues - 1)),
                      timeout);
    };
    table.vkGetSemaphoreCounterValue = [](auto, auto semaphore, auto* value) {
      const std::vector<vkeel::Time>& signals = self->signals_[id_of(semaphore)];
      *value = static_cast<std::uint64_t>(std::ranges::upper_bound(signals, self->now) - signals.begin());
      return VK_SUCCESS;
    };
  }

  VkResult submit(const VkSubmitInfo& batch) {
    const vkeel::Time start = std::max(now, gpu_free_);
    gpu_free_ = start + next_gpu_work;
    for (VkCommandBuffer commands : std::span{batch.pCommandBuffers, batch.commandBufferCount}) {
      if (const auto write = writes_.find(id_of(commands)); write != writes_.end())
        timestamps_[write->second] = write->second.second % 2 == 0 ? start : gpu_free_;
    }
    for (VkSemaphore each : std::span{batch.pSignalSemaphores, batch.signalSemaphoreCount})
      signals_[id_of(each)].push_back(gpu_free_);
    return VK_SUCCESS;
  }

  static void add_surface(vkeel::Dispatcher& table) {
    table.vkGetPhysicalDeviceSurfaceSupportKHR = [](auto, auto, auto, auto* yes) { return *yes = VK_TRUE, VK_SUCCESS; };
    table.vkGetPhysicalDeviceSurfacePresentModesKHR = [](auto, auto, auto* count, auto* modes) {
      constexpr VkPresentModeKHR all[] = {VK_PRESENT_MODE_FIFO_KHR, VK_PRESENT_MODE_MAILBOX_KHR,
                                          VK_PRESENT_MODE_IMMEDIATE_KHR};
      if (modes != nullptr) std::ranges::copy(all, modes);
      return *count = 3, VK_SUCCESS;
    };
    table.vkGetPhysicalDeviceSurfaceFormatsKHR = [](auto, auto, auto* count, auto* formats) {
      if (formats != nullptr) *formats = {VK_FORMAT_R8G8B8A8_SRGB, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR};
      return *count = 1, VK_SUCCESS;
    };
    table.vkGetPhysicalDeviceFormatProperties = [](auto, auto, auto* features) { *features = {0, ~0U, 0}; };
    table.vkGetPhysicalDeviceSurfaceCapabilitiesKHR = [](auto, auto, auto* limits) {
      *limits = {3, 3, {64, 64}, {1, 1}, {64, 64}, 1, 1, VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR, 1, ~0U};
      return VK_SUCCESS;
    };
  }

  static void add_swapchain(vkeel::Dispatcher& table) {
    table.vkCreateSwapchainKHR = [](auto, auto* info, auto, auto* made) {
      display_of(info->surface).mode = info->presentMode;
      ++display_of(info->surface).swapchains;
      return give(made, id_of(info->surface));
    };
    table.vkGetSwapchainImagesKHR = [](auto, auto, auto* count, auto* images) {
      for (std::uint32_t i = 0; images != nullptr && i < 3; ++i) give(images + i, ++self->handles_);
      return *count = 3, VK_SUCCESS;
    };
    table.vkAcquireNextImageKHR = [](auto, auto swapchain, auto timeout, auto, auto, auto* index) {
      *index = static_cast<std::uint32_t>(display_of(swapchain).presents.size() % 3);
      return wait_for(display_of(swapchain).image_free(), timeout);
    };
    table.vkQueuePresentKHR = [](auto, auto* info) { return self->present(*info); };
    table.vkWaitForPresentKHR = [](auto, auto swapchain, auto id, auto timeout) {
      const auto& presents = display_of(swapchain).presents;
      const auto found = std::find_if(presents.rbegin(), presents.rend(), [&](auto& each) { return each.id == id; });
      return wait_for(found == presents.rend() ? vkeel::Time::max() : found->shown, timeout);
    };
    table.vkGetRefreshCycleDurationGOOGLE = [](auto, auto swapchain, auto* cycle) {
      return cycle->refreshDuration = count_of(vkeel::Time{display_of(swapchain).period}), VK_SUCCESS;
    };
    table.vkGetPastPresentationTimingGOOGLE = [](auto, auto swapchain, auto* count, auto* past) {
      return *count = report(display_of(swapchain), {past, *count}), VK_SUCCESS;
    };
  }

  VkResult present(const VkPresentInfoKHR& info) {
    std::uint64_t id = 0;
    std::uint64_t desired = 0;
    if (const auto* link = static_cast<const VkBaseInStructure*>(info.pNext); link == nullptr) {
    } else if (link->sType == VK_STRUCTURE_TYPE_PRESENT_ID_KHR) {
      id = *static_cast<const VkPresentIdKHR*>(info.pNext)->pPresentIds;
    } else {
      const VkPresentTimeGOOGLE& time = *static_cast<const VkPresentTimesInfoGOOGLE*>(info.pNext)->pTimes;
      id = time.presentID;
      desired = time.desiredPresentTime;
    }
    display_of(*info.pSwapchains)
        .add(id, now, std::max(now, signals_[id_of(*info.pWaitSemaphores)].back()),
             vkeel::Time{vkeel::Duration{static_cast<std::int64_t>(desired)}});
    return VK_SUCCESS;
  }

  /// Four presents late, as on Android.
  static std::uint32_t report(TimedDisplay& display, std::span<VkPastPresentationTimingGOOGLE> room) {
    std::uint32_t count = 0;
    while (count < room.size() && display.reported + 4 < display.presents.size() &&
           display.presents[display.reported].shown <= self->now) {
      const TimedDisplay::Present& frame = display.presents[display.reported++];
      if (const auto time = frame.is_dropped || frame.id == 0 ? std::nullopt : display.record(frame))
        room[count++] = {static_cast<std::uint32_t>(frame.id), 0, count_of(*time), count_of(*time), 0};
    }
    return count;
  }

  using Query = std::pair<std::size_t, std::uint32_t>;

  std::mt19937 random_{1};
  std::size_t handles_ = 100;
  vkeel::Time gpu_free_{};
  std::map<std::size_t, Query> writes_;
  std::map<Query, vkeel::Time> timestamps_;
  std::map<std::size_t, std::vector<vkeel::Time>> signals_;
};

}  // namespace test
