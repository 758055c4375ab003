#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "../../core/detail/begin.ipp"
#include "../registry.hpp"
#include "provider_table.hpp"
#include "providers.hpp"

namespace vkeel {

VKEEL_INLINE std::string to_string(Feature feature) {
  const std::string all = detail::feature_text(feature.structure(), &detail::FeatureRow::members);
  std::string_view members = all;
  for (std::uint32_t i = 0; i < feature.index(); ++i) detail::take(members, ',');
  if (!members.empty()) return std::string{detail::take(members, ',')};
  return detail::text({"member ", feature.index(), " of the struct with sType ", feature.structure()});
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
