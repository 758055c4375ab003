// Reading the facts of the system that the program really runs on.
#pragma once

#include "../core/system_facts.hpp"

namespace vkeel {

/// On Android the API level, the system properties and the build; elsewhere at most the kernel's release.
/// It makes no Vulkan call.
[[nodiscard]] SystemFacts read_system_facts();

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/system.ipp"
#endif
