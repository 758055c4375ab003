// vkeel-pace: runs workload traces on the display model. See docs/pacing-model.md.
#include <CLI/CLI.hpp>
#include <iostream>

#include "../common/csv_cell.hpp"
#include "../common/version.hpp"
#include "history.hpp"
#include "policies.hpp"
#include "scenario_reader.hpp"
#include "timeline.hpp"

namespace pace {
namespace {

template <class Policy>
std::vector<Frame> run(const Trace& trace, Policy policy, bool wakes_late = false) {
  return Display{trace, wakes_late}.run(policy);
}

template <class Policy>
ClockedRun run(const Scenario& scenario, Policy policy) {
  ClockedRun run = Clocked{scenario}.run(policy);
  if (run.frames.size() < fewest_frames)
    throw std::runtime_error{scenario.trace.name + " ends after fewer than 310 frames: the first 300 are warm-up"};
  return run;
}

void print_cells(const std::string& name, const char* policy, const std::vector<Frame>& frames) {
  const Metrics metrics = measure(frames);
  std::cout << std::fixed << std::setprecision(3) << tools::csv_cell(name) << ',' << policy << ',' << metrics.fps << ','
            << metrics.jank_percent << ',' << metrics.mean_ms << ',' << metrics.p99_ms;
}

void print_table(const std::vector<Trace>& traces, bool realistic) {
  std::cout << "trace,pacer,fps,jank_pct,mean_ms,p99_ms\n";
  for (const Trace& trace : traces) {
    const auto print = [&](const char* policy, const std::vector<Frame>& frames) {
      print_cells(trace.name, policy, frames);
      std::cout << '\n';
    };
    print("fifo", run(trace, Fifo{}));
    print("limiter", run(trace, Limiter{trace}));
    print("vkeel", run(trace, Vkeel{trace, realistic}, realistic));
  }
}

void print_table(const std::vector<Scenario>& scenarios) {
  std::cout << "scenario,pacer,fps,jank_pct,mean_ms,p99_ms,watts,scale,rescales_per_min,throttled_pct\n";
  for (const Scenario& scenario : scenarios) {
    const auto print = [&](const char* policy, const ClockedRun& run) {
      print_cells(scenario.trace.name, policy, run.frames);
      std::cout << ',' << run.watts << ',' << run.scale << ',' << run.rescales_per_minute << ','
                << run.throttled_percent << '\n';
    };
    print("fifo", run(scenario, Fifo{}));
    print("limiter", run(scenario, Limiter{scenario.trace}));
    print("vkeel", run(scenario, ClockedVkeel{scenario}));
  }
}

void print_history(const std::vector<Scenario>& scenarios, const std::string& name) {
  const auto scenario = std::ranges::find(scenarios, name, [](const Scenario& each) { return each.trace.name; });
  if (scenario == scenarios.end()) throw std::runtime_error{"the manifest has no scenario named " + name};
  std::cout << history_svg(*scenario, run(*scenario, Limiter{scenario->trace}),
                           run(*scenario, ClockedVkeel{*scenario}));
}

void print_timeline(const std::vector<Trace>& traces, const std::string& name, bool realistic) {
  const auto trace = std::ranges::find(traces, name, &Trace::name);
  if (trace == traces.end()) throw std::runtime_error{"the manifest has no trace named " + name};
  Timeline timeline;
  timeline.add("FIFO", run(*trace, Fifo{}), warm_up);
  timeline.add("vkeel", run(*trace, Vkeel{*trace, realistic}, realistic), warm_up);
  std::cout << timeline.svg();
}

}  // namespace
}  // namespace pace

int main(int argc, char** argv) try {
  std::string manifest;
  std::string timeline;
  bool realistic = false;
  CLI::App app{
      "Runs workload traces on a model of an Android display: unpaced, with a limiter, and with vkeel's frame loop."};
  app.add_option("MANIFEST", manifest, "Lists traces for fixed clocks, or scenarios for clocks that scale")->required();
  app.add_flag("--realistic", realistic,
               "vkeel wakes 0 to 1 ms late, and learns vsync and deadline from feedback alone, as in every scenario");
  app.add_option("--timeline", timeline,
                 "Print an SVG instead of the table: a few frames of a trace, or a scenario's rate, scale and heat")
      ->type_name("NAME");
  app.set_version_flag("--version", tools::version_line("vkeel-pace"));
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (const pace::Manifest file{manifest}; file.has("scenarios")) {
    const std::vector<pace::Scenario> scenarios = pace::read_scenarios(file);
    timeline.empty() ? pace::print_table(scenarios) : pace::print_history(scenarios, timeline);
  } else {
    const std::vector<pace::Trace> traces = pace::read_traces(file);
    timeline.empty() ? pace::print_table(traces, realistic) : pace::print_timeline(traces, timeline, realistic);
  }
  if (!std::cout.flush()) throw std::runtime_error{"cannot write to standard output"};
  return 0;
} catch (const std::exception& error) {
  std::cerr << "vkeel-pace: " << vkeel::detail::printable(error.what()) << '\n';
  return 2;
}
