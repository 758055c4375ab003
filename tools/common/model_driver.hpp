// A Vulkan driver that draws nothing, so that the whole frame loop can run on a model of a GPU and its displays.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>
#include <vkeel/core/gpu.hpp>
#include <vkeel/core/window.hpp>
#include <vkeel/present/pacing_options.hpp>

namespace tools {

/// It keeps the handles, and a model that derives from it says when things happen. Displays and submits count from 0.
/// One at a time.
class ModelDriver {
 public:
  ModelDriver() { self = this; }
  ModelDriver(const ModelDriver&) = delete;
  ModelDriver& operator=(const ModelDriver&) = delete;
  virtual ~ModelDriver() = default;

  [[nodiscard]] static vkeel::Window window_on(std::size_t display) {
    return {.create_surface = [display](const vkeel::SurfaceRequest&, VkSurfaceKHR* surface) {
      return give(surface, display);
    }};
  }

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
    gpu.system.clock = {[this] { return time(); }, [this](vkeel::Time until) { sleep_until(until); }};
    gpu.dispatcher = std::move(table);
    return gpu;
  }

 protected:
  struct Present {
    std::uint64_t id = 0;
    std::optional<vkeel::Time> desired{};
    std::size_t submit = 0;  ///< The one that draws it.
  };
  struct Record {
    std::uint64_t id = 0;
    vkeel::Time shown{};
  };

  [[nodiscard]] virtual vkeel::Time time() const = 0;
  virtual void sleep_until(vkeel::Time until) = 0;
  virtual void submit() = 0;
  /// The waits are true if it has happened by `until`, which may be now.
  virtual bool wait_for_submit(std::size_t submit, vkeel::Time until) = 0;
  virtual vkeel::Time timestamp(std::size_t submit, bool is_end) = 0;

  [[nodiscard]] virtual VkExtent2D extent(std::size_t /*display*/) const { return {64, 64}; }
  [[nodiscard]] virtual std::uint32_t most_images(std::size_t /*display*/) const { return 3; }
  virtual void swapchain_made(std::size_t /*display*/, const VkSwapchainCreateInfoKHR& /*info*/) {}
  /// The images come in turn.
  virtual VkResult acquire(std::size_t display, vkeel::Time until) = 0;
  virtual void present(std::size_t display, const Present& frame) = 0;
  virtual bool wait_for_present(std::size_t /*display*/, std::uint64_t /*id*/, vkeel::Time /*until*/) { return false; }
  [[nodiscard]] virtual vkeel::Duration refresh_period(std::size_t display) const = 0;
  virtual std::optional<Record> take_record(std::size_t display) = 0;

 private:
  struct Query {
    std::size_t pool = 0;
    std::uint32_t index = 0;
    bool is_end = false;
    std::size_t submit = 0;
  };
  struct Object {
    std::vector<std::size_t> signals;  ///< The submits that signal a semaphore, in order.
    std::vector<Query> queries;        ///< Those that a command buffer writes, or a pool's.
  };

  struct Chain {
    std::uint32_t images = 3;
    std::uint32_t presents = 0;
  };

  static inline ModelDriver* self = nullptr;

  /// A surface and its swapchains have their display's number.
  template <class Handle>
  static std::size_t id_of(Handle handle) {
    if constexpr (std::is_pointer_v<Handle>) {
      return reinterpret_cast<std::uintptr_t>(handle) - 1;
    } else {
      return static_cast<std::size_t>(handle) - 1;
    }
  }
  template <class Handle>
  static VkResult give(Handle* handle, std::size_t id) {
    if constexpr (std::is_pointer_v<Handle>) {
      *handle = reinterpret_cast<Handle>(id + 1);
    } else {
      *handle = id + 1;
    }
    return VK_SUCCESS;
  }
  static VkResult make(auto* handle) {
    self->objects_.emplace_back();
    return give(handle, self->objects_.size() - 1);
  }
  static Object& at(auto handle) { return self->objects_.at(id_of(handle)); }
  static std::uint64_t count_of(vkeel::Time time) {
    return static_cast<std::uint64_t>(time.time_since_epoch().count());
  }
  static vkeel::Duration duration_of(std::uint64_t count) {
    return vkeel::Duration{static_cast<std::int64_t>(std::min<std::uint64_t>(count, 1ULL << 61U))};
  }
  static vkeel::Time after(std::uint64_t timeout) { return self->time() + duration_of(timeout); }
  static VkResult result_of(bool is_done) { return is_done ? VK_SUCCESS : VK_TIMEOUT; }

