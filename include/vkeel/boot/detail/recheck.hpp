// Start-up in steps: holds what an earlier step made to the options of a later one, which may require more.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "instance_plan.hpp"
#include "ranking.hpp"

namespace vkeel::detail {

/// The stages before any Vulkan call, and then all that the options require of an instance.
[[nodiscard]] inline Result<> recheck_instance(const Instance& instance, const ContextOptions& options) {
  if (Result<> cleared = clear_for_vulkan(options); !cleared) return cleared;
  std::vector<std::string> missing;
  const auto need_layer = [&](const std::string& name) {
    if (!instance.enabled().has_layer(name)) missing.push_back(name);
  };
  if (options.validation == Validation::required) need_layer(validation_layer);
  for (const std::string& name : options.instance.layers) need_layer(name);
  const std::vector<std::string> none;
  Resolver resolver{instance.version(), instance.enabled().instance_extensions, none};
  for (const std::string& name : options.instance.extensions) {
    if (!resolver.extension(name).empty()) missing.push_back(name);
  }
  const bool could_present = contains(state_of(instance).offered, "VK_KHR_surface");
  if (!options.headless && could_present && !instance.enabled().has_extension("VK_KHR_surface"))
    missing.emplace_back("VK_KHR_surface");
  if (missing.empty()) return {};
  return refusal(ErrorCode::invalid_argument,
                 {"the instance was created without ", join(missing), ": pass the same options to each start-up step"});
}

/// Whether the families that were chosen for the roles are of the kinds that the options insist on.
[[nodiscard]] inline bool queues_suit(const Candidate& choice, const ContextOptions& options) {
  const auto suits = [&](QueueNeed need, std::uint32_t family, VkQueueFlags unwanted) {
    return !insists(need) ||
           (family < choice.queue_families.size() && (raw(choice.queue_families[family].queueFlags) & unwanted) == 0);
  };
  const QueueNeeds& needs = options.device.queues;
  const VkQueueFlags beside_transfer = needs.transfer == QueueNeed::dedicated ? VK_QUEUE_COMPUTE_BIT : 0;
  return suits(needs.compute, choice.families.compute, VK_QUEUE_GRAPHICS_BIT) &&
         suits(needs.transfer, choice.families.transfer, beside_transfer | VK_QUEUE_GRAPHICS_BIT);
}

/// The choice, with all that the options require. What it was known to lack when it was taken is not held against it.
[[nodiscard]] inline Result<Candidate> recheck_candidate(const Instance& instance, Candidate choice,
                                                         const ContextOptions& options) {
  Candidate fresh;
  if (const Result<> judged = judge(instance, raw(choice.handle), options, VK_NULL_HANDLE, fresh); !judged)
    return judged.error();
  std::erase_if(fresh.reasons, [&](const Reason& lack) {
    return std::ranges::any_of(choice.reasons, [&](const Reason& known) {
      return known.id == lack.id && known.item == lack.item && known.needed == lack.needed;
    });
  });
  if (!fresh.reasons.empty()) {
    fresh.lacks = words_of(fresh.reasons);
    return refuse_all({fresh});
  }
  if (choice.reasons.empty() && !queues_suit(choice, options))
    return refusal(ErrorCode::invalid_argument, {"the candidate's queue families are not those that the options need"});

  leave_out(fresh.optional, fresh.api_version, options.device, fresh.enabled);
  for (const std::string& name : fresh.enabled.device_extensions) add_once(choice.enabled.device_extensions, name);
  choice.enabled.features.add(fresh.enabled.features);
  choice.enabled.tier = fresh.enabled.tier;
  choice.enabled.profiles = fresh.enabled.profiles;
  std::erase_if(choice.optional, [&](const std::string& part) { return !contains(fresh.optional, part); });
  return choice;
}

}  // namespace vkeel::detail
