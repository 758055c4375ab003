#pragma once

#include "../enabled.hpp"
#include "begin.ipp"
#include "own_features.hpp"
#include "strings.hpp"

namespace vkeel {

VKEEL_INLINE bool Enabled::has_layer(std::string_view name) const { return detail::contains(layers, name); }

VKEEL_INLINE bool Enabled::has_extension(std::string_view name) const {
  return detail::contains(device_extensions, name) || detail::contains(instance_extensions, name);
}

VKEEL_INLINE bool Enabled::has_feature(Feature feature) const { return features.has(feature); }

VKEEL_INLINE bool Enabled::has_group(std::string_view name) const { return detail::contains(groups, name); }

VKEEL_INLINE bool Enabled::has_profile(std::string_view name) const { return detail::contains(profiles, name); }

}  // namespace vkeel

#include "end.ipp"
