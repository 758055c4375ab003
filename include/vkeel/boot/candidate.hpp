// One GPU as start-up sees it: what it is, what it would get, and what it lacks.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "../support/feature_chain.hpp"
#include "instance.hpp"

namespace vkeel {

/// The queues to make in one family: one for each priority.
struct QueueRequest {
  std::uint32_t family = 0;
  std::vector<float> priorities{1.0F};
  const void* next = nullptr;  ///< `VkDeviceQueueCreateInfo::pNext`.
};

struct Candidate {
  vk::PhysicalDevice handle{};
  std::uint32_t index = 0;  ///< Its place in the driver's list.
  std::string name{};
  Version api_version{};  ///< The version that would be usable.
  vk::PhysicalDeviceProperties properties{};
  vk::PhysicalDeviceMemoryProperties memory{};
  std::vector<vk::QueueFamilyProperties> queue_families{};
  std::vector<std::string> extensions{};  ///< All that it offers.

  /// Why it cannot be used, in words. Empty for a suitable GPU. Clear it to take the GPU regardless.
  std::vector<std::string> lacks{};
  int score = 0;  ///< From `Selection::score`.

  /// What `Context::create` would enable.
  Enabled enabled{};
  /// For other families, counts or priorities, change these two before `Context::create`. Each role gets queue 0 of its
  /// family; `Gpu::queue` gives the others.
  QueueFamilies families{};
  std::vector<QueueRequest> queues{};

