// A version as text.
#pragma once

#include <vulkan/vulkan_core.h>

#include <string>

#include "version.hpp"

namespace vkeel {

/// "1.3", or "1.3.128" when there is a patch number.
[[nodiscard]] std::string to_string(Version version);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/text.ipp"
#endif
