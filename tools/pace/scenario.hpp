// What a clocked manifest describes: a phone whose clocks scale, and a period of play. See scenario_reader.hpp.
#pragma once

#include <array>
#include <cstdint>

#include "display.hpp"

namespace pace {

using Megahertz = std::int64_t;

struct ProcessorSpec {
  std::vector<Megahertz> clocks;  ///< Ascending.
  double watts = 0;               ///< While busy at the top clock.
};

struct GpuStep {
  std::int64_t down = 0;  ///< These two are in percent busy.
  std::int64_t up = 0;
  std::int64_t polls = 0;
};

struct HintSpec {
  double over = 0;
  double under = 0;
  double rise = 0;
  std::int64_t max_floor = 0;
  Megahertz gpu_boost = 0;
};

struct HeatSpec {
  double other_watts = 0;
  double degrees_per_watt = 0;
  double time_constant_s = 1;
  double throttle_at = 0;
  double severe_at = 0;
  double hysteresis = 0;
  Duration poll{};
  std::int64_t step_percent = 0;
  std::int64_t least_percent = 0;
};

struct Device {
  ProcessorSpec cpu;
  double cpu_margin = 1;
  ProcessorSpec gpu;
  Duration gpu_poll{};
  std::vector<GpuStep> gpu_steps;  ///< One for each clock, or none for the on-demand governor.
  std::optional<HintSpec> hints;
  HeatSpec heat;
};

struct Scene {
  Duration from{};
  double cpu = 1;  ///< Factors on the trace.
  double gpu = 1;
};

struct Scenario {
  Trace trace;  ///< Its work is that at the top clocks, and repeats.
  Device device;
  Duration length{};
  std::vector<Scene> scenes;  ///< In order, and the first is from 0.
  Duration repeat = Duration::max();
  double ambient = 25;
  double first_skin = 25;
  double pixel_share = 0;
  double min_scale = 1;
  std::uint64_t hiccups_per_1000 = 0;
  std::uint64_t lost_per_1000 = 0;
  std::size_t record_batch = 1;
};

}  // namespace pace
