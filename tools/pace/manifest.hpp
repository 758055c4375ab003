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
  if (work.size() < warm_up + 10)
    throw std::runtime_error{path + " needs at least 310 frames: the first 300 are warm-up"};
  return work;
}

inline Trace read_trace(const vkeel::detail::Node& entry) {
  using vkeel::detail::Node;
  const auto number = [](const Node& node, int low, int high) {
    const std::string range = vkeel::detail::text({"a number from ", low, " to ", high});
    return node.expect(node->is_number() && *node >= low && *node <= high, range.c_str()) ? node->get<double>() : high;
  };
  const auto require = [&](const char* key, const auto& visit) {
    if (!entry.with(key, visit)) entry.fail({"\"", key, "\" is missing"});
  };
  Trace trace;
  require("name", [&](const Node& node) { trace.name = node.string(); });
  require("target_fps", [&](const Node& node) { trace.target_fps = number(node, 1, 1000); });
  require("latch_ms", [&](const Node& node) { trace.latch = from_ms(number(node, 0, 50)); });
  require("refresh", [&](const Node& list) {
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

/// Each trace is NAME.csv beside the manifest.
inline std::vector<Trace> read_manifest(const std::string& path) {
  const vkeel::Result<vkeel::detail::Json> document = vkeel::detail::parse_json(contents_of(path), path, nullptr);
  if (!document) throw std::runtime_error{document.error().message()};
  std::string mistake;
  const vkeel::detail::Node root{*document, mistake};
  std::vector<Trace> traces;
  const auto read_all = [&](const auto& list) {
    list.each_element([&](const auto& entry) { traces.push_back(read_trace(entry)); });
  };
  if (!root.with("traces", read_all)) root.fail({"\"traces\" is missing"});
  if (traces.empty()) root.fail({"it lists no trace"});
  if (!mistake.empty()) throw std::runtime_error{path + ": " + mistake};
  for (Trace& trace : traces)
    trace.work = read_work((std::filesystem::path{path}.parent_path() / (trace.name + ".csv")).string());
  return traces;
}

}  // namespace pace