  [[nodiscard]] bool suitable() const { return lacks.empty(); }
};

/// Those of `wanted` that the GPU supports. It asks the driver only about structs that the GPU provides.
[[nodiscard]] inline Features supported_features(const Instance& instance, const Candidate& gpu,
                                                 const Features& wanted) {
  detail::FeatureChain chain{gpu.api_version};
  detail::Resolver resolver{gpu.api_version, gpu.extensions, instance.enabled().instance_extensions};
  Features provided;
  for (const Feature feature : wanted) {
    if (!resolver.provider_of(feature).empty()) continue;
    chain.include(feature);
    provided.add(feature);
  }

  const Dispatcher& table = instance.dispatch();
  VkPhysicalDeviceFeatures2* head = chain.link();
  if (gpu.api_version >= Version{1, 1}) {
    table.vkGetPhysicalDeviceFeatures2(detail::raw(gpu.handle), head);
  } else if (instance.enabled().has_extension(detail::properties2_extension)) {
    table.vkGetPhysicalDeviceFeatures2KHR(detail::raw(gpu.handle), head);
  } else {
    table.vkGetPhysicalDeviceFeatures(detail::raw(gpu.handle), &head->features);
  }

  const Features reported = chain.features();
  Features supported;
  for (const Feature feature : provided) {
    if (reported.has(feature) || detail::spell(feature, gpu.api_version).stand_in != nullptr) supported.add(feature);
  }
  return supported;
}

namespace detail {

[[nodiscard]] inline Candidate describe(const Instance& instance, VkPhysicalDevice handle, const SystemFacts& system) {
  const Dispatcher& table = instance.dispatch();
  Candidate gpu;
  gpu.handle = vk::PhysicalDevice{handle};
  table.vkGetPhysicalDeviceProperties(handle, reinterpret_cast<VkPhysicalDeviceProperties*>(&gpu.properties));
  table.vkGetPhysicalDeviceMemoryProperties(handle, reinterpret_cast<VkPhysicalDeviceMemoryProperties*>(&gpu.memory));
  gpu.name = field_text(raw_struct(gpu.properties).deviceName);
  gpu.api_version = negotiate_version({.loader = instance.version(),
                                       .device = Version::unpack(gpu.properties.apiVersion),
                                       .app = instance.version(),
                                       .android_api_level = system.android_api_level});

  std::uint32_t count = 0;
  table.vkGetPhysicalDeviceQueueFamilyProperties(handle, &count, nullptr);
  gpu.queue_families.resize(count);
  table.vkGetPhysicalDeviceQueueFamilyProperties(handle, &count,
                                                 reinterpret_cast<VkQueueFamilyProperties*>(gpu.queue_families.data()));
  return gpu;
}

[[nodiscard]] inline Result<> list_extensions(const Instance& instance, Candidate& gpu) {
  // The loader includes the extensions of enabled layers only where the layer adds them itself.
  for (std::size_t i = 0; i <= instance.enabled().layers.size(); ++i) {
    const char* layer = i == 0 ? nullptr : instance.enabled().layers[i - 1].c_str();
    auto names =
        extension_names("vkEnumerateDeviceExtensionProperties", [&](std::uint32_t* size, VkExtensionProperties* data) {
          return instance.dispatch().vkEnumerateDeviceExtensionProperties(raw(gpu.handle), layer, size, data);
        });
    if (!names) return names.error();
    if (i == 0) {
      gpu.extensions = std::move(*names);
    } else {
      for (const std::string& name : *names) add_once(gpu.extensions, name);
    }
  }
  return {};
}

inline void judge_version_and_memory(Candidate& gpu, const ContextOptions& options) {
  const Version needed = options.requirements.min_version;
  const Version reported = Version::unpack(gpu.properties.apiVersion);
  if (reported < needed) {
    gpu.lacks.push_back(text({"Vulkan ", needed, " (has ", reported, ")"}));
  } else if (gpu.api_version < needed.without_patch()) {
    gpu.lacks.push_back(
        text({"Vulkan ", needed, " (has ", reported, ", of which Android supports ", gpu.api_version, ")"}));
  }

  VkDeviceSize largest = 0;
  for (std::uint32_t i = 0; i < gpu.memory.memoryHeapCount; ++i) {
    const vk::MemoryHeap& heap = gpu.memory.memoryHeaps[i];
    if ((raw(heap.flags) & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0 && heap.size > largest) largest = heap.size;
  }
  if (largest < options.device.min_memory) {
    const VkDeviceSize rounded_up = ((options.device.min_memory - 1) >> 20U) + 1;
    gpu.lacks.push_back(text({rounded_up, " MiB of device memory (has ", largest >> 20U, ")"}));
  }
}

[[nodiscard]] inline Result<> judge_queues(const Instance& instance, Candidate& gpu, const ContextOptions& options,
                                           VkSurfaceKHR surface) {
  std::vector<FamilyFacts> families(gpu.queue_families.size());
  for (std::uint32_t i = 0; i < families.size(); ++i) {
    if (gpu.queue_families[i].queueCount == 0) continue;
    families[i].flags = raw(gpu.queue_families[i].queueFlags);
    VkBool32 presents = families[i].graphics() ? VK_TRUE : VK_FALSE;
    if (surface != VK_NULL_HANDLE) {
      const VkResult result =
          instance.dispatch().vkGetPhysicalDeviceSurfaceSupportKHR(raw(gpu.handle), i, surface, &presents);
      if (result < 0) return call_failed("vkGetPhysicalDeviceSurfaceSupportKHR", result);
    }
    families[i].presents = presents != VK_FALSE;
  }
  gpu.families = plan_queues(families, options.device.queues, !options.headless, gpu.lacks);
  for (std::uint32_t i = 0; i < families.size(); ++i) {
    const QueueFamilies& roles = gpu.families;
    if (i == roles.graphics || i == roles.present || i == roles.compute || i == roles.transfer)
      gpu.queues.push_back({i});
  }
  return {};
}

/// Fills in what the GPU would get and what it lacks.
[[nodiscard]] inline Result<> judge(const Instance& instance, Candidate& gpu, const ContextOptions& options,
                                    VkSurfaceKHR surface) {
  if (auto listed = list_extensions(instance, gpu); !listed) return listed;
  judge_version_and_memory(gpu, options);
  const bool present = !options.headless;
  const DeviceFacts facts{gpu.api_version, instance.enabled().instance_extensions, gpu.extensions,
                          supported_features(instance, gpu, features_of_interest(options.device, present))};
  gpu.enabled = instance.enabled();
  for (const std::string& lack : plan_device(facts, options.device, present, gpu.enabled)) gpu.lacks.push_back(lack);
  return judge_queues(instance, gpu, options, surface);
}

}  // namespace detail
}  // namespace vkeel
