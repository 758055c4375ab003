// The log sink that vkeel uses unless the application sets its own.
#pragma once

#include "../core/log.hpp"

namespace vkeel {

/// Writes warnings and errors to standard error. On Android, writes those and `info` messages to logcat with the tag
/// "vkeel", and splits a message that is too long for one entry.
void default_log(const LogMessage& message);

}  // namespace vkeel

#ifndef VKEEL_SEPARATE_COMPILATION
#include "detail/default_log.ipp"
#endif
