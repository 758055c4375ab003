// Holds a device to an application's requirements.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "../../core/detail/logging.hpp"
#include "../profile_check.hpp"
#include "../requirements.hpp"
#include "lineage.hpp"
#include "rule_matching.hpp"

namespace vkeel::detail {

/// The rules that apply to this system, in order.
[[nodiscard]] inline std::vector<const DriverRule*> rules_for(const Requirements& needs, const SystemFacts& system) {
  std::vector<const DriverRule*> rules;
  for (const auto list : {needs.rules, system.android_api_level ? needs.android_rules : decltype(needs.rules){}}) {
    for (const DriverRule& rule : list) {
      if (matches_system(rule, system)) rules.push_back(&rule);
    }
  }
  return rules;
}

/// What rules Vulkan out before its first call.
[[nodiscard]] inline std::vector<Reason> system_lacks(const Requirements& needs, const SystemFacts& system) {
  std::vector<Reason> lacks;
  if (system.android_api_level && *system.android_api_level < needs.android_api_level) {
    note(lacks, {"api_level", "", needs.android_api_level, *system.android_api_level},
         {"Android API level ", needs.android_api_level, " is needed, but this is ", *system.android_api_level});
  }
  for (const DriverRule* rule : rules_for(needs, system)) {
    // Whether an earlier rule allows this device is not known until the driver has been asked.
    if (rule->effect == RuleEffect::allow) break;
    if (rule->effect != RuleEffect::deny || concerns_device(*rule)) continue;
    note(lacks, {"driver_rule", rule->reason}, {rule->reason.empty() ? "a rule denies this system" : rule->reason});
    break;
  }
  return lacks;
}

[[nodiscard]] inline const Profile* base_profile(const Requirements& needs, const SystemFacts& system) {
  return system.android_api_level ? needs.android_profile : nullptr;
}

/// All that the requirements could come to check or enable.
[[nodiscard]] inline std::vector<const Item*> items_for(const Requirements& needs, const SystemFacts& system) {
  std::vector<const Item*> items;
  if (const Profile* base = base_profile(needs, system)) collect_items(*base, items);
  for (const Profile* tier : needs.tiers) collect_items(*tier, items);
  return items;
}

/// Adds a reason for the profile, which counts the gaps and names the first three, and then a reason for each gap.
inline void note_gaps(std::vector<Reason>& reasons, const char* opening, const Profile& profile,
                      const std::vector<ProfileGap>& gaps, const char* state = " unmet") {
  const std::size_t whole = reasons.size();
  note(reasons, {"profile", profile.name}, {opening, profile.name, " (", gaps.size(), state, "): "});
  for (const ProfileGap& gap : gaps) {
    const std::string words = to_string(gap);
    const auto place = &gap - gaps.data();
    if (place < 3) reasons[whole].text += text({place == 0 ? "" : ", ", words});
    if (place == 3) reasons[whole].text += ", ...";
    note(reasons, {"profile_item", gap.item, gap.needed, gap.found}, {words});
  }
}

/// A device as the requirements see it: one that is at hand, or one in a saved report.
struct JudgedDevice {
  const Capabilities& capabilities;
  Version system_version;  ///< What the loader, the device and Android would give an application that asked for all.
  Version usable_version;  ///< What this application would get.
  /// For a live device alone: what it lacks to enable a profile that it meets, which the usable version may prevent.
  std::function<std::vector<Reason>(const Profile&)> lacks_to_enable{};

  [[nodiscard]] bool is_live() const { return static_cast<bool>(lacks_to_enable); }
};

struct Judgement {
  std::vector<Reason> lacks{};  ///< Each completes "The GPU lacks ...".
  std::vector<Reason> doubts{};
  std::optional<std::size_t> tier{};
  std::vector<const Profile*> met{};  ///< Android's profile and the tier.
};

inline void require_version(const JudgedDevice& device, Version needed, std::vector<Reason>& lacks) {
  const Version reported = device.capabilities.identity.api_version;
  if (reported < needed) {
    note(lacks, {"version", "", needed, reported}, {"Vulkan ", needed, " (has ", reported, ")"});
  } else if (device.system_version < needed.without_patch()) {
    note(lacks, {"version", "", needed, device.system_version},
         {"Vulkan ", needed, " (has ", reported, ", of which the system supports ",
          device.system_version == Version{} ? "none" : to_string(device.system_version), ")"});
  }
}

inline void apply_rules(const DeviceIdentity& device, const std::vector<const DriverRule*>& rules, Judgement& found) {
  for (const DriverRule* rule : rules) {
    if (rule->effect == RuleEffect::without) continue;
    const About about{"driver_rule", rule->reason};
    const std::optional<bool> match = matches_device(*rule, device);
    if (!match) note(found.doubts, about, {"the report does not show whether this applies: ", rule->reason});
    if (!match.value_or(false)) continue;
    if (rule->effect == RuleEffect::deny) note(found.lacks, about, {"an accepted driver (", rule->reason, ")"});
    return;
  }
}

inline void require_profile(const JudgedDevice& device, const Profile& profile, Judgement& found) {
  const ProfileCheck check = check_profile(device.capabilities, profile);
  if (!check.unmet.empty()) return note_gaps(found.lacks, "the profile ", profile, check.unmet);
  if (!check.unknown.empty()) {
    // A live device gets no benefit of the doubt, since the application is about to rely on it.
    if (device.is_live()) return note_gaps(found.lacks, "the profile ", profile, check.unknown);
    note_gaps(found.doubts, "the report does not show all of ", profile, check.unknown, " unknown");
  }
  // An application that is given a tier will call that tier's Vulkan version, if it was built for it.
  Version needed;
  for (const Profile* each : lineage(profile)) needed = (std::max)(needed, each->api_version);
  require_version(device, needed.without_patch(), found.lacks);
  found.met.push_back(&profile);
}

/// Takes the first tier that is met.
inline void require_tier(const JudgedDevice& device, std::span<const Profile* const> tiers, Judgement& found) {
  for (std::size_t tier = 0; tier < tiers.size() && !found.tier; ++tier) {
    Judgement trial;
    require_profile(device, *tiers[tier], trial);
    if (trial.lacks.empty() && device.is_live()) trial.lacks = device.lacks_to_enable(*tiers[tier]);
    if (trial.lacks.empty()) {
      note_all(found.doubts, trial.doubts);
      found.tier = tier;
      found.met.push_back(tiers[tier]);
    } else if (tier + 1 == tiers.size()) {
      note_all(found.lacks, trial.lacks);  // What the least demanding tier lacks says the most.
    }
  }
}

/// The driver's stage of the verdict, for start-up and for saved reports alike: version, rules, profile, tier.
[[nodiscard]] inline Judgement judge_requirements(const JudgedDevice& device, const Requirements& needs,
                                                  const SystemFacts& system) {
  const DeviceIdentity& identity = device.capabilities.identity;
  Judgement found;
  require_version(device, needs.min_version, found.lacks);
  // Android has no 1.2, so an application that stops there can be left below its minimum.
  if (found.lacks.empty() && device.usable_version < needs.min_version.without_patch()) {
    note(found.lacks, {"version", "", needs.min_version, device.usable_version},
         {"Vulkan ", needs.min_version, " (has ", identity.api_version, ", of which ", device.usable_version,
          " is usable)"});
  }
  apply_rules(identity, rules_for(needs, system), found);
  if (const Profile* base = base_profile(needs, system)) require_profile(device, *base, found);
  require_tier(device, needs.tiers, found);
  return found;
}

}  // namespace vkeel::detail
