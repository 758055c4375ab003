// Reads the facts of the operating system that the program runs on.
#pragma once

#include <cstdint>

#include "../core/system_facts.hpp"

namespace vkeel {

/// Returns the API level, the system properties and the build fingerprint on Android. On other systems, returns at most
/// the kernel release. This function makes no Vulkan call.
[[nodiscard]] SystemFacts read_system_facts();

/// Returns the id of the calling thread, for `HintOptions::threads`. Returns 0 on systems other than Android and Linux.
[[nodiscard]] std::int32_t this_thread_id();

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/system.ipp"
#endif
