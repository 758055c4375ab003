#pragma once

#include "../queue.hpp"
#include "on_queue.hpp"

// Last.
#include "begin.ipp"

namespace vkeel {

VKEEL_INLINE Queue::operator bool() const { return static_cast<bool>(handle); }

}  // namespace vkeel

#include "end.ipp"
