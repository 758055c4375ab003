// Works out what one GPU would get and what it lacks.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "../../support/detail/device_judge.hpp"
#include "../../support/detail/feature_chain.hpp"
#include "../../support/detail/profile_requests.hpp"
#include "../../support/detail/queue_planner.hpp"
#include "../../support/detail/refusing.hpp"
#include "../candidate.hpp"
#include "live_device.hpp"

namespace vkeel::detail {

[[nodiscard]] inline Candidate describe(const Instance& instance, VkPhysicalDevice handle, const SystemFacts& system) {
  const Dispatcher& table = instance.dispatch();
  Candidate gpu;
  gpu.handle = vk::PhysicalDevice{handle};
  table.vkGetPhysicalDeviceProperties(handle, reinterpret_cast<VkPhysicalDeviceProperties*>(&gpu.properties));
  LiveDevice{instance, gpu.handle}.read_memory(gpu.memory);
  gpu.name = field_text(raw_struct(gpu.properties).deviceName);
  gpu.identity = identity_of(raw_struct(gpu.properties));
  gpu.api_version = negotiate_version({.loader = instance.version(),
                                       .device = Version::unpack(gpu.properties.apiVersion),
                                       .app = instance.version(),
                                       .android_api_level = system.android_api_level});

  for (const VkQueueFamilyProperties& family : queue_families_of(table, handle)) {
    gpu.queue_families.push_back(std::bit_cast<vk::QueueFamilyProperties>(family));
  }
  return gpu;
}

/// Those of `wanted` that the GPU supports. It asks the driver only about structs that the GPU provides.
[[nodiscard]] inline Features supported_features(const Instance& instance, const Candidate& gpu,
                                                 const Features& wanted) {
  FeatureChain chain{gpu.api_version};
  Resolver resolver{gpu.api_version, gpu.extensions, instance.enabled().instance_extensions};
  Features provided;
  for (const Feature feature : wanted) {
    if (!resolver.provider_of(feature).empty()) continue;
    chain.include(feature);
    provided.add(feature);
  }

  const Dispatcher& table = instance.dispatch();
  VkPhysicalDeviceFeatures2* head = chain.link();
  if (gpu.api_version >= Version{1, 1}) {
    table.vkGetPhysicalDeviceFeatures2(raw(gpu.handle), head);
  } else if (instance.enabled().has_extension(properties2_extension)) {
    table.vkGetPhysicalDeviceFeatures2KHR(raw(gpu.handle), head);
  } else {
    table.vkGetPhysicalDeviceFeatures(raw(gpu.handle), &head->features);
  }

  const Features reported = chain.features();
  Features supported;
  for (const Feature feature : provided) {
    if (reported.has(feature) || spell(feature, gpu.api_version).stand_in != nullptr) supported.add(feature);
  }
  return supported;
}

/// Fills in the device's part of `enabled`, and gives what the GPU lacks of these options.
[[nodiscard]] inline std::vector<Reason> plan_for(const Instance& instance, const Candidate& gpu,
                                                  const DeviceOptions& requested, bool present, Enabled& enabled,
                                                  std::vector<std::string>& optional) {
  const DeviceFacts facts{gpu.api_version, instance.enabled().instance_extensions, gpu.extensions,
                          supported_features(instance, gpu, features_of_interest(requested, present))};
  return plan_device(facts, requested, present, enabled, optional);
}

/// Gives the application's device options, together with all that the profiles which the GPU meets require.
[[nodiscard]] inline DeviceOptions apply_requirements(const Instance& instance, Candidate& gpu,
                                                      const ContextOptions& options) {
  const Requirements& needs = options.requirements;
  const Capabilities device = LiveDevice{instance, gpu.handle}.snapshot(gpu.extensions, state_of(instance).offered,
                                                                        items_for(needs, options.system));
  gpu.identity = device.identity;
  const Version reported = device.identity.api_version;
  const Version system_version =
      negotiate_version({state_of(instance).loader_version, reported, reported, options.system.android_api_level});
  const auto lacks_to_enable = [&](const Profile& profile) {
    DeviceOptions alone;
    request_profile(profile, device, needs.robustness, alone);
    Enabled enabled;
    std::vector<std::string> optional;
    return plan_for(instance, gpu, alone, false, enabled, optional);
  };
  Judgement found =
      judge_requirements({device, system_version, gpu.api_version, lacks_to_enable}, needs, options.system);
  gpu.reasons = std::move(found.lacks);
  gpu.enabled.tier = found.tier;

  DeviceOptions requested = options.device;
  for (const Profile* profile : found.met) {
    request_profile(*profile, device, needs.robustness, requested);
    for (const Profile* each : lineage(*profile)) add_once(gpu.enabled.profiles, each->name);
  }
  return requested;
}

inline void judge_memory(Candidate& gpu, const ContextOptions& options) {
  VkDeviceSize largest = 0;
  for (std::uint32_t i = 0; i < gpu.memory.memoryHeapCount; ++i) {
    const VkMemoryHeap& heap = raw_struct(gpu.memory).memoryHeaps[i];
    if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0 && heap.size > largest) largest = heap.size;
  }
  if (largest < options.device.min_memory) {
    const VkDeviceSize rounded_up = ((options.device.min_memory - 1) >> 20U) + 1;
    note(gpu.reasons, {"memory", "", rounded_up, largest >> 20U},
         {rounded_up, " MiB of device memory (has ", largest >> 20U, ")"});
  }
}

