// Works out what one GPU would get and what it lacks.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>
#include <vector>

#include "../../support/detail/device_judge.hpp"
#include "../../support/detail/profile_wishes.hpp"
#include "../../support/detail/queue_planner.hpp"
#include "../candidate.hpp"
#include "live_device.hpp"

// Last.
#include "../../core/detail/begin.ipp"

namespace vkeel::detail {

[[nodiscard]] VKEEL_COLD inline Candidate describe(const Instance& instance, VkPhysicalDevice handle,
                                                   const SystemFacts& system) {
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

[[nodiscard]] VKEEL_COLD inline Result<> list_extensions(const Instance& instance, Candidate& gpu) {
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
[[nodiscard]] VKEEL_COLD inline std::vector<std::string> plan_for(const Instance& instance, const Candidate& gpu,
                                                                  const DeviceOptions& wishes, bool present,
                                                                  Enabled& enabled) {
  const DeviceFacts facts{gpu.api_version, instance.enabled().instance_extensions, gpu.extensions,
                          supported_features(instance, gpu, features_of_interest(wishes, present))};
  return plan_device(facts, wishes, present, enabled);
}

/// Gives the application's wishes, together with those of the profiles that the GPU meets.
[[nodiscard]] VKEEL_COLD inline DeviceOptions judge_requirements(const Instance& instance, Candidate& gpu,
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

VKEEL_COLD inline void judge_memory(Candidate& gpu, const ContextOptions& options) {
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

[[nodiscard]] VKEEL_COLD inline Result<> judge_queues(const Instance& instance, Candidate& gpu,
                                                      const ContextOptions& options, VkSurfaceKHR surface) {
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
[[nodiscard]] VKEEL_COLD inline Result<> judge(const Instance& instance, Candidate& gpu, const ContextOptions& options,
                                               VkSurfaceKHR surface) {
  if (auto listed = list_extensions(instance, gpu); !listed) return listed;
  gpu.enabled = instance.enabled();
  const DeviceOptions wishes = judge_requirements(instance, gpu, options);
  judge_memory(gpu, options);
  for (const std::string& lack : plan_for(instance, gpu, wishes, !options.headless, gpu.enabled))
    add_once(gpu.lacks, lack);
  return judge_queues(instance, gpu, options, surface);
}

}  // namespace vkeel::detail

#include "../../core/detail/end.ipp"
