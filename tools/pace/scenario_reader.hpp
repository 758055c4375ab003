// Reads the devices and scenarios of a clocked manifest.
//
// The manifest has `devices`, an object keyed by name, and `scenarios`, a list. A scenario has the members of a trace's
// entry (see docs/pacing-model.md) and those below. It runs for 310 frames to 4 hours.
//
// A scenario:
//   device            The name of a device.
//   trace             The name of the CSV file, without ".csv". Its work is at the top clocks, and repeats.
//   seconds           The length of the run.
//   scenes            A list of [from_s, CPU factor, GPU factor]. One must start at 0.
// A scenario's optional members:
//   repeat_s          The period after which the scenes repeat.
//   hints             Whether the device's hint session exists. The default is false.
//   ambient_c         The ambient temperature. The default is 25.
//   start_c           The initial skin temperature. The default is ambient_c.
//   min_scale         The lowest fraction of the pixels. The default is 1.
//   pixel_share       The fraction of the GPU's work that scales with the pixels. The default is 0.
//   hiccups_per_1000  How often the compositor skips a latch.
//   lost_per_1000     How often a frame's timing record is lost.
//   record_batch      How many timing records arrive together. The default is 1.
// A device:
//   cpu               mhz (a rising list), margin and watts.
//   gpu               mhz, watts, poll_ms (a multiple of 4), and optionally steps: a [down, up, polls] for each clock.
//   hints             Optional: over, under, rise, max_floor and gpu_mhz.
//   heat              other_watts, c_per_watt, tau_s, throttle_c, severe_c, hysteresis_c, poll_s, step_pct and
//                     min_cap_pct.
#pragma once

#include "manifest.hpp"
#include "scenario.hpp"

