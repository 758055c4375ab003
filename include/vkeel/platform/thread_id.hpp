// The number by which Android knows a thread.
#pragma once

#include <cstdint>

namespace vkeel {

/// That of the calling thread, for `HintOptions::threads`. It is 0 on systems other than Android and Linux.
[[nodiscard]] std::int32_t this_thread_id();

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/thread_id.ipp"
#endif
