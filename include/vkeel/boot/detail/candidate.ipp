#pragma once

#include <bit>

#include "../../core/detail/begin.ipp"
#include "../../core/detail/raw.hpp"
#include "../../support/detail/feature_chain.hpp"
#include "../../support/detail/resolver.hpp"
#include "../candidate.hpp"

namespace vkeel {

VKEEL_INLINE Features supported_features(const Instance& instance, const Candidate& gpu, const Features& wanted) {
  detail::FeatureChain chain{gpu.api_version};
  detail::Resolver resolver{gpu.api_version, gpu.extensions, instance.enabled().instance_extensions};
  Features provided;
  for (const Feature feature : wanted) {
    if (!resolver.provider_of(feature).empty()) continue;
    chain.include(feature);
    provided.add(feature);
  }

  const Dispatcher& table = instance.dispatch();
  VkPhysicalDeviceFeatures2* head = chain.link();
  if (gpu.api_version >= Version{1, 1}) {
    table.vkGetPhysicalDeviceFeatures2(detail::raw(gpu.handle), head);
  } else if (instance.enabled().has_extension(detail::properties2_extension)) {
    table.vkGetPhysicalDeviceFeatures2KHR(detail::raw(gpu.handle), head);
  } else {
    table.vkGetPhysicalDeviceFeatures(detail::raw(gpu.handle), &head->features);
  }

  const Features reported = chain.features();
  Features supported;
  for (const Feature feature : provided) {
    if (reported.has(feature) || detail::spell(feature, gpu.api_version).stand_in != nullptr) supported.add(feature);
  }
  return supported;
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
