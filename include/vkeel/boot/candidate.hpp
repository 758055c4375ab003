// One GPU as start-up sees it: what it is, what it would get, and what it lacks.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "../support/feature_chain.hpp"
#include "read_capabilities.hpp"

namespace vkeel {

/// The queues to make in one family: one for each priority.
struct QueueRequest {
  std::uint32_t family = 0;
  std::vector<float> priorities{1.0F};
  const void* next = nullptr;  ///< `VkDeviceQueueCreateInfo::pNext`.
};

/// One GPU, with what it lacks and what a device made from it would have enabled.
struct Candidate {
  vk::PhysicalDevice handle{};
  std::uint32_t index = 0;  ///< Its place in the driver's list.
  std::string name{};
  Version api_version{};      ///< The version that would be usable.
  DeviceIdentity identity{};  ///< With the driver's name and decoded version.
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

  for (const VkQueueFamilyProperties& family : LiveDevice{instance, gpu.handle}.queue_families()) {
    gpu.queue_families.push_back(std::bit_cast<vk::QueueFamilyProperties>(family));
  }
  return gpu;
}

[[nodiscard]] inline Result<> list_extensions(const Instance& instance, Candidate& gpu) {
  // The loader includes the extensions of enabled layers only where the layer adds them itself.
  for (std::size_t i = 0; i <= instance.enabled().layers.size(); ++i) {
    const char* layer = i == 0 ? nullptr : instance.enabled().layers[i - 1].c_str();
    auto names = LiveDevice{instance, gpu.handle}.extensions(layer);
    if (!names) return names.error();
    if (i == 0) {
      gpu.extensions = std::move(*names);
    } else {
      for (const std::string& name : *names) add_once(gpu.extensions, name);
    }
  }
  return {};
}

/// Fills in the device's part of `enabled`, and gives what the GPU lacks of these wishes.
[[nodiscard]] inline std::vector<std::string> plan_for(const Instance& instance, const Candidate& gpu,
                                                       const DeviceOptions& wishes, bool present, Enabled& enabled) {
  const DeviceFacts facts{gpu.api_version, instance.enabled().instance_extensions, gpu.extensions,
                          supported_features(instance, gpu, features_of_interest(wishes, present))};
  return plan_device(facts, wishes, present, enabled);
}

/// Gives the application's wishes, together with those of the profiles that the GPU meets.
[[nodiscard]] inline DeviceOptions judge_requirements(const Instance& instance, Candidate& gpu,
                                                      const ContextOptions& options) {
  const Requirements& needs = options.requirements;
  const Capabilities device = LiveDevice{instance, gpu.handle}.snapshot(gpu.extensions, instance.offered_extensions(),
                                                                        items_for(needs, options.system));
  gpu.identity = device.identity;
  const Version reported = device.identity.api_version;
  DeviceJudge judge{
      device, negotiate_version({instance.loader_version(), reported, reported, options.system.android_api_level}),
      true};
  judge.require_version(needs.min_version);
  // Android has no 1.2, so an application that stops there can be left below its minimum.
  if (judge.lacks.empty() && gpu.api_version < needs.min_version.without_patch()) {
    judge.lacks.push_back(
        text({"Vulkan ", needs.min_version, " (has ", reported, ", of which ", gpu.api_version, " is usable)"}));
  }
  judge.apply_rules(needs, options.system);

  DeviceOptions wishes = options.device;
  const auto take = [&](const Profile& profile, const ProfileCheck& check) {
    wish_for(profile, check, needs.robustness, wishes);
    for (const Profile* each : lineage(profile)) add_once(gpu.enabled.profiles, each->name);
  };
  if (const Profile* base = base_profile(needs, options.system)) {
    if (const ProfileCheck check = judge.require_profile(*base); check.result != ProfileResult::fail)
      take(*base, check);
  }
  // A device can meet a tier that the usable version gives no way to enable.
  gpu.enabled.tier = judge.require_tier(needs.tiers, [&](const Profile& tier, const ProfileCheck& check, auto& lacks) {
    DeviceOptions own;
    wish_for(tier, check, needs.robustness, own);
    Enabled unused;
    lacks = plan_for(instance, gpu, own, false, unused);
    if (lacks.empty()) take(tier, check);
  });
  gpu.lacks = std::move(judge.lacks);
  return wishes;
}

inline void judge_memory(Candidate& gpu, const ContextOptions& options) {
  VkDeviceSize largest = 0;
  for (std::uint32_t i = 0; i < gpu.memory.memoryHeapCount; ++i) {
    const VkMemoryHeap& heap = raw_struct(gpu.memory).memoryHeaps[i];
    if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0 && heap.size > largest) largest = heap.size;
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
  gpu.enabled = instance.enabled();
  const DeviceOptions wishes = judge_requirements(instance, gpu, options);
  judge_memory(gpu, options);
  for (const std::string& lack : plan_for(instance, gpu, wishes, !options.headless, gpu.enabled))
    add_once(gpu.lacks, lack);
  return judge_queues(instance, gpu, options, surface);
}

}  // namespace detail
}  // namespace vkeel
