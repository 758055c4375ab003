// What an application asks of a device, and the pure judgement of one device against it.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <string>
#include <vector>

#include "../core/enabled.hpp"
#include "queue_plan.hpp"
#include "resolver.hpp"

namespace vkeel {

/// Extensions and features that are of use only together. `Enabled::has_group(name)` tells whether they were had.
struct OptionalGroup {
  std::string name{};
  std::vector<std::string> extensions{};
  Features features{};
};

/// What vkeel enables for its own use where the device has it. It works without each.
struct Builtins {
  bool timeline_semaphore = true;
  bool synchronization2 = true;
  bool present_fences = true;    ///< `VK_EXT_swapchain_maintenance1` or its KHR successor.
  bool present_feedback = true;  ///< The extensions that tell when a frame was shown, for pacing.
  bool device_fault = true;      ///< `VK_EXT_device_fault`, for `bug_report`.
};

/// An extension brings those that it depends on, instance extensions included, and a feature brings the extension that
/// provides it where the Vulkan version does not.
struct DeviceOptions {
  std::vector<std::string> extensions{};  ///< Required.
  Features features{};                    ///< Required.
  std::vector<std::string> optional_extensions{};
  Features optional_features{};
  std::vector<OptionalGroup> optional_groups{};
  QueueNeeds queues{};
  VkDeviceSize min_memory = 0;  ///< The least size of the largest device-local heap, in bytes.
  Builtins builtins{};
  /// Appended to `VkDeviceCreateInfo::pNext`. Feature structs are refused here: they belong in `features`.
  const void* next = nullptr;
};

namespace detail {

inline constexpr std::uint32_t portability_features = 1000163000;
inline constexpr const char* portability_extension = "VK_KHR_portability_subset";

struct DeviceFacts {
  Version usable_version;
  std::vector<std::string> instance_extensions;  ///< Those enabled.
  std::vector<std::string> extensions;           ///< Those offered.
  Features features;                             ///< Those supported, of `features_of_interest` at least.
};

[[nodiscard]] inline Features builtin_features(const Builtins& builtins, bool present) {
  Features features;
  if (builtins.timeline_semaphore) features.add(timeline_feature);
  if (builtins.synchronization2) features.add(synchronization2_feature);
  if (builtins.present_fences && present) features.add(present_fence_feature);
  if (builtins.device_fault) features.add(device_fault_feature);
  if (builtins.present_feedback && present) {
    for (const Feature feature : present_feedback_features) features.add(feature);
  }
  return features;
}

/// The optional features, with vkeel's own.
[[nodiscard]] inline Features optional_features(const DeviceOptions& options, bool present) {
  Features features = options.optional_features;
  features.add(builtin_features(options.builtins, present));
  // On a portability driver these are ordinary Vulkan behaviour, which is off unless it is asked for.
  for (std::uint32_t i = 0; i < feature_count(portability_features); ++i)
    features.add(Feature{portability_features, i});
  return features;
}

[[nodiscard]] inline Features features_of_interest(const DeviceOptions& options, bool present) {
  Features features = optional_features(options, present);
  features.add(options.features);
  for (const OptionalGroup& group : options.optional_groups) features.add(group.features);
  return features;
}

/// Gathers what to enable, a wish at a time.
class DevicePlanner {
 public:
  explicit DevicePlanner(const DeviceFacts& facts)
      : facts_(facts), resolver_{facts.usable_version, facts.extensions, facts.instance_extensions} {}

  /// Takes all of it and returns nothing, or takes none of it and returns what is missing.
  std::vector<std::string> want(const std::vector<std::string>& extensions, const Features& features = {}) {
    std::vector<std::string> lacks;
    const std::size_t before = resolver_.enabled.size();
    for (const std::string& name : extensions) {
      if (const std::string lack = resolver_.extension(name); !lack.empty()) add_once(lacks, lack);
    }
    for (const Feature feature : features) {
      const std::string lack = resolver_.provider_of(feature);
      if (!lack.empty()) {
        lacks.push_back(text({"the feature ", to_string(feature), " (needs ", lack, ")"}));
      } else if (spell(feature, facts_.usable_version).stand_in == nullptr && !facts_.features.has(feature)) {
        lacks.push_back(text({"the feature ", to_string(feature)}));
      }
    }
    if (lacks.empty()) {
      features_.add(features);
    } else {
      resolver_.enabled.resize(before);
    }
    return lacks;
  }

  void finish(Enabled& enabled) {
    for (const StandIn& each : stand_ins) {
      if (contains(resolver_.enabled, each.extension)) features_.add(Feature{each.structure, each.index});
    }
    enabled.device_extensions = std::move(resolver_.enabled);
    enabled.features = std::move(features_);
  }

 private:
  const DeviceFacts& facts_;
  Resolver resolver_;
  Features features_;
};

/// Fills in the device's part of `enabled`, and returns the required extensions and features that it lacks.
[[nodiscard]] inline std::vector<std::string> plan_device(const DeviceFacts& facts, const DeviceOptions& options,
                                                          bool present, Enabled& enabled) {
  std::vector<std::string> required = options.extensions;
  if (present) add_once(required, "VK_KHR_swapchain");
  if (contains(facts.extensions, portability_extension)) add_once(required, portability_extension);

  DevicePlanner planner{facts};
  // One at a time, so that an application that takes a GPU despite what it lacks still gets the rest.
  std::vector<std::string> lacks;
  const auto require = [&](const std::vector<std::string>& extensions, const Features& features) {
    for (const std::string& lack : planner.want(extensions, features)) add_once(lacks, lack);
  };
  for (const std::string& name : required) require({name}, {});
  for (const Feature feature : options.features) require({}, feature);
  for (const OptionalGroup& group : options.optional_groups) {
    if (planner.want(group.extensions, group.features).empty()) enabled.groups.push_back(group.name);
  }
  for (const std::string& name : options.optional_extensions) planner.want({name});
  if (options.builtins.present_feedback && present) planner.want({display_timing_extension});
  for (const Feature feature : optional_features(options, present)) planner.want({}, feature);
  planner.finish(enabled);
  return lacks;
}

/// The instance extensions that these options could need. They must be chosen before any device has been seen.
[[nodiscard]] inline std::vector<std::string> instance_extensions_for(const DeviceOptions& options, bool present) {
  std::vector<std::string> found;
  for (const std::string& name : options.extensions) collect_instance_extensions(name, found);
  for (const std::string& name : options.optional_extensions) collect_instance_extensions(name, found);
  for (const OptionalGroup& group : options.optional_groups) {
    for (const std::string& name : group.extensions) collect_instance_extensions(name, found);
  }
  for (const Feature feature : features_of_interest(options, present)) {
    if (feature.structure() == portability_features) continue;
    collect_instance_extensions(feature_row(spell(feature, {1, 0}).structure).providers, found);
  }
  return found;
}

}  // namespace detail
}  // namespace vkeel
