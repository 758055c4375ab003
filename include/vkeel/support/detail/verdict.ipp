#pragma once

#include <string_view>
#include <utility>

#include "../../core/detail/begin.ipp"
#include "../../core/detail/strings.hpp"
#include "../verdict.hpp"
#include "device_judge.hpp"
#include "refusing.hpp"

namespace vkeel {

VKEEL_INLINE Verdict judge_system(const Requirements& needs, const SystemFacts& system) {
  Verdict verdict;
  std::vector<Reason> reasons = detail::system_lacks(needs, system);
  if (reasons.empty()) return verdict;
  verdict.api = GraphicsApi::gles;
  verdict.reasons = detail::words_of(reasons);
  verdict.refusal = {ErrorCode::ruled_out, VK_SUCCESS, std::move(reasons)};
  return verdict;
}

VKEEL_INLINE Verdict judge_device(const Capabilities& device, const Requirements& needs, const SystemFacts& system) {
  Verdict verdict = judge_system(needs, system);
  if (verdict.api == GraphicsApi::gles) return verdict;

  const Version reported = device.identity.api_version;
  detail::DeviceJudge judge{device, negotiate_version({reported, reported, reported, system.android_api_level}), false};
  judge.require_version(needs.min_version);
  judge.apply_rules(needs, system);
  if (const Profile* base = detail::base_profile(needs, system)) judge.require_profile(*base);
  verdict.tier = judge.require_tier(needs.tiers, [](const auto&...) {});

  verdict.stage = VerdictStage::driver;
  verdict.caveats = detail::words_of(judge.caveats);
  verdict.doubts = std::move(judge.caveats);
  if (judge.lacks.empty()) return verdict;
  const std::string_view name = device.identity.name.empty() ? std::string_view{"the GPU"} : device.identity.name;
  detail::attribute(judge.lacks, name, 0);
  verdict.api = GraphicsApi::gles;
  verdict.tier.reset();
  verdict.reasons = detail::words_of(judge.lacks);
  verdict.refusal = {ErrorCode::no_suitable_device, VK_SUCCESS, std::move(judge.lacks), {device.identity}};
  return verdict;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
