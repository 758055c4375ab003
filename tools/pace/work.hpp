// Reads each frame's work from a CSV file. Mistakes throw `std::runtime_error`, naming the file and the place.
//
// The file is UTF-8, or UTF-16 with a byte order mark. Commas, semicolons or tabs separate its cells, and column names
// may be in any case.
//
//   Format          CPU time                                GPU time
//   vkeel           cpu_ms                                  gpu_ms
//   PresentMon 2.3  MsCPUBusy                               MsGPUBusy
//   PresentMon 2.0  CPUBusy                                 GPUBusy
//   PresentMon 1    msBetweenPresents minus msInPresentAPI  msGPUActive
//
// From a capture, the reader takes the program with the most frames, and names it on standard error. It prefers any
// program with 310 frames to the compositor, dwm.exe. It omits a second window's frames, generated frames, frames
// without a time, and pauses of over 10 s.
#pragma once

#include <charconv>
#include <cmath>
#include <iostream>
#include <map>
#include <optional>
#include <vkeel/extras/detail/json_parsing.hpp>

#include "../common/csv_table.hpp"
#include "../common/files.hpp"
#include "metrics.hpp"

namespace pace {

/// Half-way cases go to the even neighbour, as in the reference model.
inline Duration from_ms(double milliseconds) { return Duration{std::llrint(milliseconds * 1e6)}; }

/// Reads the columns cpu_ms and gpu_ms, or a capture of PresentMon.
class WorkReader {
 public:
  explicit WorkReader(const std::string& path)
      : path_(path), table_(tools::contents_of(path, tools::largest_table), path, names_time, expected) {
    for (const Cells& layout : layouts()) {
      times_ = table_.columns(layout);
      is_capture_ = &layout != layouts().data();
      if (times_.size() == layout.size()) return;
    }
    table_.fail(expected);
  }

  [[nodiscard]] std::vector<Work> read() const {
    std::vector<Work> work = is_capture_ ? read_capture() : read_trace();
    if (work.size() < fewest_frames)
      throw std::runtime_error{path_ + " needs at least 310 frames: the first 300 are warm-up"};
    return work;
  }

 private:
  using Cells = tools::CsvTable::Cells;
  using Rows = std::vector<std::pair<std::size_t, Work>>;
  using Swapchains = std::map<std::string, Rows>;

  static constexpr double longest_ms = 10'000;
  static constexpr const char* expected =
      "the header must name cpu_ms and gpu_ms, with commas, semicolons or tabs between. A capture of PresentMon needs "
      "MsCPUBusy and MsGPUBusy, CPUBusy and GPUBusy, or msBetweenPresents, msInPresentAPI and msGPUActive";

  /// The CPU's time, the GPU's, and what to take off the CPU's. After vkeel's own come PresentMon 2.3, 2.0 and 1.
  static const std::vector<Cells>& layouts() {
    static const std::vector<Cells> all{{"cpu_ms", "gpu_ms"},
                                        {"MsCPUBusy", "MsGPUBusy"},
                                        {"CPUBusy", "GPUBusy"},
                                        {"msBetweenPresents", "msGPUActive", "msInPresentAPI"}};
    return all;
  }

  static bool names_time(const std::string& cell) {
    return std::ranges::any_of(
        layouts(), [&](const Cells& layout) { return tools::plain_name(layout[0]) == tools::plain_name(cell); });
  }

  /// Nothing where a capture has no time, or a pause.
  [[nodiscard]] std::optional<Duration> time_in(std::size_t row, std::string cell) const {
    if (is_capture_ && (cell.empty() || cell == "NA")) return std::nullopt;
    // Spreadsheets that part cells with semicolons or tabs may write decimal commas.
    if (table_.separator() != ',') std::ranges::replace(cell, ',', '.');
    double value = -1;
    const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
    const bool is_number = error == std::errc{} && end == cell.data() + cell.size() && std::isfinite(value);
    if (is_number && value >= 0 && value <= longest_ms) return from_ms(value);
    if (is_number && is_capture_) return std::nullopt;
    throw std::runtime_error{vkeel::detail::text({path_, ", line ", row + 1, ": ", vkeel::detail::in_quotes(cell),
                                                  " is not a number of milliseconds from 0 to 10000"})};
  }

  [[nodiscard]] std::optional<Work> work_in(std::size_t row, const Cells& cells) const {
    if (cells[times_[0]].empty() && cells[times_[1]].empty()) return std::nullopt;
    const auto cpu = time_in(row, cells[times_[0]]);
    const auto gpu = time_in(row, cells[times_[1]]);
    const auto waiting = times_.size() > 2 ? time_in(row, cells[times_[2]]) : Duration{0};
    if (!cpu || !gpu || !waiting) return std::nullopt;
    return Work{std::max(*cpu - *waiting, Duration{0}), *gpu};
  }

  [[nodiscard]] std::vector<Work> read_trace() const {
    std::vector<Work> frames;
    table_.each_row([&](std::size_t row, const Cells& cells) {
      if (const auto work = work_in(row, cells)) frames.push_back(*work);
    });
    return frames;
  }

  /// Those of the busiest swapchain, and of any that came before or after it. One beside it is another window.
  static std::vector<Work> frames_of(const Swapchains& swapchains) {
    const Rows& busiest =
        std::ranges::max_element(swapchains, {}, [](const auto& each) { return each.second.size(); })->second;
    Rows all = busiest;
    for (const auto& [address, rows] : swapchains) {
      if (rows.back().first < busiest.front().first || rows.front().first > busiest.back().first)
        all.insert(all.end(), rows.begin(), rows.end());
    }
    std::ranges::sort(all, {}, &Rows::value_type::first);
    std::vector<Work> frames;
    frames.reserve(all.size());
    for (const auto& [row, work] : all) frames.push_back(work);
    return frames;
  }

  [[nodiscard]] std::vector<Work> read_capture() const {
    const auto program = table_.columns({"Application"});
    const auto swapchain = table_.columns({"ProcessID", "SwapChainAddress"});
    const auto frame_type = table_.columns({"FrameType"});
    std::map<std::string, Swapchains> programs;
    std::size_t rows = 0;
    table_.each_row([&](std::size_t row, const Cells& cells) {
      ++rows;
      if (!frame_type.empty() && cells[frame_type[0]] != "Application") return;  // A driver generated the frame.
      std::string address;
      for (const std::size_t column : swapchain) address += cells[column] + ' ';
      if (const auto work = work_in(row, cells))
        programs[program.empty() ? "one program" : cells[program[0]]][address].emplace_back(row, *work);
    });
    std::string chosen = "any program";
    std::vector<Work> most;
    // The compositor of Windows presents at every refresh, which can be more often than the game.
    const auto rank = [](const std::string& name, const std::vector<Work>& frames) {
      return std::pair{name != "dwm.exe" && frames.size() >= fewest_frames, frames.size()};
    };
    for (const auto& [name, swapchains] : programs) {
      std::vector<Work> frames = frames_of(swapchains);
      if (rank(name, frames) <= rank(chosen, most)) continue;
      chosen = name;
      most = std::move(frames);
    }
    std::cerr << vkeel::detail::printable(vkeel::detail::text(
                     {"vkeel-pace: ", path_, ": using ", most.size(), " frames of ", chosen, ", from ", rows, " rows"}))
              << '\n';
    return most;
  }

  std::string path_;
  tools::CsvTable table_;
  std::vector<std::size_t> times_;
  bool is_capture_ = false;
};

}  // namespace pace
