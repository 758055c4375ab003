// Reads a manifest and its traces. Mistakes throw `std::runtime_error`, naming the file and the place.
#pragma once

#include <cmath>
#include <filesystem>
#include <vkeel/core/detail/strings.hpp>
#include <vkeel/extras/detail/json_parsing.hpp>

#include "../common/files.hpp"
#include "work.hpp"

namespace pace {

using vkeel::detail::Node;

inline double number(const Node& node, int low, int high) {
  const std::string range = vkeel::detail::text({"a number from ", low, " to ", high});
  return node.expect(node->is_number() && *node >= low && *node <= high, range.c_str()) ? node->get<double>() : high;
}

template <class Visit>
void require(const Node& entry, const char* key, const Visit& visit) {
  if (!entry.with(key, visit)) entry.fail({"\"", key, "\" is missing"});
}

inline double number(const Node& entry, const char* key, int low, int high) {
  double value = high;
  require(entry, key, [&](const Node& node) { value = number(node, low, high); });
  return value;
}

/// All but its work.
inline Trace read_trace(const Node& entry) {
  Trace trace;
  require(entry, "name", [&](const Node& node) { trace.name = node.string(); });
  trace.target_fps = number(entry, "target_fps", 1, 1000);
  trace.latch = from_ms(number(entry, "latch_ms", 0, 50));
  require(entry, "refresh", [&](const Node& list) {
    list.each_element([&](const Node& pair) {
      if (!pair.expect(pair->is_array() && pair->size() == 2, "[from_ms, hz]")) return;
      trace.rates.push_back({Time{from_ms(number({pair, "0", pair->at(0)}, 0, 1'000'000'000))},
                             Duration{std::llrint(1e9 / number({pair, "1", pair->at(1)}, 10, 500))}});
    });
    std::ranges::sort(trace.rates, {}, &Trace::Rate::from);
    const auto clash = [](const Trace::Rate& a, const Trace::Rate& b) {
      return a.from == b.from && a.period != b.period;
    };
    if (std::ranges::adjacent_find(trace.rates, clash) != trace.rates.end()) list.fail({"two rates start at one time"});
    if (trace.rates.empty() || trace.rates[0].from != Time{}) list.fail({"the first rate must be from 0 ms"});
  });
  return trace;
}

class Manifest {
 public:
  explicit Manifest(std::string path) : path_(std::move(path)) {
    vkeel::Result<vkeel::detail::Json> parsed =
        vkeel::detail::parse_json(tools::contents_of(path_, vkeel::detail::largest_json), path_, nullptr);
    if (!parsed) throw std::runtime_error{parsed.error().message()};
    document_ = std::move(*parsed);
  }

  [[nodiscard]] bool has(const char* key) const { return document_.contains(key); }

  /// Calls `visit(root, entry)` for each entry of the list, which must have some.
  template <class Visit>
  void each(const char* key, const Visit& visit) const {
    std::string mistake;
    const Node root{document_, mistake};
    require(root, key, [&](const Node& list) {
      list.each_element([&](const Node& entry) { visit(root, entry); });
      if (list->empty()) list.fail({"there are no ", key});
    });
    if (!mistake.empty()) throw std::runtime_error{path_ + ": " + mistake};
  }

  /// It is NAME.csv beside the manifest.
  [[nodiscard]] std::vector<Work> work(const std::string& name) const {
    return WorkReader{(std::filesystem::path{path_}.parent_path() / (name + ".csv")).string()}.read();
  }

 private:
  std::string path_;
  vkeel::detail::Json document_;
};

inline std::vector<Trace> read_traces(const Manifest& manifest) {
  std::vector<Trace> traces;
  manifest.each("traces", [&](const Node& /*root*/, const Node& entry) { traces.push_back(read_trace(entry)); });
  for (Trace& trace : traces) trace.work = manifest.work(trace.name);
  return traces;
}

}  // namespace pace
