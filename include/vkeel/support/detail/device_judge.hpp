// Holds a device to an application's requirements.
#pragma once

#include <cstddef>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "../profile_check.hpp"
#include "../requirements.hpp"
#include "lineage.hpp"
#include "rule_matching.hpp"

// Last.
#include "../../core/detail/begin.ipp"

namespace vkeel::detail {

/// The rules that apply to this system, in order.
[[nodiscard]] VKEEL_COLD inline std::vector<const DriverRule*> rules_for(const Requirements& needs,
                                                                         const SystemFacts& system) {
  std::vector<const DriverRule*> rules;
  for (const auto list : {needs.rules, system.android_api_level ? needs.android_rules : decltype(needs.rules){}}) {
    for (const DriverRule& rule : list) {
      if (matches_system(rule, system)) rules.push_back(&rule);
    }
  }
  return rules;
}

[[nodiscard]] VKEEL_COLD inline const Profile* base_profile(const Requirements& needs, const SystemFacts& system) {
  return system.android_api_level ? needs.android_profile : nullptr;
}

/// All that the requirements could come to check or enable.
[[nodiscard]] VKEEL_COLD inline std::vector<const Item*> items_for(const Requirements& needs,
                                                                   const SystemFacts& system) {
  std::vector<const Item*> items;
  if (const Profile* base = base_profile(needs, system)) collect_items(*base, items);
  for (const Profile* tier : needs.tiers) collect_items(*tier, items);
  return items;
}

[[nodiscard]] VKEEL_COLD inline std::string gaps_text(const std::vector<ProfileGap>& gaps) {
  std::vector<std::string> parts;
  parts.reserve(gaps.size());
  for (const ProfileGap& gap : gaps) parts.push_back(to_string(gap));
  return join(parts);
}

/// Judges one device, a requirement at a time. Each of `lacks` completes "The GPU lacks ...".
struct DeviceJudge {
  const Capabilities& device;
  Version system_version;  ///< What the loader, the device and Android would give an application that asked for all.
  bool is_live;  ///< A live device gets no benefit of the doubt, since the application is about to rely on it.
  std::vector<std::string> lacks{};
  std::vector<std::string> caveats{};

  VKEEL_COLD void require_version(Version needed) {
    const Version reported = device.identity.api_version;
    if (reported < needed) {
      lacks.push_back(text({"Vulkan ", needed, " (has ", reported, ")"}));
    } else if (system_version < needed.without_patch()) {
      lacks.push_back(text({"Vulkan ", needed, " (has ", reported, ", of which the system supports ",
                            system_version == Version{} ? "none" : to_string(system_version), ")"}));
    }
  }

  VKEEL_COLD void apply_rules(const Requirements& needs, const SystemFacts& system) {
    for (const DriverRule* rule : rules_for(needs, system)) {
      const std::optional<bool> match = matches_device(*rule, device.identity);
      if (!match) caveats.push_back(text({"the report does not show whether this applies: ", rule->reason}));
      if (!match.value_or(false)) continue;
      if (rule->effect == RuleEffect::deny) lacks.push_back(text({"an accepted driver (", rule->reason, ")"}));
      return;
    }
  }

  VKEEL_COLD ProfileCheck require_profile(const Profile& profile) {
    ProfileCheck check = check_profile(device, profile);
    if (check.result == ProfileResult::unknown && is_live) {
      check.result = ProfileResult::fail;
      check.unmet = check.unknown;
    }
    if (check.result == ProfileResult::fail) {
      lacks.push_back(text({"the profile ", profile.name, ": ", gaps_text(check.unmet)}));
      return check;
    }
    // An application that is given a tier will call that tier's Vulkan version, if it was built for it.
    Version needed;
    for (const Profile* each : lineage(profile)) needed = each->api_version > needed ? each->api_version : needed;
    require_version(needed.without_patch());
    if (check.result == ProfileResult::unknown) {
      caveats.push_back(text({"the report does not show all of ", profile.name, ": ", gaps_text(check.unknown)}));
    }
    return check;
  }

  /// The first tier that is met, and that `take(profile, check, lacks)` then adds no lack to.
  template <class Take>
  std::optional<std::size_t> require_tier(std::span<const Profile* const> tiers, const Take& take) {
    std::vector<std::string> all_lacks;
    for (std::size_t tier = 0; tier < tiers.size(); ++tier) {
      DeviceJudge trial{device, system_version, is_live};
      const ProfileCheck check = trial.require_profile(*tiers[tier]);
      if (trial.lacks.empty()) take(*tiers[tier], check, trial.lacks);
      if (trial.lacks.empty()) {
        for (const std::string& caveat : trial.caveats) append(caveats, caveat);
        return tier;
      }
      all_lacks = std::move(trial.lacks);  // What the least demanding tier lacks says the most.
    }
    for (const std::string& lack : all_lacks) append(lacks, lack);
    return std::nullopt;
  }
};

}  // namespace vkeel::detail

#include "../../core/detail/end.ipp"
