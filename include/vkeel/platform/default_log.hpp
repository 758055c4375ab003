// Where messages go unless the application gives a sink of its own.
#pragma once

#include "../core/log.hpp"

namespace vkeel {

/// Writes warnings and errors to standard error; on Android, those and information to logcat under the tag "vkeel",
/// in several entries if logcat would cut one.
void default_log(const LogMessage& message);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/default_log.ipp"
#endif
