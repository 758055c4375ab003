#pragma once

#include "../thread_id.hpp"

#if defined(__linux__)
#include <sys/syscall.h>
#include <unistd.h>
#endif

#include "../../core/detail/begin.ipp"

namespace vkeel {

VKEEL_INLINE std::int32_t this_thread_id() {
#if defined(__linux__)
  return static_cast<std::int32_t>(::syscall(SYS_gettid));
#else
  return 0;
#endif
}

}  // namespace vkeel

#include "../../core/detail/end.ipp"
