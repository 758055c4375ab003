// The events of a `Trace`, for the GPU's timers and for saving it.
#pragma once

#include "../trace.hpp"

namespace vkeel::detail {

struct TraceEvents {
  static void add(Trace& trace, const Trace::Event& event) { trace.add(event); }
  [[nodiscard]] static auto of(const Trace& trace) { return trace.events(); }
};

}  // namespace vkeel::detail
