// Vulkan or OpenGL ES, decided from plain values. boot/decision.hpp does the same for the device at hand.
//
//   const vkeel::Verdict verdict = vkeel::judge_device(report, vkeel::android_recommended, {.android_api_level = 31});
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "profile_check.hpp"
#include "requirements.hpp"

namespace vkeel {

enum class GraphicsApi : unsigned char { vulkan, gles };

/// The stages of a verdict, in order.
enum class VerdictStage : unsigned char {
  system,        ///< From the operating system's facts, with no Vulkan call.
  crash_marker,  ///< From earlier launches, with no Vulkan call.
  driver,
};

/// Which API to draw with, the stage that decided it, and why.
struct Verdict {
  GraphicsApi api = GraphicsApi::vulkan;
  VerdictStage stage = VerdictStage::system;  ///< The last that was reached.
  std::vector<std::string> reasons{};         ///< Why not Vulkan, in words.
  std::vector<std::string> caveats{};  ///< What a saved report left open, and was given the benefit of the doubt.
  std::optional<std::size_t> tier{};   ///< Into `Requirements::tiers`.
};

[[nodiscard]] constexpr const char* to_string(GraphicsApi api) {
  return api == GraphicsApi::vulkan ? "vulkan" : "gles";
}

namespace detail {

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

[[nodiscard]] inline std::string gaps_text(const std::vector<ProfileGap>& gaps) {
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

  void require_version(Version needed) {
    const Version reported = device.identity.api_version;
    if (reported < needed) {
      lacks.push_back(text({"Vulkan ", needed, " (has ", reported, ")"}));
    } else if (system_version < needed.without_patch()) {
      lacks.push_back(text({"Vulkan ", needed, " (has ", reported, ", of which the system supports ",
                            system_version == Version{} ? "none" : to_string(system_version), ")"}));
    }
  }

  void apply_rules(const Requirements& needs, const SystemFacts& system) {
    for (const DriverRule* rule : rules_for(needs, system)) {
      const std::optional<bool> match = matches_device(*rule, device.identity);
      if (!match) caveats.push_back(text({"the report does not show whether this applies: ", rule->reason}));
      if (!match.value_or(false)) continue;
      if (rule->effect == RuleEffect::deny) lacks.push_back(text({"an accepted driver (", rule->reason, ")"}));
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
        caveats.insert(caveats.end(), trial.caveats.begin(), trial.caveats.end());
        return tier;
      }
      all_lacks = std::move(trial.lacks);  // What the least demanding tier lacks says the most.
    }
    lacks.insert(lacks.end(), all_lacks.begin(), all_lacks.end());
    return std::nullopt;
  }
};

}  // namespace detail

/// The first stage. `GraphicsApi::vulkan` here means only that Vulkan may be tried.
[[nodiscard]] inline Verdict judge_system(const Requirements& needs, const SystemFacts& system) {
  Verdict verdict;
  if (system.android_before(needs.android_api_level)) {
    verdict.reasons.push_back(detail::text(
        {"Android API level ", needs.android_api_level, " is needed, but this is ", *system.android_api_level}));
  }
  for (const DriverRule* rule : detail::rules_for(needs, system)) {
    // Whether an earlier rule allows this device is not known until the driver has been asked.
    if (rule->effect == RuleEffect::allow) break;
    if (detail::concerns_device(*rule)) continue;
    verdict.reasons.emplace_back(rule->reason.empty() ? "a rule denies this system" : rule->reason);
    break;
  }
  if (!verdict.reasons.empty()) verdict.api = GraphicsApi::gles;
  return verdict;
}

/// Both the system's stage and the driver's, for a device that need not be at hand. A saved report that is silent on
/// part of a profile gets Vulkan, with a caveat.
[[nodiscard]] inline Verdict judge_device(const Capabilities& device, const Requirements& needs,
                                          const SystemFacts& system) {
  Verdict verdict = judge_system(needs, system);
  if (verdict.api == GraphicsApi::gles) return verdict;

  const Version reported = device.identity.api_version;
  detail::DeviceJudge judge{device, negotiate_version({reported, reported, reported, system.android_api_level}), false};
  judge.require_version(needs.min_version);
  judge.apply_rules(needs, system);
  if (const Profile* base = detail::base_profile(needs, system)) judge.require_profile(*base);
  verdict.tier = judge.require_tier(needs.tiers, [](const auto&...) {});

  verdict.stage = VerdictStage::driver;
  verdict.caveats = std::move(judge.caveats);
  const std::string_view name = device.identity.name.empty() ? std::string_view{"the GPU"} : device.identity.name;
  for (const std::string& lack : judge.lacks) detail::add_once(verdict.reasons, detail::text({name, " lacks ", lack}));
  if (!verdict.reasons.empty()) {
    verdict.api = GraphicsApi::gles;
    verdict.tier.reset();
  }
  return verdict;
}

}  // namespace vkeel