[[nodiscard]] inline Result<> judge_queues(const Instance& instance, Candidate& gpu, const ContextOptions& options,
                                           VkSurfaceKHR surface) {
  std::vector<FamilyFacts> families(gpu.queue_families.size());
  VkResult failure = VK_SUCCESS;
  for (std::uint32_t i = 0; i < families.size(); ++i) {
    if (gpu.queue_families[i].queueCount == 0) continue;
    families[i].flags = raw(gpu.queue_families[i].queueFlags);
    VkBool32 presents = families[i].graphics() ? VK_TRUE : VK_FALSE;
    if (surface != VK_NULL_HANDLE) {
      const VkResult result =
          instance.dispatch().vkGetPhysicalDeviceSurfaceSupportKHR(raw(gpu.handle), i, surface, &presents);
      if (result < 0) {
        failure = result;
        presents = VK_FALSE;
      }
    }
    families[i].presents = presents != VK_FALSE;
  }
  gpu.families = plan_queues(families, options.device.queues, !options.headless, gpu.reasons);
  if (failure < 0 && gpu.families.present == VK_QUEUE_FAMILY_IGNORED)
    return call_failed("vkGetPhysicalDeviceSurfaceSupportKHR", failure);
  for (std::uint32_t i = 0; i < families.size(); ++i) {
    std::vector<float> priorities;
    for (const QueueRole& role : roles_of(gpu.families, options.device.queues)) {
      if (role.family == i && priorities.size() < (role.wants_own ? gpu.queue_families[i].queueCount : 1))
        priorities.push_back(role.priority);
    }
    if (!priorities.empty()) gpu.queues.push_back({i, priorities});
  }
  return {};
}

[[nodiscard]] inline QuirkOverrides overrides_for(const Candidate& gpu, const ContextOptions& options) {
  QuirkOverrides all = options.quirks;
  for (const DriverRule* rule : rules_for(options.requirements, options.system)) {
    if (rule->effect != RuleEffect::without || matches_device(*rule, gpu.identity) != true) continue;
    all.present |= rule->quirks.present;
    all.absent |= rule->quirks.absent;
  }
  return all;
}

[[nodiscard]] inline Quirks quirks_of(const Candidate& gpu, const ContextOptions& options) {
  return find_quirks(options.system, gpu.identity, overrides_for(gpu, options));
}

/// Leaves out the optional parts that a rule or a quirk speaks against.
inline void withhold_extras(Candidate& gpu, const ContextOptions& options) {
  std::vector<std::string> dropped;
  const auto withhold = [&](std::string_view pattern, std::string_view why) {
    for (const std::string& part : gpu.optional) {
      if (!matches_pattern(pattern, std::string_view{part}.substr(part.rfind('.') + 1))) continue;
      dropped.emplace_back(part);
      log(options.log, Severity::info, {"optional_withheld", part, "", why},
          {"on ", gpu.name, ", doing without ", part, ": ", why});
    }
  };
  for (const DriverRule* rule : rules_for(options.requirements, options.system)) {
    if (rule->effect == RuleEffect::without && matches_device(*rule, gpu.identity) == true)
      withhold(rule->extras, rule->reason);
  }
  if (quirks_of(gpu, options).has(Quirk::present_wait_loses_device))
    withhold("VK_KHR_present_id*|VK_KHR_present_wait*", "present_wait_loses_device");
  leave_out(dropped, gpu.api_version, options.device, gpu.enabled);
}

/// Asks for what a swapchain would need.
[[nodiscard]] inline Result<> judge_surface(const Dispatcher& table, Candidate& gpu, VkSurfaceKHR surface) {
  const auto capabilities = table.vkGetPhysicalDeviceSurfaceCapabilitiesKHR;
  const auto formats = table.vkGetPhysicalDeviceSurfaceFormatsKHR;
  const auto modes = table.vkGetPhysicalDeviceSurfacePresentModesKHR;
  if (capabilities == nullptr || formats == nullptr || modes == nullptr) return {};  // The swapchain will say so.
  VkSurfaceCapabilitiesKHR limits;
  std::uint32_t count = 0;
  VkResult result = capabilities(raw(gpu.handle), surface, &limits);
  if (result >= 0) result = modes(raw(gpu.handle), surface, &count, nullptr);
  if (result >= 0) result = formats(raw(gpu.handle), surface, &count, nullptr);
  if (result >= 0 && count == 0) note(gpu.reasons, {"surface_format", "", 1, 0}, {"a format for the window"});
  return check("querying surface support", result);
}

/// Fills in what the GPU is, what it would get and what it lacks. After a failure it holds what was known by then.
[[nodiscard]] inline Result<> judge(const Instance& instance, VkPhysicalDevice handle, const ContextOptions& options,
                                    VkSurfaceKHR surface, Candidate& gpu) {
  gpu = describe(instance, handle, options.system);
  auto extensions = extensions_of(instance.dispatch(), handle, instance.enabled().layers);
  if (!extensions) return extensions.error();
  gpu.extensions = std::move(*extensions);
  gpu.enabled = instance.enabled();
  const DeviceOptions requested = apply_requirements(instance, gpu, options);
  judge_memory(gpu, options);
  note_all(gpu.reasons, plan_for(instance, gpu, requested, !options.headless, gpu.enabled, gpu.optional));
  withhold_extras(gpu, options);
  if (Result<> judged = judge_queues(instance, gpu, options, surface); !judged) return judged;
  const bool asks = surface != VK_NULL_HANDLE && gpu.families.present != VK_QUEUE_FAMILY_IGNORED;
  return asks && quirks_of(gpu, options).has(Quirk::surface_support_overstated)
             ? judge_surface(instance.dispatch(), gpu, surface)
             : Result<>{};
}

}  // namespace vkeel::detail
