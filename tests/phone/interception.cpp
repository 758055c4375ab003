// A function that the layer takes over is there just when the program may call it, and then works.
#include <vkeel/boot/context.hpp>

#include "client.hpp"

namespace phone_tests {
namespace {

TEST_CASE("with VK_EXT_debug_utils on or off, no function of it that the instance or the device gives crashes") {
  for (const bool enabled : {false, true}) {
    for (const bool from_device : {false, true}) {
      INFO("enabled ", enabled, ", from the device ", from_device);
      test::new_phone(35);
      const vkeel::Context context = test::must(vkeel::Context::create({.debug = {.labels = enabled}}));
      const vkeel::Gpu& gpu = context.gpu();
      const auto call = [&]<class Function>(Function /*type*/, const char* name, auto... arguments) {
        const auto function =
            reinterpret_cast<Function>(from_device ? gpu.dispatch().vkGetDeviceProcAddr(gpu.device, name)
                                                   : gpu.dispatch().vkGetInstanceProcAddr(gpu.instance, name));
        if (function != nullptr) function(arguments...);
        CHECK((function != nullptr) == enabled);
      };
      const auto queue = static_cast<VkQueue>(gpu.graphics.handle);
      const auto number = reinterpret_cast<std::uintptr_t>(queue);
      const VkDebugUtilsObjectNameInfoEXT name{VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, nullptr,
                                               VK_OBJECT_TYPE_QUEUE, number, "a"};
      const VkDebugUtilsObjectTagInfoEXT tag{
          VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_TAG_INFO_EXT, nullptr, VK_OBJECT_TYPE_QUEUE, number, 1, 1, "a"};
      const VkDebugUtilsLabelEXT label{VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, nullptr, "a", {}};
      call(PFN_vkSetDebugUtilsObjectNameEXT{}, "vkSetDebugUtilsObjectNameEXT", static_cast<VkDevice>(gpu.device),
           &name);
      call(PFN_vkSetDebugUtilsObjectTagEXT{}, "vkSetDebugUtilsObjectTagEXT", static_cast<VkDevice>(gpu.device), &tag);
      call(PFN_vkQueueBeginDebugUtilsLabelEXT{}, "vkQueueBeginDebugUtilsLabelEXT", queue, &label);
      call(PFN_vkQueueInsertDebugUtilsLabelEXT{}, "vkQueueInsertDebugUtilsLabelEXT", queue, &label);
      call(PFN_vkQueueEndDebugUtilsLabelEXT{}, "vkQueueEndDebugUtilsLabelEXT", queue);
    }
  }
}

TEST_CASE("a device gives a function of an extension that the layer takes over only while that is enabled") {
  const std::multimap<std::string, const char*> functions{
      {"VK_KHR_swapchain", "vkCreateSwapchainKHR"},
      {"VK_KHR_swapchain", "vkAcquireNextImageKHR"},
      {"VK_KHR_swapchain", "vkQueuePresentKHR"},
      {"VK_EXT_swapchain_maintenance1", "vkReleaseSwapchainImagesEXT"},
      {"VK_GOOGLE_display_timing", "vkGetRefreshCycleDurationGOOGLE"},
      {"VK_GOOGLE_display_timing", "vkGetPastPresentationTimingGOOGLE"},
      {"VK_KHR_present_wait", "vkWaitForPresentKHR"},
      {"VK_EXT_calibrated_timestamps", "vkGetCalibratedTimestampsEXT"},
      {"VK_KHR_timeline_semaphore", "vkWaitSemaphoresKHR"},
      {"VK_KHR_timeline_semaphore", "vkSignalSemaphoreKHR"},
      {"VK_KHR_timeline_semaphore", "vkGetSemaphoreCounterValueKHR"},
      {"VK_KHR_synchronization2", "vkQueueSubmit2KHR"},
      {"VK_KHR_synchronization2", "vkCmdWriteTimestamp2KHR"}};
  for (const bool enabled : {false, true}) {
    test::new_phone(35, "offer VK_KHR_present_wait");
    vkeel::ContextOptions options{
        .max_version = {1, 1}, .headless = !enabled, .device = {.builtins = {false, false, false, false, false}}};
    for (const auto& [extension, name] : functions) {
      if (enabled) options.device.optional_extensions.push_back(extension);
    }
    const vkeel::Context context = test::must(vkeel::Context::create(options));
    const vkeel::Gpu& gpu = context.gpu();
    for (const auto& [extension, name] : functions) {
      const std::string label = name;
      INFO(label);
      CHECK((gpu.dispatch().vkGetDeviceProcAddr(gpu.device, name) != nullptr) == gpu.enabled.has_extension(extension));
    }
  }
}

TEST_CASE("the time domains can be listed before there is a device") {
  test::new_phone(35);
  const vkeel::Instance instance = test::must(vkeel::Instance::create({}));
  const auto gpu = static_cast<VkPhysicalDevice>(test::must(vkeel::select_device(instance, {})).handle);
  const auto domains = listed<VkTimeDomainEXT>(instance.dispatch().vkGetPhysicalDeviceCalibrateableTimeDomainsEXT, gpu);
  CHECK(std::ranges::count(domains, VK_TIME_DOMAIN_CLOCK_MONOTONIC_EXT) == 1);
}

}  // namespace
}  // namespace phone_tests
