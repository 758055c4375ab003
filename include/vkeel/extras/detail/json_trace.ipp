#pragma once

#include <chrono>
#include <cstddef>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "../../debug/detail/trace_events.hpp"
#include "../../platform/detail/files.hpp"
#include "../json_trace.hpp"

namespace vkeel {

namespace detail {

[[nodiscard]] inline std::string trace_json(const Trace& trace) {
  const auto microseconds = [](Duration time) { return std::chrono::duration<double, std::micro>{time}.count(); };
  nlohmann::json events = nlohmann::json::array();
  std::map<std::uintptr_t, std::size_t> tracks;
  for (const auto& event : TraceEvents::of(trace)) {
    const auto [track, is_new] = tracks.try_emplace(event.track, tracks.size() + 1);
    if (is_new) {
      const std::string name = event.track == 0 ? "GPU" : "CPU thread " + std::to_string(track->second);
      events.push_back(
          {{"ph", "M"}, {"name", "thread_name"}, {"pid", 1}, {"tid", track->second}, {"args", {{"name", name}}}});
    }
    events.push_back({{"ph", "X"},
                      {"name", event.name.text()},
                      {"pid", 1},
                      {"tid", track->second},
                      {"ts", microseconds(event.start.time_since_epoch())},
                      {"dur", microseconds(event.duration)}});
  }
  return nlohmann::json{{"traceEvents", std::move(events)}}.dump(-1, ' ', false,
                                                                 nlohmann::json::error_handler_t::replace) +
         '\n';
}

}  // namespace detail

inline Result<> save_trace(const Trace& trace, const std::string& path) {
  return detail::replace_file(path, {detail::trace_json(trace)});
}

}  // namespace vkeel
