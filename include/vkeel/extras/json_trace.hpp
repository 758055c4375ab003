// Saves a trace in the Trace Event format, which ui.perfetto.dev opens. It needs nlohmann/json 3.11.
#pragma once

#include <string>

#include "../core/result.hpp"
#include "../debug/trace.hpp"

namespace vkeel {

/// Writes the trace in the Trace Event format, which ui.perfetto.dev reads. Timestamps are microseconds on the steady
/// clock. `path` is UTF-8.
[[nodiscard]] Result<> save_trace(const Trace& trace, const std::string& path);

}  // namespace vkeel

#include "detail/json_trace.ipp"
