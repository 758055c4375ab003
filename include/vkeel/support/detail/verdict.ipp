#pragma once

#include <string_view>
#include <utility>

#include "../../core/detail/strings.hpp"
#include "../verdict.hpp"
#include "device_judge.hpp"

// Last.
#include "../../core/detail/begin.ipp"

namespace vkeel {

VKEEL_COLD VKEEL_INLINE Verdict judge_system(const Requirements& needs, const SystemFacts& system) {
  Verdict verdict;
  if (system.android_before(needs.android_api_level)) {
    verdict.reasons.push_back(detail::text(
        {"Android API level ", needs.android_api_level, " is needed, but this is ", *system.android_api_level}));
  }
  for (const DriverRule* rule : detail::rules_for(needs, system)) {
    // Whether an earlier rule allows this device is not known until the driver has been asked.
    if (rule->effect == RuleEffect::allow) break;
    if (detail::concerns_device(*rule)) continue;
    detail::append(verdict.reasons, rule->reason.empty() ? "a rule denies this system" : rule->reason);
    break;
  }
  if (!verdict.reasons.empty()) verdict.api = GraphicsApi::gles;
  return verdict;
}

VKEEL_COLD VKEEL_INLINE Verdict judge_device(const Capabilities& device, const Requirements& needs,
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

#include "../../core/detail/end.ipp"
