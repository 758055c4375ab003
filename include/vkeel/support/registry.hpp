// What a feature is called.
#pragma once

#include <string>

#include "../core/enabled.hpp"
#include "../core/version.hpp"

namespace vkeel {

/// The member's name, such as "samplerAnisotropy".
[[nodiscard]] std::string to_string(Feature feature);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/registry.ipp"
#endif
