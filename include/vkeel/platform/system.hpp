// Reading the facts of the system that the program really runs on.
#pragma once

#include <cstdint>

#include "../core/system_facts.hpp"

namespace vkeel {

/// On Android the API level, the system properties and the build; elsewhere at most the kernel's release.
/// It makes no Vulkan call.
[[nodiscard]] SystemFacts read_system_facts();

/// That of the calling thread, for `HintOptions::threads`. It is 0 on systems other than Android and Linux.
[[nodiscard]] std::int32_t this_thread_id();

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/system.ipp"
#endif
