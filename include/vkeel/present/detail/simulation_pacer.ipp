#pragma once

#include "../../core/detail/begin.ipp"
#include "../simulation_pacer.hpp"
#include "tick_channel.hpp"

namespace vkeel {

VKEEL_INLINE Tick SimulationPacer::begin() { return channel_->begin(); }

VKEEL_INLINE Tick SimulationPacer::end(const Tick& tick) { return channel_->end(tick); }

}  // namespace vkeel

#include "../../core/detail/end.ipp"