  static void add_objects(vkeel::Dispatcher& table) {
    const auto create = [](auto, auto, auto, auto* made) { return make(made); };
    const auto destroy = [](auto, auto, auto) {};
    table.vkCreateImageView = create;
    table.vkCreateCommandPool = create;
    table.vkCreateSemaphore = create;
    table.vkCreateQueryPool = [](auto, auto* info, auto, auto* made) {
      make(made);
      at(*made).queries.resize(info->queryCount);
      return VK_SUCCESS;
    };
    table.vkDestroyImageView = destroy;
    table.vkDestroyCommandPool = destroy;
    table.vkDestroySemaphore = destroy;
    table.vkDestroyQueryPool = destroy;
    table.vkDestroySwapchainKHR = destroy;
    table.vkDestroySurfaceKHR = destroy;
    table.vkAllocateCommandBuffers = [](auto, auto* info, auto* buffers) {
      for (VkCommandBuffer& each : std::span{buffers, info->commandBufferCount}) make(&each);
      return VK_SUCCESS;
    };
    table.vkResetCommandPool = [](auto, auto, auto) { return VK_SUCCESS; };
    table.vkBeginCommandBuffer = [](auto commands, auto) { return at(commands).queries.clear(), VK_SUCCESS; };
    table.vkEndCommandBuffer = [](auto) { return VK_SUCCESS; };
    table.vkCmdResetQueryPool = [](auto, auto, auto, auto) {};
  }

  static void add_queue(vkeel::Dispatcher& table) {
    table.vkGetPhysicalDeviceQueueFamilyProperties = [](auto, auto* count, auto* families) {
      *count = 1;
      if (families != nullptr) *families = {VK_QUEUE_GRAPHICS_BIT, 1, 64, {}};
    };
    table.vkCmdWriteTimestamp = [](auto commands, auto stage, auto pool, auto index) {
      at(commands).queries.push_back({id_of(pool), index, stage != VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT});
    };
    table.vkGetQueryPoolResults = [](auto, auto pool, auto first, auto count, auto, void* results, auto, auto) {
      auto* result = static_cast<std::uint64_t*>(results);
      for (const Query& query : std::span{at(pool).queries}.subspan(first, count))
        *result++ = count_of(self->timestamp(query.submit, query.is_end));
      return VK_SUCCESS;
    };
    table.vkQueueSubmit = [](auto, auto, auto* batch, auto) { return self->take(*batch), VK_SUCCESS; };
    table.vkQueueWaitIdle = [](auto) {
      return result_of(self->submits_ == 0 || self->wait_for_submit(self->submits_ - 1, after(UINT64_MAX)));
    };
    table.vkWaitSemaphores = [](auto, auto* info, auto timeout) {
      const std::size_t submit = at(*info->pSemaphores).signals.at(static_cast<std::size_t>(*info->pValues - 1));
      return result_of(self->wait_for_submit(submit, after(timeout)));
    };
    table.vkGetSemaphoreCounterValue = [](auto, auto semaphore, auto* value) {
      const std::vector<std::size_t>& signals = at(semaphore).signals;
      const auto has_passed = [](std::size_t submit) { return self->wait_for_submit(submit, self->time()); };
      *value = static_cast<std::uint64_t>(std::ranges::partition_point(signals, has_passed) - signals.begin());
      return VK_SUCCESS;
    };
  }

