#pragma once

#include <utility>

#include "../../core/detail/begin.ipp"
#include "../verdict.hpp"
#include "device_judge.hpp"
#include "refusing.hpp"

namespace vkeel {

namespace detail {

[[nodiscard]] inline Verdict gles_verdict(VerdictStage stage, const Refusal& refusal) {
  return {.api = GraphicsApi::gles, .stage = stage, .reasons = words_of(refusal.reasons), .refusal = refusal};
}

}  // namespace detail

VKEEL_INLINE Verdict judge_device(const Capabilities& device, const Requirements& needs, const SystemFacts& system) {
  if (const std::vector<Reason> lacks = detail::system_lacks(needs, system); !lacks.empty())
    return detail::gles_verdict(VerdictStage::system, {ErrorCode::ruled_out, VK_SUCCESS, lacks});

  const Version reported = device.identity.api_version;
  const Version usable = negotiate_version({reported, reported, reported, system.android_api_level});
  detail::Judgement found = detail::judge_requirements({device, usable, usable}, needs, system);
  Verdict verdict{.stage = VerdictStage::driver, .tier = found.tier};
  if (!found.lacks.empty()) {
    detail::attribute(found.lacks, device.identity.name.empty() ? "the GPU" : device.identity.name, 0);
    verdict = detail::gles_verdict(VerdictStage::driver,
                                   {ErrorCode::no_suitable_device, VK_SUCCESS, found.lacks, {device.identity}});
  }
  verdict.doubts = std::move(found.doubts);
  return verdict;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