namespace pace {

inline std::int64_t whole(const Node& node, int low, int high) {
  const double value = number(node, low, high);
  return node.expect(value == std::floor(value), "a whole number") ? std::llrint(value) : high;
}

inline std::int64_t whole(const Node& entry, const char* key, int low, int high) {
  std::int64_t value = high;
  require(entry, key, [&](const Node& node) { value = whole(node, low, high); });
  return value;
}

inline double number_or(double value, const Node& entry, const char* key, int low, int high) {
  entry.with(key, [&](const Node& node) { value = number(node, low, high); });
  return value;
}

/// Calls `visit` with the three members of each element.
template <class Visit>
void each_triple(const Node& list, const char* form, const Visit& visit) {
  list.each_element([&](const Node& row) {
    if (row.expect(row->is_array() && row->size() == 3, form))
      visit(Node{row, "0", row->at(0)}, Node{row, "1", row->at(1)}, Node{row, "2", row->at(2)});
  });
}

inline ProcessorSpec read_processor(const Node& entry) {
  ProcessorSpec spec{.clocks = {}, .watts = number(entry, "watts", 0, 1000)};
  require(entry, "mhz", [&](const Node& list) {
    list.each_element([&](const Node& clock) { spec.clocks.push_back(whole(clock, 50, 10'000)); });
    if (spec.clocks.empty() || !std::ranges::is_sorted(spec.clocks)) list.fail({"expected clocks in rising order"});
  });
  return spec;
}

inline void read_gpu(const Node& entry, Device& device) {
  device.gpu = read_processor(entry);
  const std::int64_t poll = whole(entry, "poll_ms", 4, 10'000);
  if (poll % 4 != 0) entry.fail({"\"poll_ms\" must be a multiple of 4"});
  device.gpu_poll = std::chrono::milliseconds{poll};
  entry.with("steps", [&](const Node& list) {
    each_triple(list, "[down, up, polls]", [&](const Node& down, const Node& up, const Node& polls) {
      device.gpu_steps.push_back({whole(down, 0, 100), whole(up, 0, 100), whole(polls, 1, 1000)});
    });
    if (device.gpu_steps.size() != device.gpu.clocks.size()) list.fail({"expected one step for each clock"});
  });
}

inline Device read_device(const Node& entry, bool with_hints) {
  Device device;
  require(entry, "cpu", [&](const Node& cpu) {
    device.cpu = read_processor(cpu);
    device.cpu_margin = number(cpu, "margin", 1, 10);
  });
  require(entry, "gpu", [&](const Node& gpu) { read_gpu(gpu, device); });
  entry.with("hints", [&](const Node& hints) {
    const HintSpec spec{number(hints, "over", 0, 1000), number(hints, "under", 0, 1000),
                        number(hints, "rise", 0, 100'000), whole(hints, "max_floor", 0, 1024),
                        whole(hints, "gpu_mhz", 0, 10'000)};
    if (with_hints) device.hints = spec;
  });
  require(entry, "heat", [&](const Node& heat) {
    device.heat = {number(heat, "other_watts", 0, 1000),
                   number(heat, "c_per_watt", 0, 1000),
                   number(heat, "tau_s", 1, 100'000),
                   number(heat, "throttle_c", 0, 200),
                   number(heat, "severe_c", 0, 200),
                   number(heat, "hysteresis_c", 0, 200),
                   std::chrono::seconds{whole(heat, "poll_s", 1, 3600)},
                   whole(heat, "step_pct", 0, 100),
                   whole(heat, "min_cap_pct", 0, 100)};
  });
  return device;
}

inline std::vector<Scene> read_scenes(const Node& list) {
  std::vector<Scene> scenes;
  each_triple(list, "[from_s, CPU factor, GPU factor]", [&](const Node& from, const Node& cpu, const Node& gpu) {
    scenes.push_back({from_ms(1000 * number(from, 0, 86'400)), number(cpu, 0, 100), number(gpu, 0, 100)});
  });
  std::ranges::sort(scenes, {}, &Scene::from);
  if (scenes.empty() || scenes[0].from != Duration{0}) list.fail({"the first scene must be from 0 s"});
  return scenes;
}

inline Scenario read_scenario(const Node& root, const Node& entry) {
  Scenario scenario;
  scenario.trace = read_trace(entry);
  bool with_hints = false;
  entry.with("hints",
             [&](const Node& node) { with_hints = node.expect(node->is_boolean(), "true or false") && *node; });
  require(entry, "device", [&](const Node& name) {
    require(root, "devices", [&](const Node& devices) {
      const auto read = [&](const Node& device) { scenario.device = read_device(device, with_hints); };
      if (!devices.with(std::string{name.string()}.c_str(), read)) name.fail({"\"devices\" has none of that name"});
    });
  });
  require(entry, "scenes", [&](const Node& list) { scenario.scenes = read_scenes(list); });
  scenario.length = from_ms(1000 * number(entry, "seconds", 1, 14'400));
  entry.with("repeat_s", [&](const Node& node) { scenario.repeat = from_ms(1000 * number(node, 1, 86'400)); });
  scenario.ambient = number_or(scenario.ambient, entry, "ambient_c", -50, 100);
  scenario.first_skin = number_or(scenario.ambient, entry, "start_c", -50, 100);
  scenario.pixel_share = number_or(0, entry, "pixel_share", 0, 1);
  scenario.min_scale = number_or(1, entry, "min_scale", 0, 1);
  scenario.hiccups_per_1000 = static_cast<std::uint64_t>(number_or(0, entry, "hiccups_per_1000", 0, 900));
  scenario.lost_per_1000 = static_cast<std::uint64_t>(number_or(0, entry, "lost_per_1000", 0, 1000));
  scenario.record_batch = static_cast<std::size_t>(number_or(1, entry, "record_batch", 1, 100));
  return scenario;
}

inline std::vector<Scenario> read_scenarios(const Manifest& manifest) {
  std::vector<Scenario> scenarios;
  std::vector<std::string> traces;
  manifest.each("scenarios", [&](const Node& root, const Node& entry) {
    scenarios.push_back(read_scenario(root, entry));
    require(entry, "trace", [&](const Node& name) { traces.emplace_back(name.string()); });
  });
  for (std::size_t i = 0; i < scenarios.size(); ++i) scenarios[i].trace.work = manifest.work(traces[i]);
  return scenarios;
}

}  // namespace pace
