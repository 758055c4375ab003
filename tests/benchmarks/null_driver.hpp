// A Vulkan 1.3 driver that does nothing, with a 60 Hz display on a clock that only sleeping moves. What is left of a
// frame on it is vkeel's own work.
#pragma once

#include <algorithm>
#include <map>
#include <vkeel/extras/or_throw.hpp>
#include <vkeel/vkeel.hpp>

namespace bench::null_driver {

inline constexpr std::uint64_t period = 16'666'667;
inline constexpr std::uint32_t formats = 67;       ///< As many as a recent phone with wide colour lists.
inline std::uint64_t clock = 777'314'159'265'358;  // Some days after boot.
inline std::uintptr_t handles = 0;
inline std::uint32_t presents = 0;
inline std::uint32_t told = 0;
inline VkPastPresentationTimingGOOGLE past[8];

template <class Handle>
VkResult fill(std::uint32_t count, Handle* made) {
  for (std::uint32_t i = 0; made != nullptr && i < count; ++i) made[i] = reinterpret_cast<Handle>(++handles);
  return VK_SUCCESS;
}

template <class Item>
VkResult list_one(std::uint32_t* count, Item* list, const Item& item) {
  *count = 1;
  if (list != nullptr) *list = item;
  return VK_SUCCESS;
}

inline VkResult present(VkQueue /*queue*/, const VkPresentInfoKHR* info) {
  const auto* times = static_cast<const VkPresentTimesInfoGOOGLE*>(info->pNext);
  const std::uint64_t vsync = ((clock + 6'000'000) / period + 1) * period;
  if (times != nullptr) past[presents % 8] = {times->pTimes->presentID, 0, vsync, vsync, 0};
  ++presents;
  return VK_SUCCESS;
}

/// Four frames late, as on Android.
inline VkResult tell(VkDevice /*device*/, VkSwapchainKHR /*swapchain*/, std::uint32_t* count,
                     VkPastPresentationTimingGOOGLE* list) {
  *count = 0;
  return told + 4 < presents ? list_one(count, list, past[told++ % 8]) : VK_SUCCESS;
}

inline PFN_vkVoidFunction find(VkInstance /*instance*/, const char* name) {
  using Any = void*;
  using Count = std::uint32_t;
  const auto any = [](auto function) { return reinterpret_cast<PFN_vkVoidFunction>(+function); };
  static const std::map<std::string_view, PFN_vkVoidFunction> answers{
      {"vkGetInstanceProcAddr", any(find)},
      {"vkGetDeviceProcAddr", any(find)},
      {"vkQueuePresentKHR", any(present)},
      {"vkGetPastPresentationTimingGOOGLE", any(tell)},
      {"vkEnumerateInstanceVersion", any([](Count* version) { return *version = VK_API_VERSION_1_3, VK_SUCCESS; })},
      {"vkGetPhysicalDeviceProperties", any([](Any, VkPhysicalDeviceProperties* all) {
         all->apiVersion = VK_API_VERSION_1_3;
         all->limits.timestampPeriod = 1;
       })},
      {"vkGetPhysicalDeviceQueueFamilyProperties", any([](Any, Count* count, VkQueueFamilyProperties* list) {
         list_one(count, list, {VK_QUEUE_GRAPHICS_BIT, 1, 64, {}});
       })},
      {"vkGetPhysicalDeviceFormatProperties", any([](Any, VkFormat, VkFormatProperties* all) { *all = {0, ~0U, 0}; })},
      {"vkGetPhysicalDeviceSurfaceSupportKHR",
       any([](Any, Count, Any, VkBool32* yes) { return *yes = VK_TRUE, VK_SUCCESS; })},
      {"vkGetPhysicalDeviceSurfaceFormatsKHR", any([](Any, Any, Count* count, VkSurfaceFormatKHR* list) {
         *count = formats;
         if (list != nullptr) std::fill_n(list, formats, VkSurfaceFormatKHR{VK_FORMAT_R8G8B8A8_UNORM, {}});
         return VK_SUCCESS;
       })},
      {"vkGetPhysicalDeviceSurfacePresentModesKHR", any([](Any, Any, Count* count, VkPresentModeKHR* list) {
         return list_one(count, list, VK_PRESENT_MODE_FIFO_KHR);
       })},
      {"vkGetPhysicalDeviceSurfaceCapabilitiesKHR", any([](Any, Any, VkSurfaceCapabilitiesKHR* all) {
         *all = {2, 0, {64, 64}, {1, 1}, {64, 64}, 1, 1, VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR, 1, ~0U};
         return VK_SUCCESS;
       })},
      {"vkGetSwapchainImagesKHR", any([](Any, Any, Count* count, VkImage* list) { return fill(*count = 3, list); })},
      {"vkAllocateCommandBuffers", any([](Any, const VkCommandBufferAllocateInfo* info, VkCommandBuffer* list) {
         return fill(info->commandBufferCount, list);
       })},
      {"vkAcquireNextImageKHR",
       any([](Any, Any, std::uint64_t, Any, Any, Count* index) { return *index = presents % 3, VK_SUCCESS; })},
      {"vkGetSemaphoreCounterValue",
       any([](Any, Any, std::uint64_t* value) { return *value = UINT64_MAX, VK_SUCCESS; })},
      {"vkGetRefreshCycleDurationGOOGLE",
       any([](Any, Any, std::uint64_t* length) { return *length = period, VK_SUCCESS; })}};

  if (const auto found = answers.find(name); found != answers.end()) return found->second;
  if (std::string_view{name}.starts_with("vkCreate"))
    return any([](Any, Any, Any, Any* made) { return fill(1, made); });
  return any([] { return VK_SUCCESS; });
}

inline vkeel::Gpu open() {
  told = presents = 0;
  const vkeel::Clock virtual_clock{
      [] { return vkeel::Time{vkeel::Duration{clock += 1000}}; },
      [](vkeel::Time time) { clock = static_cast<std::uint64_t>(time.time_since_epoch().count()); }};
  return or_throw(vkeel::adopt_gpu({.get_instance_proc_addr = find,
                                    .instance = reinterpret_cast<VkInstance>(++handles),
                                    .physical_device = reinterpret_cast<VkPhysicalDevice>(++handles),
                                    .device = reinterpret_cast<VkDevice>(++handles),
                                    .api_version = {1, 3},
                                    .enabled = {.device_extensions = {"VK_GOOGLE_display_timing"},
                                                .features = {&vk::PhysicalDeviceVulkan12Features::timelineSemaphore,
                                                             &vk::PhysicalDeviceVulkan13Features::synchronization2}},
                                    .graphics = {reinterpret_cast<VkQueue>(++handles), 0},
                                    .system = {.clock = virtual_clock}}));
}

}  // namespace bench::null_driver
