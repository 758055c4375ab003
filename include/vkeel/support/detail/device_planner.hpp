// The pure judgement of one device against an application's options.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "../../core/detail/logging.hpp"
#include "../../core/detail/own_features.hpp"
#include "../device_plan.hpp"
#include "resolver.hpp"

namespace vkeel::detail {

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

/// Gathers what to enable, a request at a time.
class DevicePlanner {
 public:
  explicit DevicePlanner(const DeviceFacts& facts)
      : facts_(facts), resolver_{facts.usable_version, facts.extensions, facts.instance_extensions} {}

  /// Takes all of it and returns nothing, or takes none of it and returns what is missing.
  std::vector<Reason> want(const std::vector<std::string>& extensions, const Features& features = {}) {
    std::vector<Reason> lacks;
    const std::size_t before = resolver_.enabled.size();
    for (const std::string& name : extensions) {
      const std::string lack = resolver_.extension(name);
      if (!lack.empty()) note(lacks, {"extension", name, name_in(lack)}, {lack});
    }
    for (const Feature feature : features) {
      const std::string lack = resolver_.provider_of(feature);
      if (!lack.empty()) {
        note(lacks, {"feature", to_string(feature), name_in(lack)},
             {"the feature ", to_string(feature), " (needs ", lack, ")"});
      } else if (spell(feature, facts_.usable_version).stand_in == nullptr && !facts_.features.has(feature)) {
        note(lacks, {"feature", to_string(feature), "true", "false"}, {"the feature ", to_string(feature)});
      }
    }
    if (lacks.empty()) {
      features_.add(features);
    } else {
      resolver_.enabled.resize(before);
    }
    return lacks;
  }

  std::vector<Reason> want_extension(const std::string& name) { return want({name}); }
  std::vector<Reason> want_feature(Feature feature) { return want({}, feature); }

  /// The names of the extensions that it has taken, and then of the features.
  [[nodiscard]] std::vector<std::string> parts() const {
    std::vector<std::string> names = resolver_.enabled;
    for (const Feature feature : features_) names.emplace_back(to_string(feature));
    return names;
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
/// `optional` gets the names of the parts that it could do without.
[[nodiscard]] inline std::vector<Reason> plan_device(const DeviceFacts& facts, const DeviceOptions& options,
                                                     bool present, Enabled& enabled,
                                                     std::vector<std::string>& optional) {
  std::vector<std::string> required = options.extensions;
  if (present) add_once(required, "VK_KHR_swapchain");
  if (contains(facts.extensions, portability_extension)) add_once(required, portability_extension);

  DevicePlanner planner{facts};
  // One at a time, so that an application that takes a GPU despite what it lacks still gets the rest.
  std::vector<Reason> lacks;
  for (const std::string& name : required) note_all(lacks, planner.want_extension(name));
  for (const Feature feature : options.features) note_all(lacks, planner.want_feature(feature));
  required = planner.parts();
  for (const OptionalGroup& group : options.optional_groups) {
    if (planner.want(group.extensions, group.features).empty()) enabled.groups.emplace_back(group.name);
  }
  for (const std::string& name : options.optional_extensions) planner.want_extension(name);
  if (options.builtins.present_feedback && present) planner.want_extension(display_timing_extension);
  if (options.builtins.hdr_metadata && present) planner.want_extension(hdr_metadata_extension);
  if (options.builtins.device_fault) planner.want_extension(buffer_marker_extension);
#ifdef VK_KHR_device_fault
  if (options.builtins.device_fault && !facts.features.has(device_fault_feature))
    planner.want_extension(VK_KHR_DEVICE_FAULT_EXTENSION_NAME);
#endif
  for (const Feature feature : optional_features(options, present)) planner.want_feature(feature);
  for (const std::string& name : planner.parts()) {
    if (!contains(required, name)) optional.emplace_back(name);
  }
  planner.finish(enabled);
  return lacks;
}

/// Takes these extensions and features out, with all that needs them.
inline void leave_out(const std::vector<std::string>& dropped, Version usable, const DeviceOptions& options,
                      Enabled& enabled) {
  if (dropped.empty()) return;
  DeviceFacts facts{usable, enabled.instance_extensions, {}, {}};
  for (const std::string& name : enabled.device_extensions) {
    if (!contains(dropped, name)) facts.extensions.emplace_back(name);
  }
  for (const Feature feature : enabled.features) {
    if (!contains(dropped, to_string(feature))) facts.features.add(feature);
  }
  DevicePlanner planner{facts};
  for (const std::string& name : facts.extensions) planner.want_extension(name);
  for (const Feature feature : facts.features) planner.want_feature(feature);
  enabled.groups.clear();
  for (const OptionalGroup& group : options.optional_groups) {
    if (planner.want(group.extensions, group.features).empty()) enabled.groups.emplace_back(group.name);
  }
  planner.finish(enabled);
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
    collect_instance_extensions(feature_text(spell(feature, {1, 0}).structure, &FeatureRow::providers), found);
  }
  return found;
}

}  // namespace vkeel::detail
