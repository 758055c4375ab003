// Holds a device to an application's requirements.
#pragma once

#include <cstddef>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <utility>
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
  if (system.android_before(needs.android_api_level)) {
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

/// A reason for the profile, and then one for each gap.
inline void note_gaps(std::vector<Reason>& reasons, const char* opening, const Profile& profile,
                      const std::vector<ProfileGap>& gaps) {
  const std::size_t whole = reasons.size();
  note(reasons, {"profile", profile.name}, {opening, profile.name, ": "});
  for (const ProfileGap& gap : gaps) {
    const std::string words = to_string(gap);
    reasons[whole].text += text({&gap == gaps.data() ? "" : ", ", words});
    note(reasons, {"profile_item", gap.item, gap.needed, gap.found}, {words});
  }
}

/// Judges one device, a requirement at a time. Each of `lacks` completes "The GPU lacks ...".
struct DeviceJudge {
  const Capabilities& device;
  Version system_version;  ///< What the loader, the device and Android would give an application that asked for all.
  bool is_live;  ///< A live device gets no benefit of the doubt, since the application is about to rely on it.
  std::vector<Reason> lacks{};
  std::vector<Reason> caveats{};

  void require_version(Version needed) {
    const Version reported = device.identity.api_version;
    if (reported < needed) {
      note(lacks, {"version", "", needed, reported}, {"Vulkan ", needed, " (has ", reported, ")"});
    } else if (system_version < needed.without_patch()) {
      note(lacks, {"version", "", needed, system_version},
           {"Vulkan ", needed, " (has ", reported, ", of which the system supports ",
            system_version == Version{} ? "none" : to_string(system_version), ")"});
    }
  }

  void apply_rules(const Requirements& needs, const SystemFacts& system) {
    for (const DriverRule* rule : rules_for(needs, system)) {
      if (rule->effect == RuleEffect::without) continue;
      const std::optional<bool> match = matches_device(*rule, device.identity);
      if (!match)
        note(caveats, {"driver_rule", rule->reason}, {"the report does not show whether this applies: ", rule->reason});
      if (!match.value_or(false)) continue;
      if (rule->effect == RuleEffect::deny)
        note(lacks, {"driver_rule", rule->reason}, {"an accepted driver (", rule->reason, ")"});
      return;
    }
  }

  ProfileCheck require_profile(const Profile& profile) {
    ProfileCheck check = check_profile(device, profile);
    if (check.result == ProfileResult::unknown && is_live) {
      check.result = ProfileResult::fail;
      check.unmet = check.unknown;
    }
    if (check.result == ProfileResult::fail) {
      note_gaps(lacks, "the profile ", profile, check.unmet);
      return check;
    }
    // An application that is given a tier will call that tier's Vulkan version, if it was built for it.
    Version needed;
    for (const Profile* each : lineage(profile)) needed = each->api_version > needed ? each->api_version : needed;
    require_version(needed.without_patch());
    if (check.result == ProfileResult::unknown) {
      note_gaps(caveats, "the report does not show all of ", profile, check.unknown);
    }
    return check;
  }

  /// The first tier that is met, and that `take(profile, check, lacks)` then adds no lack to.
  template <class Take>
  std::optional<std::size_t> require_tier(std::span<const Profile* const> tiers, const Take& take) {
    std::vector<Reason> all_lacks;
    for (std::size_t tier = 0; tier < tiers.size(); ++tier) {
      DeviceJudge trial{device, system_version, is_live};
      const ProfileCheck check = trial.require_profile(*tiers[tier]);
      if (trial.lacks.empty()) take(*tiers[tier], check, trial.lacks);
      if (trial.lacks.empty()) {
        note_all(caveats, trial.caveats);
        return tier;
      }
      all_lacks = std::move(trial.lacks);  // What the least demanding tier lacks says the most.
    }
    note_all(lacks, all_lacks);
    return std::nullopt;
  }
};

}  // namespace vkeel::detail