  void take(const VkSubmitInfo& batch) {
    for (VkCommandBuffer commands : std::span{batch.pCommandBuffers, batch.commandBufferCount}) {
      for (const Query& query : at(commands).queries)
        objects_[query.pool].queries.at(query.index) = {.is_end = query.is_end, .submit = submits_};
    }
    for (VkSemaphore each : std::span{batch.pSignalSemaphores, batch.signalSemaphoreCount})
      at(each).signals.push_back(submits_);
    ++submits_;
    submit();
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
    table.vkGetPhysicalDeviceSurfaceCapabilitiesKHR = [](auto, auto surface, auto* limits) {
      const VkExtent2D size = self->extent(id_of(surface));
      *limits = {3, self->most_images(id_of(surface)),     size, {1, 1}, size, 1,
                 1, VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR, 1,    ~0U};
      return VK_SUCCESS;
    };
  }

  static void add_swapchain(vkeel::Dispatcher& table) {
    table.vkCreateSwapchainKHR = [](auto, auto* info, auto, auto* made) {
      self->chains_.resize(std::max(self->chains_.size(), id_of(info->surface) + 1));
      self->chains_[id_of(info->surface)] = {info->minImageCount};
      self->swapchain_made(id_of(info->surface), *info);
      return give(made, id_of(info->surface));
    };
    table.vkGetSwapchainImagesKHR = [](auto, auto swapchain, auto* count, auto* images) {
      *count = self->chains_[id_of(swapchain)].images;
      for (std::uint32_t i = 0; images != nullptr && i < *count; ++i) make(images + i);
      return VK_SUCCESS;
    };
    table.vkAcquireNextImageKHR = [](auto, auto swapchain, auto timeout, auto, auto, auto* index) {
      const Chain& chain = self->chains_[id_of(swapchain)];
      *index = chain.presents % chain.images;
      return self->acquire(id_of(swapchain), after(timeout));
    };
    table.vkQueuePresentKHR = [](auto, auto* info) { return self->take(*info), VK_SUCCESS; };
    table.vkWaitForPresentKHR = [](auto, auto swapchain, auto id, auto timeout) {
      return result_of(self->wait_for_present(id_of(swapchain), id, after(timeout)));
    };
    table.vkGetRefreshCycleDurationGOOGLE = [](auto, auto swapchain, auto* cycle) {
      return cycle->refreshDuration = count_of(vkeel::Time{self->refresh_period(id_of(swapchain))}), VK_SUCCESS;
    };
    table.vkGetPastPresentationTimingGOOGLE = [](auto, auto swapchain, auto* count, auto* past) {
      const std::uint32_t room = std::exchange(*count, 0);
      for (std::optional<Record> next; past != nullptr && *count < room; ++*count) {
        if (next = self->take_record(id_of(swapchain)); !next) break;
        past[*count] = {static_cast<std::uint32_t>(next->id), 0, count_of(next->shown), count_of(next->shown), 0};
      }
      return VK_SUCCESS;
    };
  }

  void take(const VkPresentInfoKHR& info) {
    Present frame{.submit = at(*info.pWaitSemaphores).signals.back()};
    if (const auto* link = static_cast<const VkBaseInStructure*>(info.pNext); link == nullptr) {
    } else if (link->sType == VK_STRUCTURE_TYPE_PRESENT_ID_KHR) {
      frame.id = *static_cast<const VkPresentIdKHR*>(info.pNext)->pPresentIds;
    } else {
      const VkPresentTimeGOOGLE& time = *static_cast<const VkPresentTimesInfoGOOGLE*>(info.pNext)->pTimes;
      frame.id = time.presentID;
      // Android takes the top bit alone to mean no time.
      if ((time.desiredPresentTime << 1U) != 0) frame.desired = vkeel::Time{duration_of(time.desiredPresentTime)};
    }
    ++chains_[id_of(*info.pSwapchains)].presents;
    present(id_of(*info.pSwapchains), frame);
  }

  std::vector<Object> objects_;
  std::vector<Chain> chains_;  ///< The latest of each display.
  std::size_t submits_ = 0;
};

}  // namespace tools
