#pragma once

#include "../../core/detail/begin.ipp"
#include "../trace.hpp"

namespace vkeel {

VKEEL_INLINE std::span<const TraceEvent> Trace::events() const {
  return {events_.data(), static_cast<std::size_t>(added_ - dropped())};
}

VKEEL_INLINE std::uint64_t Trace::dropped() const { return added_ > events_.size() ? added_ - events_.size() : 0; }

VKEEL_INLINE void Trace::clear() { added_ = 0; }

}  // namespace vkeel

#include "../../core/detail/end.ipp"
