#pragma once

#include "../queue.hpp"
#include "begin.ipp"
#include "on_queue.hpp"

namespace vkeel {

VKEEL_INLINE Queue::operator bool() const { return static_cast<bool>(handle); }

}  // namespace vkeel

#include "end.ipp"
