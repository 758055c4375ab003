// Reads a manifest and its traces. Mistakes throw `std::runtime_error`, naming the file and the place.
#pragma once

// Once it has inlined them, GCC warns of the library's calls to strncpy although this is a system header.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wstringop-truncation"
#endif
#define CSV_IO_NO_THREAD
#include <libfccp/csv.h>
#pragma GCC diagnostic pop

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <vkeel/core/detail/strings.hpp>
#include <vkeel/extras/detail/json_parsing.hpp>
#include <vkeel/extras/json_input.hpp>

#include "../common/files.hpp"
#include "metrics.hpp"

namespace pace {

/// Half-way cases go to the even neighbour, as in the reference model.
inline Duration from_ms(double milliseconds) { return Duration{std::llrint(milliseconds * 1e6)}; }

inline std::string contents_of(const std::string& path) {
  std::string bytes = tools::contents_of(path, vkeel::largest_json);
  if (bytes.find('\0') != std::string::npos) throw std::runtime_error{path + " is UTF-16 or binary; save it as UTF-8"};
  return bytes;
}

/// Spreadsheets in many languages save semicolons or tabs between cells, and commas within numbers.
inline std::string with_plain_commas(std::string table) {
  if (table.find('\n') == std::string::npos) std::ranges::replace(table, '\r', '\n');
  const std::string_view header = std::string_view{table}.substr(0, table.find('\n', table.find_first_not_of("\r\n")));
  const auto count = [&](char each) { return std::ranges::count(header, each); };
  if (const char separator = std::ranges::max({',', ';', '\t'}, {}, count); separator != ',') {
    std::ranges::replace(table, ',', '.');
    std::ranges::replace(table, separator, ',');
  }
  return table.replace(0, header.size(), CLI::detail::to_lower(std::string{header}));
}

inline std::vector<Work> read_work(const std::string& path) {
  const std::string bytes = with_plain_commas(contents_of(path));
  using Reader = io::CSVReader<2, io::trim_chars<' ', '\t'>, io::double_quote_escape<',', '"'>, io::throw_on_overflow,
                               io::empty_line_comment>;
  Reader csv{path, bytes.data(), bytes.data() + bytes.size()};
  try {
    csv.read_header(io::ignore_extra_column, "cpu_ms", "gpu_ms");
  } catch (const io::error::missing_column_in_header&) {
    throw std::runtime_error{path +
                             ": the first line must name cpu_ms and gpu_ms, with commas, semicolons or tabs between"};
  }
  const auto duration = [&](const std::string& cell) {
    double value = -1;
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
    if (error == std::errc{} && end == cell.data() + cell.size() && value >= 0 && value <= 10'000)
      return from_ms(value);
    throw std::runtime_error{
        vkeel::detail::text({path, ", line ", csv.get_file_line(), ": ", vkeel::detail::in_quotes(cell),
                             " is not a number of milliseconds from 0 to 10000"})};
  };
  std::vector<Work> work;
  for (std::string cpu, gpu; csv.read_row(cpu, gpu);) {
    if (!cpu.empty() || !gpu.empty()) work.push_back({duration(cpu), duration(gpu)});
  }
  if (work.size() < fewest_frames)
    throw std::runtime_error{path + " needs at least 310 frames: the first 300 are warm-up"};
  return work;
}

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
    vkeel::Result<vkeel::detail::Json> parsed = vkeel::detail::parse_json(contents_of(path_), path_, nullptr);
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
    return read_work((std::filesystem::path{path_}.parent_path() / (name + ".csv")).string());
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
